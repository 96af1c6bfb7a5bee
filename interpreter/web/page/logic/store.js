// All that the page knows, and all that a person can do to it.

import { connect } from "./connection.js";
import { keepToken, token } from "./identity.js";

const SETTLE_MS = 350; // The second half of a double tap must not land on the next question.
const NOTICE_MS = 6000;
const ASK_AGAIN_MS = 400;

/** The server's parts, which are absent until its first message, and the page's own. */
export const state = {
  .../** @type {Parts} */ ({}),
  isConnected: false,
  isBusy: false,
  isWatching: location.hash === "#watch",
  selection: /** @type {Tap[]} */ ([]),
  amounts: /** @type {Record<string, string>} */ ({}),
  sortsByFirstTrait: false,
  hint: /** @type {Passage[] | null} */ (null),
  hintLearning: /** @type {number | null} */ (null),
  dialog: /** @type {Dialog | null} */ (null),
  notice: "",
  network: 0,
};

let /** @type {() => void} */ draw;
let /** @type {ReturnType<typeof connect>} */ send;
let noticeTimer = 0;

export function start(/** @type {() => void} */ onChange) {
  draw = onChange;
  send = connect(() => ({ do: "hello", token: token() }), receive, () => set({ isConnected: false }));
  draw();
}

export function set(/** @type {Partial<typeof state>} */ changes) {
  Object.assign(state, changes);
  draw();
}

function receive(/** @type {Partial<Parts>} */ update) {
  const isNewTurn = "turn" in update && update.turn?.id !== state.turn?.id;
  const cleared = isNewTurn ? { selection: [], amounts: {}, hint: null, hintLearning: null } : {};
  set({ ...update, ...cleared, isConnected: true });
}

export function notify(/** @type {string} */ notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => set({ notice: "" }), NOTICE_MS);
  set({ notice });
}

export async function ask(/** @type {PageMessage} */ request) {
  const reply = await send(request);
  if (reply.refused) notify(reply.refused);
  return reply;
}

/** For what moves the game on. Nothing else of the kind is taken until it has settled. */
export async function act(/** @type {PageMessage} */ request) {
  if (isBlocked()) return;
  set({ isBusy: true, notice: "" });
  await Promise.all([ask(request), new Promise((resolve) => setTimeout(resolve, SETTLE_MS))]);
  set({ isBusy: false });
}

export function isBlocked() {
  return state.isBusy || !state.isConnected;
}

export async function giveName(/** @type {string} */ name) {
  const reply = await ask({ do: "name", name });
  if (reply.token && !state.you.isHost) keepToken(reply.token);
}

export function signOut() {
  keepToken("");
  location.reload();
}

export function watch(/** @type {boolean} */ isWatching) {
  history.replaceState(null, "", isWatching ? "#watch" : location.pathname);
  set({ isWatching, dialog: null });
}

export async function showRules() {
  const { rules } = await ask({ do: "rules" });
  if (rules) set({ dialog: { kind: "rules", rules } });
}

/** While the bot that gives hints is learning, this asks again until the turn is over. */
export async function showHint() {
  if (state.hintLearning !== null) return;
  const id = state.turn?.id;
  set({ hint: [{ kind: "paragraph", text: ["Thinking…"] }] });
  while (state.turn?.id === id) {
    const { hint = null, learning = null } = await ask({ do: "hint" });
    if (state.turn?.id === id) set({ hint, hintLearning: learning });
    if (learning === null) return;
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
}
