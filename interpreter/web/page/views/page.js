// The whole page: the bar along the top, whichever view is due, and what opens over it.

import { h } from "../logic/dom.js";
import { ask, set, showRules, state } from "../logic/store.js";
import { faces } from "./card.js";
import { button, progress } from "./forms.js";
import { houseRules, savedRules, tableSettings } from "./host-panel.js";
import { joinForm, lobby } from "./lobby.js";
import { failure, standings } from "./outcome.js";
import { invitation, roster } from "./roster.js";
import { sheet } from "./sheet.js";
import { tableInPlay } from "./table.js";
import { listOf, passages, pieces } from "./text.js";

export function title() {
  return [state.turn?.question && "Your turn", state.game?.name ?? "Card table"].filter(Boolean).join(" · ");
}

export function page() {
  const notice = state.isConnected
    ? state.notice
    : state.game
      ? "Reconnecting… If the host has opened a new table, scan its code."
      : "";
  return [
    state.game ? [bar(), view()] : h("main.panels", {}, h("h1", {}, "Looking for the table…")),
    h("p.toast", { role: "alert" }, !state.dialog && notice),
    dialog(notice),
  ];
}

function hasEntered() {
  return Boolean(state.you.name) || state.isWatching;
}

function view() {
  if (!hasEntered()) return joinForm();
  if (state.standings) return standings(state.standings);
  if (state.room.hasFailed) return failure();
  return state.table ? tableInPlay(state.table) : lobby();
}

function openMenu() {
  set({ dialog: { kind: "menu" } });
}

function bar() {
  const { game, room, bots, table, hostPanel } = state;
  const news = hostPanel && table && !room.hasFailed && newsForHost(hostPanel);
  return h(
    "header.bar",
    {},
    h("div.title", {}, h("h1", {}, game.name), h("p", {}, table && !state.standings && handAndPhase(table))),
    button("plain", showRules, "Rules"),
    room.hasBegun && hasEntered() && button("plain", openMenu, "Table"),
    h(
      "div.news",
      { role: "status" },
      progress("The bots are learning the rules", bots.learning),
      bots.atRandom.length > 0 && h("p", {}, pieces(bots.atRandom)),
      news && button("", openMenu, news),
    ),
  );
}

function handAndPhase(/** @type {Table} */ { hand, phase }) {
  return [`Hand ${hand}`, phase].filter(Boolean).join(" · ");
}

function newsForHost(/** @type {HostPanel} */ { trouble, saved }) {
  const { room } = state;
  const waiting = room.standing.filter((name) => name !== room.host);
  if (trouble) return trouble;
  if (saved) return `The rule file ${saved.changes ? "has changed: see how" : "has a mistake: see where"}`;
  return waiting.length > 0 && room.seats.some(({ isHeld }) => !isHeld) && `Give ${listOf(waiting)} a seat`;
}

/** @param {Dialog} open @returns {[heading: string, content: Child]} */
function dialogContent(open) {
  switch (open.kind) {
    case "rules":
      return ["Rules", sheet(open.rules)];
    case "cards":
      return [open.name, h("div.close-up", { class: !open.cards[1] && "alone" }, faces(open.cards))];
    case "recap":
      return ["Recap", h("div.sheet", {}, passages(state.table?.told ?? []))];
    case "menu":
      return ["Table", menu(state.hostPanel)];
  }
}

function dialog(/** @type {string} */ notice) {
  const close = () => set({ dialog: null });
  const [heading, content] = state.dialog ? dialogContent(state.dialog) : [];
  return h(
    "dialog",
    {
      "aria-label": heading,
      onclose: close,
      onclick: (event) => void (event.target === event.currentTarget && close()),
    },
    heading && [
      h("div.heading", {}, h("h2", {}, heading), button("plain", close, "Close")),
      h("div.content", { tabindex: 0 }, content),
      h("p.toast", { role: "alert" }, notice),
    ],
  );
}

function menu(/** @type {HostPanel | null} */ hostPanel) {
  function finish() {
    set({ dialog: null });
    ask({ do: "finish", finished: true });
  }
  if (!hostPanel) return [roster(), invitation()];
  return [
    savedRules(hostPanel),
    roster(),
    !state.standings && button("plain", finish, "End the night"),
    houseRules(hostPanel),
    tableSettings(hostPanel),
    invitation(),
  ];
}
