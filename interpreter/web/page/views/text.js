// What the server tells, with cards as their faces and seats as their names.

import { h } from "../logic/dom.js";
import { state } from "../logic/store.js";
import { mention } from "./card.js";

export function nameOf(/** @type {number} */ seat) {
  return state.room.seats[seat].name;
}

export function isMe(/** @type {number} */ seat) {
  return seat === state.you.seat;
}

export function listOf(/** @type {string[]} */ names) {
  return new Intl.ListFormat("en-GB").format(names);
}

export function formatNumber(/** @type {number} */ number) {
  return number.toLocaleString("en");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function capital(/** @type {string} */ text) {
  return text.slice(0, 1).toUpperCase() + text.slice(1);
}

export function pieces(/** @type {Piece[]} */ text) {
  return text.map((piece) => {
    if (typeof piece === "string") return piece;
    if ("card" in piece) return mention(piece.card);
    if ("seat" in piece) return h("bdi.who", {}, nameOf(piece.seat));
    return h("span", { class: piece.looks }, piece.text);
  });
}

/** @param {Passage} told @param {string} [key] */
export function passage({ kind, text, label = [] }, key) {
  if (kind === "heading") return h("h3", { key }, pieces(text));
  const lead = label.length > 0 && h("span.lead", {}, pieces(label), " ");
  return h("p", { key, class: kind }, lead, pieces(text));
}

export function passages(/** @type {Passage[]} */ told) {
  return told.map((each) => passage(each));
}
