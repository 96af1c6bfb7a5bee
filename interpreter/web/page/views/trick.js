// A trick: each card toward the seat that played it, under that player's name.

import { h } from "../logic/dom.js";
import { state } from "../logic/store.js";
import { isMe, listOf, nameOf } from "./text.js";

/** Clockwise from your own seat, by the number of players. @type {Record<number, string[]>} */
const SIDES = { 2: ["below", "above"], 3: ["below", "left", "right"], 4: ["below", "left", "above", "right"] };

/** @param {string} name @param {Trick} trick @param {(card: string) => Child} draw */
export function trickBySeat(name, { played, takers }, draw) {
  const players = state.table?.players ?? [];
  const { seat: mine } = state.you;
  const isTaken = takers.length > 0;
  const isTrick = name.includes("trick"); // Other cards that players put out, such as discards, only get names.
  const sides = mine === null || isTaken || !isTrick ? undefined : SIDES[players.length];

  /** @param {number} seat @param {Child} card @param {Child} remark */
  function place(seat, card, remark = null) {
    const side = sides?.[(seat - (mine ?? 0) + players.length) % players.length];
    const who = h("bdi", {}, isMe(seat) ? "You" : nameOf(seat));
    return h("div.played", { key: seat, class: side && `lies-${side}` }, card, h("p.name", {}, who, remark));
  }
  const toCome = [...players.keys()].filter((seat) => !players[seat].out && !hasPlayed({ played }, seat));
  const to = listOf(takers.map((seat) => (isMe(seat) ? "you" : nameOf(seat))));
  return [
    h(
      "div.trick",
      { class: [sides && "round", isTaken && "taken"] },
      played.map(({ card, seat }, at) => place(seat, draw(card), isTrick && at === 0 && " led")),
      sides && toCome.map((seat) => place(seat, h("span.card.vacant"))),
    ),
    isTaken && h("p.name", {}, `The last ${name} went to `, h("bdi", {}, to)),
  ];
}

/** @param {Pick<Trick, "played">} trick @param {number} seat */
export function hasPlayed({ played }, seat) {
  return played.some((each) => each.seat === seat);
}
