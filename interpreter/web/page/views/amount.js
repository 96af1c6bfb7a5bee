// A move that names an amount, which can be slid or typed.

import { h } from "../logic/dom.js";
import { play } from "../logic/moves.js";
import { isBlocked, notify, set, state } from "../logic/store.js";
import { formatNumber, pieces } from "./text.js";

const STOPS = 100;

/** @param {Offer} offer @param {Amounts} amounts */
export function amount({ word, label, note }, { least, most, listed }) {
  const typed = state.amounts[word] ?? String(least);
  const value = /^-?\d+$/.test(typed.replace(/[\s,]/g, "")) ? Number(typed.replace(/[\s,]/g, "")) : NaN;
  const isLegal = listed ? listed.includes(value) : value >= least && value <= most;
  const stops = listed ?? stopsBetween(least, most);
  const change = (/** @type {string} */ to) => set({ amounts: { ...state.amounts, [word]: to } });

  function submit(/** @type {Event} */ event) {
    event.preventDefault();
    const range = `from ${formatNumber(least)} to ${formatNumber(most)}`;
    if (isLegal) play(`${word} ${value}`);
    else notify(listed ? `Slide to one of the amounts ${range}.` : `Give a whole number ${range}.`);
  }

  return h(
    "form.amount",
    { key: word, onsubmit: submit },
    h("input", {
      type: "range",
      max: stops.length - 1,
      value: Math.max(0, stops.findLastIndex((stop) => stop <= value)),
      "aria-label": `Slide the amount to ${word}`,
      "aria-valuetext": typed,
      oninput: (event) => change(String(stops[Number(event.target.value)])),
    }),
    h("input", {
      inputmode: "numeric",
      value: typed,
      "aria-label": `Amount to ${word}, from ${least} to ${most}`,
      "aria-invalid": !isLegal,
      onfocus: (event) => event.target.select(),
      oninput: (event) => change(event.target.value),
    }),
    h(
      "button.move",
      { "data-move": true, "aria-disabled": isBlocked() },
      h("span.word", {}, label, isLegal && ` ${formatNumber(value)}`),
      h("small", {}, note.length ? pieces(note) : `${formatNumber(least)} to ${formatNumber(most)}`),
    ),
  );
}

/** Close together at the low end, where most amounts are chosen.
 * @param {number} least @param {number} most */
function stopsBetween(least, most) {
  const shares = Array.from({ length: STOPS + 1 }, (_, step) => (step / STOPS) ** 3);
  return [...new Set(shares.map((share) => least + Math.round((most - least) * share)))];
}
