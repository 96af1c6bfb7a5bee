// Where play has stopped: a hand in which the rules failed, and the standings.

import { h } from "../logic/dom.js";
import { act, state } from "../logic/store.js";
import { action, dealButton, panel } from "./forms.js";
import { finding, savedRules, troubles } from "./host-panel.js";
import { passages, pieces } from "./text.js";

export function failure() {
  const { hostPanel, room } = state;
  return h(
    "main.panels",
    { key: "failure" },
    panel(
      "The rules failed in this hand",
      h(
        "p",
        { role: "alert" },
        "Nothing is lost: the hand is in the record, and chips and scores go back to where they were before it.",
      ),
      hostPanel
        ? [
            finding(hostPanel.failure),
            h("p", {}, advice(hostPanel)),
            hostPanel.saved
              ? dealButton("plain", "Deal again without the change")
              : dealButton("primary", "Deal again"),
          ]
        : h("p", {}, h("bdi", {}, room.host), " is looking into it."),
    ),
    hostPanel && [troubles(hostPanel), savedRules(hostPanel)],
  );
}

function advice(/** @type {HostPanel} */ { saved, coming }) {
  if (saved) return "The rule file has been saved: see below.";
  if (coming.length) return "The new rules are ready.";
  return "Mend the rule file and save it, or deal again as it is.";
}

export function standings(/** @type {Standings} */ { title, heads, rows, remarks, debts, isOver }) {
  const header = heads.map((head) => h("th", { scope: "col" }, head));
  const body = rows.map(([who, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, pieces(who)), cells.map((cell) => h("td", {}, pieces(cell)))),
  );
  const playOn = () => act({ do: "finish", finished: false });
  return h(
    "main.panels",
    { key: "standings" },
    h(
      "section.panel.narrow",
      {},
      h("h2", {}, title),
      rows.length > 0 && h("table.standings", {}, h("tr", {}, header), body),
      h("div.faint", {}, passages(remarks)),
      debts.length > 0 && h("div.debts", {}, h("h3", {}, "Who owes whom"), passages(debts)),
      state.hostPanel && (isOver ? dealButton("primary", "Play again") : action("plain", playOn, "Play on")),
    ),
  );
}
