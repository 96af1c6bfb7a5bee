// A move that names an amount, which can be slid or typed.

import { h } from "../logic/dom.js";
import { play } from "../logic/moves.js";
import { notify, set, state } from "../logic/store.js";
import { confirmButton, meaning, ownChips, widthOf } from "./move-button.js";
import { formatNumber } from "./text.js";

const STOPS = 100;
const WHOLE_NUMBER = /^-?(\d+|\d{1,3}([, ]\d{3})+)$/; // "1,5" is one and a half to many, and never 15.

/** @param {Offer} offer @param {Amounts} amounts */
export function amountSetter(offer, amounts) {
  const { word, paidAlready } = offer;
  const { least, most, listed } = amounts;
  const { typed, value, isLegal } = entered(word, amounts);
  const stops = listed ?? stopsBetween(least, most);
  const change = (/** @type {string} */ to) => set({ amounts: { ...state.amounts, [word]: to } });
  const allIn = { type: "button", "aria-pressed": value === most, onclick: () => change(String(most)) };

  function onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    submit(word, amounts);
  }

  return h(
    "form.amount",
    { key: word, onsubmit },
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
    paidAlready !== null && most - paidAlready === ownChips() && h("button.option", allIn, "All-in"),
  );
}

/** @param {Offer} offer @param {Amounts} amounts */
export function amountButton(offer, amounts) {
  const { value, isLegal } = entered(offer.word, amounts);
  const price = offer.paidAlready === null ? offer.price : isLegal ? value - offer.paidAlready : null;
  const view = confirmButton(
    widthOf(offer),
    () => submit(offer.word, amounts),
    h("span.word", {}, offer.label, isLegal && ` ${formatNumber(value)}`),
    !isLegal && h("small.price", {}, range(amounts)),
    meaning(offer, price),
  );
  return { ...view, key: offer.word };
}

/** @param {string} word @param {Amounts} amounts */
function entered(word, { least, most, listed }) {
  const typed = state.amounts[word] ?? String(least);
  const value = WHOLE_NUMBER.test(typed.trim()) ? Number(typed.replace(/[\s,]/g, "")) : NaN;
  return { typed, value, isLegal: listed ? listed.includes(value) : value >= least && value <= most };
}

/** @param {string} word @param {Amounts} amounts */
function submit(word, amounts) {
  const { value, isLegal } = entered(word, amounts);
  if (isLegal) play(`${word} ${value}`);
  else notify(`${amounts.listed ? "Slide to one of the amounts" : "Give a whole number"} ${range(amounts)}.`);
}

function range(/** @type {Amounts} */ { least, most }) {
  return `from ${formatNumber(least)} to ${formatNumber(most)}`;
}

/** Close together at the low end, where most amounts are chosen.
 * @param {number} least @param {number} most */
function stopsBetween(least, most) {
  const shares = Array.from({ length: STOPS + 1 }, (_, step) => (step / STOPS) ** 3);
  return [...new Set(shares.map((share) => least + Math.round((most - least) * share)))];
}
