// The plain controls that the other views are made of.

import { h } from "../logic/dom.js";
import { deal, isBlocked } from "../logic/store.js";

/** @param {Classes} className @param {() => void} onclick @param {Child[]} label */
export function button(className, onclick, ...label) {
  return h("button", { class: className, onclick }, label);
}

/** A button that moves the game on.
 * @param {Classes} className @param {() => void} onclick @param {Child[]} label */
export function action(className, onclick, ...label) {
  const props = { class: className, "data-move": true, "aria-disabled": isBlocked(), onclick };
  return h("button.move", props, label);
}

/** @param {string} className @param {string} label */
export function dealButton(className, label) {
  return action(className, deal, label);
}

/** A setting: its name, a line about it, and its control.
 * @param {string} name @param {string} about @param {Child} control */
export function field(name, about, control) {
  return h("label.field", { key: name }, h("span", {}, name, about && h("small", {}, about)), control);
}

/** @param {string | number} value @param {[value: string | number, label: Child][]} options
 * @param {(value: string) => void} onchange @param {Props} props */
export function select(value, options, onchange, props = {}) {
  const listed = options.map(([each, label]) => h("option", { key: each, value: each }, label));
  return h("select", { ...props, value, onchange: (event) => onchange(event.target.value) }, listed);
}

/** @param {boolean} checked @param {(checked: boolean) => void} onchange */
export function checkbox(checked, onchange) {
  return h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked) });
}

/** @param {string | number} value @param {(text: string) => void} onchange @param {Props} props */
export function numberBox(value, onchange, props = {}) {
  return h("input", { ...props, inputmode: "decimal", value, onchange: (it) => onchange(it.target.value) });
}

/** @param {string} label @param {number | null} percent */
export function progress(label, percent) {
  return percent !== null && h("label.progress", {}, label, h("progress", { max: 100, value: percent }));
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  return h("section.panel", { key: title }, h("h2", {}, title), content);
}
