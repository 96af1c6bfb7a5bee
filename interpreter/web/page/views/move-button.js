// The button that makes a move, with what the move costs and means.

import { h } from "../logic/dom.js";
import { mayAct } from "../logic/moves.js";
import { state } from "../logic/store.js";
import { formatNumber, pieces } from "./text.js";

const LONGEST_IN_A_THIRD = 64;

/** @param {Classes} className @param {() => void} onclick @param {Child[]} label */
export function confirmButton(className, onclick, ...label) {
  const props = { class: className, "data-move": true, "aria-disabled": !mayAct() };
  return h("button.move", { ...props, onclick: () => void (mayAct() && onclick()) }, label);
}

/** The lines under a move's name. @param {Offer} offer @param {number | null} price */
export function meaning({ note, about }, price) {
  return [
    price !== null && price > 0 && h("small.price", {}, h("span.chip"), priceOf(price)),
    note.length > 0 && h("small.figure", {}, pieces(note)),
    about && h("small", {}, about),
  ];
}

/** A move with much to say takes a wider button. */
export function widthOf(/** @type {Offer} */ { note, about }) {
  const noted = note.reduce((sum, piece) => sum + (typeof piece === "string" ? piece.length : 6), 0);
  return noted + about.length > LONGEST_IN_A_THIRD && "wordy";
}

export function ownChips() {
  return state.you.seat === null ? undefined : state.table?.players[state.you.seat].chips;
}

function priceOf(/** @type {number} */ price) {
  return `costs ${formatNumber(price)}${price === ownChips() ? ", all-in" : ""}`;
}
