// What the game is about, for a newcomer. It stays until the end of the first hand that they play or watch.

import { h } from "../logic/dom.js";
import { set, state } from "../logic/store.js";

let /** @type {string | null} */ firstAsked = null;
let isRead = false;

export function aim(/** @type {Table} */ table) {
  const { turn, result } = state;
  firstAsked ??= turn?.question ? turn.id : null;
  if (result && (firstAsked || !turn)) isRead = true;
  if (isRead || result) return null;

  function close() {
    isRead = true;
    set({});
  }
  const hasPlayed = firstAsked !== null && firstAsked !== turn?.id;
  return h(
    "section.aim",
    { "aria-label": "The aim of the game", class: hasPlayed && "spare" },
    h("p", { tabindex: 0 }, h("span.lead", {}, "The game"), " ", table.aim),
    h("button", { "aria-label": "Hide the aim of the game", onclick: close }, "×"),
  );
}
