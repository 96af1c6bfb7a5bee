// What has been picked for the next move, and the sending of that move.

import { narrow, toggle } from "./picker.js";
import { act, isBlocked, set, state } from "./store.js";

export function play(/** @type {string} */ move) {
  if (state.turn) act({ do: "move", turn: state.turn.id, move });
}

/** What can be tapped next, or null if this seat is not asked. */
export function choices() {
  return state.turn?.question ? narrow(state.turn.question, state.selection) : null;
}

/** A tap that can mean only one move makes it. */
export function tap(/** @type {Tap} */ tapped) {
  if (isBlocked() || !state.turn?.question) return;
  const selection = toggle(state.selection, tapped);
  const { only } = narrow(state.turn.question, selection);
  if (only && selection.length === 1 && !state.selection.length) play(only.move);
  else set({ selection });
}
