// What you can do now: the legal moves that fit what you have tapped, or else what you are waiting for.

import { h } from "../logic/dom.js";
import { play } from "../logic/moves.js";
import { act, ask, set, showHint, state } from "../logic/store.js";
import { amount } from "./amount.js";
import { mention } from "./card.js";
import { action, progress } from "./forms.js";
import { afterHand, verdict } from "./result.js";
import { listOf, nameOf, passages, pieces } from "./text.js";
import { picking } from "./zone.js";

const LONGEST_ABOUT = 48;

/** @param {Table} table @param {Choices | null} next */
export function controls(table, next) {
  const { result } = state;
  const /** @type {{ prompt?: Child, buttons?: Child }} */ { prompt, buttons } =
    next ? moves(next) : result ? afterHand(result, table.hand) : waiting(table);
  return h(
    "section.controls",
    { "aria-label": "Your moves", class: next && "asked" },
    h("div.outcome", { role: "status" }, result && verdict(result)),
    h("div.prompt", {}, h("p", { role: "status" }, prompt), hintAndUndo(next)),
    progress("A bot is learning the rules for your hint", state.hintLearning),
    state.hint && h("div.hint", { role: "status" }, passages(state.hint)),
    h("div.buttons", { key: state.turn?.id }, buttons, takeBackButton()),
  );
}

function moves(/** @type {Choices} */ { question, complete, open }) {
  const { words, picks } = question;
  const liesOnTable = (/** @type {number} */ pick) => Boolean(picks[pick].zone);
  const tappable = [...open].filter(([, more]) => more.some(liesOnTable));
  const things = tappable.some(([, more]) => more.some((pick) => picks[pick].card)) ? "card" : "place";
  const verbs = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    tappable.map(([offer]) => offer.label.toLowerCase()),
  );
  const untouched = !state.selection.length;
  const sizes = new Set(tappable.flatMap(([offer]) => offer.moves ?? []).map(([, made]) => made.length));
  const [size] = sizes;
  const isFixed = sizes.size === 1 && size > 1 && picks.every((pick) => pick.card);
  const guide = untouched
    ? `: tap ${isFixed ? `${size} cards` : `a ${things}`} to ${verbs}`
    : `: tap another ${things}, or one again to drop it`;
  return {
    prompt: [h("b", {}, "Your turn"), tappable.length > 0 && guide],
    buttons: [
      words.map((offer) => tray(question, offer, open.get(offer)?.filter((pick) => !liesOnTable(pick)))),
      complete.map((each) => moveButton(question, each, complete.length === 1)),
      untouched && words.map((offer) => offer.amounts && amount(offer, offer.amounts)),
      !untouched && h("button.plain", { onclick: () => set({ selection: [] }) }, "Clear"),
    ],
  };
}

/** @param {Question} question @param {CompleteMove} complete @param {boolean} isAlone */
function moveButton(question, { offer, move, picks }, isAlone) {
  const note = offer.note.length
    ? h("small", {}, pieces(offer.note))
    : h("small.about", {}, brief(offer.about));
  const named = picks.map((pick) => question.picks[pick]);
  const names = named.map((each, at) => [at && !each.card ? ", " : " ", nameOfPick(each)]);
  const words = h("span.word", {}, offer.label, names);
  const view = action(isAlone && picks.length > 0 && "primary", () => play(move), words, note);
  return { ...view, key: move };
}

/** A description's first clause, if the whole would crowd a button. */
function brief(/** @type {string} */ about) {
  return [about, about.split(/[,;:.] /)[0], ""].find((text) => text.length <= LONGEST_ABOUT);
}

/** The choices that do not lie on the table: players, amounts, and words such as a suit.
 * @param {Question} question @param {Offer} offer @param {number[]} open */
function tray(question, offer, open = []) {
  const chosen = state.selection.filter(({ word }) => word === offer.word).map(({ pick }) => pick);
  const kindOf = (/** @type {number} */ pick) => Number("word" in question.picks[pick]);
  const picks = [...new Set([...open, ...chosen])].sort((a, b) => kindOf(a) - kindOf(b) || a - b);
  const options = picks.map((pick) => {
    const props = picking({ pick, control: `tray ${pick}`, word: offer.word });
    return h("button.option", { key: pick, ...props }, nameOfPick(question.picks[pick]));
  });
  const note = offer.note.length > 0 && h("small", {}, pieces(offer.note));
  const group = { key: offer.word, role: "group", "aria-label": offer.label };
  return picks.length > 0 && h("div.tray", group, h("span.word", {}, offer.label, note), options);
}

function nameOfPick(/** @type {Pickable} */ { card, seat, spot = 0, word }) {
  if (card) return mention(card);
  if (seat !== undefined) return h("bdi", {}, nameOf(seat), spot > 0 && ` (hand ${spot + 1})`);
  return word;
}

function waiting(/** @type {Table} */ table) {
  const names = listOf(table.waiting.map(nameOf));
  return { prompt: state.you.seat === null ? `${names} to play` : `Waiting for ${names}` };
}

function takeBackButton() {
  const { seat } = state.you;
  if (seat === null || !state.room.seats[seat].bot) return null;
  return action("primary", () => ask({ do: "away", seat, away: false }), "Take my seat back");
}

function hintAndUndo(/** @type {Choices | null} */ next) {
  const undo = () => state.turn && act({ do: "undo", turn: state.turn.id });
  return [
    next && state.room.allows.hints && h("button.plain", { key: "hint", onclick: showHint }, "Hint"),
    state.turn?.mayUndo && h("button.plain", { key: "undo", onclick: undo }, "Undo"),
  ];
}
