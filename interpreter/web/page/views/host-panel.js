// The host's own panels: the game's options, what the table allows, and the rule file as it was saved.

import { h } from "../logic/dom.js";
import { ask, state } from "../logic/store.js";
import { button, checkbox, field, numberBox, panel, select } from "./forms.js";
import { passages } from "./text.js";

export function houseRules(/** @type {HostPanel} */ { chips, options, coming }) {
  const { hasBegun } = state.room;
  const setChips = (/** @type {string} */ text) => ask({ do: "chips", chips: text });
  const fields = [
    chips !== null && !hasBegun && field("Chips each", "", numberBox(chips, setChips)),
    ...options.map(option),
  ];
  return (
    fields.some(Boolean) &&
    panel(
      "House rules",
      hasBegun && h("p.faint", {}, "A change counts from the next hand."),
      fields,
      coming.length > 0 && h("div.changes", {}, h("h3", {}, "From the next hand"), passages(coming)),
    )
  );
}

function option(/** @type {GameOption} */ { name, label, about, value, isFlag, choices }) {
  const change = (/** @type {string | boolean} */ to) => ask({ do: "option", name, value: String(to) });
  if (isFlag) return field(label, about, checkbox(value === "true", change));
  if (!choices.length) return field(label, about, numberBox(value, change));
  return field(label, about, select(value, choices.map((each) => [each, each.replaceAll("_", " ")]), change));
}

export function tableSettings(/** @type {HostPanel} */ { pace, paces, record }) {
  const { undo, hints } = state.room.allows;
  return panel(
    "At the table",
    field("Allow undo", "Of your own last move", checkbox(undo, (on) => ask({ do: "allow", undo: on }))),
    field("Allow hints", "A bot suggests a move", checkbox(hints, (on) => ask({ do: "allow", hints: on }))),
    field("Bots’ pace", "", select(pace, paces.map((it) => [it, it]), (to) => ask({ do: "pace", pace: to }))),
    record && h("p.faint", {}, `Recording to ${record}`),
  );
}

export function savedRules(/** @type {HostPanel} */ { saved }) {
  if (!saved) return null;
  const { changes, findings } = saved;
  const label = state.room.hasBegun ? "Play these rules from the next hand" : "Play these rules";
  return panel(
    changes ? "The rule file has changed" : "The rule file cannot be played",
    changes && h("div.changes", {}, passages(changes)),
    findings && finding(findings),
    changes
      ? button("primary", () => ask({ do: "adopt" }), label)
      : h("p.faint", {}, "The table keeps its rules."),
  );
}

export function finding(/** @type {string | null} */ text) {
  return h("pre.finding", { tabindex: 0 }, text);
}
