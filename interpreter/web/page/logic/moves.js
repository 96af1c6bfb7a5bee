// What has been picked for the next move, and the sending of that move.

import { narrow, toggle } from "./picker.js";
import { isSettling } from "./settling.js";
import { act, isBlocked, set, state } from "./store.js";

export function play(/** @type {string} */ move) {
  if (state.turn && mayAct()) act({ do: "move", turn: state.turn.id, move });
}

export function mayAct() {
  return !isBlocked() && !isSettling();
}

/** What can be tapped next, or null if this seat is not asked. */
export function choices() {
  return state.turn?.question ? narrow(state.turn.question, state.selection) : null;
}

/** A tap only ever picks. It is a button that makes the move. */
export function tap(/** @type {Tap} */ tapped) {
  const question = state.turn?.question;
  if (question && !isBlocked()) set({ selection: toggle(question, state.selection, tapped) });
}
