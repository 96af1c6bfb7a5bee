// How a hand ended: who won what and why, and the way on to the next.

import { h } from "../logic/dom.js";
import { act, set, state } from "../logic/store.js";
import { button } from "./forms.js";
import { confirmButton } from "./move-button.js";
import { counted, formatNumber, isMe, listOf, nameOf, passages } from "./text.js";

/** @param {Result} result @param {Table} table */
export function verdict(result, table) {
  const { why, isLast } = result;
  const recap = () => set({ dialog: { kind: "recap" } });
  return h(
    "div.verdict",
    {},
    h("h2", {}, isLast ? ofTheGame(result) : ofTheHand(result, table)),
    button("plain recap", recap, "Recap"),
    (isLast || why.length > 0) &&
      h(
        "div.why",
        { tabindex: 0, role: "group", "aria-label": "Why" },
        isLast && h("p.strong", {}, ofTheHand(result, table)),
        passages(why),
      ),
    h("p.totals", {}, totals(result)),
  );
}

function ofTheGame(/** @type {Result} */ { gameWinners }) {
  return gameWinners.length ? `${doing(gameWinners, "win")} the game` : "The game is over";
}

/** @param {Result} result @param {Table} table */
function ofTheHand({ winners, best, sign, unit, isHouseAhead, gains }, { players }) {
  const areRivals = winners.some((seat) => seat !== winners[0] && !players[seat].partners.includes(winners[0]));
  if (unit === "point" && !gains?.some(Boolean)) return "Nobody scores this hand";
  if (best.length === players.length && best.length > 1) return "Everyone scores the same this hand";
  if (best.length > 0 && (!winners.length || String(best) === String(winners))) {
    return `${doing(best, "score")} ${sign > 0 ? "most" : "least"} this hand`;
  }
  if (!winners.length) return `${isHouseAhead ? "The house" : "Nobody"} wins this hand`;
  if (!areRivals || unit === "point" || isHouseAhead) return `${doing(winners, "win")} this hand`;
  const ahead = winners.filter((seat) => (gains?.[seat] ?? 0) > 0);
  if (ahead.length === 1) return `${doing(ahead, "win")} most this hand`;
  return `${namesOf(winners)} share the ${unit === "chip" ? "winnings" : "win"}`;
}

/** "You and Ann win", or "Ann wins". @param {number[]} seats @param {string} verb */
function doing(seats, verb) {
  return `${namesOf(seats)} ${verb}${seats.length > 1 || seats.some(isMe) ? "" : "s"}`;
}

function namesOf(/** @type {number[]} */ seats) {
  const others = seats.filter((seat) => !isMe(seat)).map(nameOf);
  return listOf(seats.some(isMe) ? ["You", ...others] : others);
}

/** Where everyone now stands, best first; or in a game of chips, what the hand came to for you. */
function totals(/** @type {Result} */ { totals, unit, sign, gains }) {
  const gain = gains?.[state.you.seat ?? -1];
  if (unit === "chip") {
    return gain ? `You are ${gain > 0 ? "up" : "down"} ${counted(Math.abs(gain), "chip")} on this hand` : null;
  }
  const listed = totals.filter(({ total }) => total || unit === "point").sort((a, b) => sign * (b.total - a.total));
  const figures = listed.map(({ seats, total }, at) => [
    at > 0 && " · ",
    h("span.who", {}, h("bdi", {}, namesOf(seats)), `: ${formatNumber(total)}`),
  ]);
  return listed.length > 0 && [h("span.lead", {}, unit === "point" ? "Score" : "Wins so far"), " ", figures];
}

/** @param {Result} result @param {number} hand */
export function afterHand({ awaited, isLast }, hand) {
  const label = isLast ? "See the standings" : "Next hand";
  if (awaited.some(isMe)) return { buttons: confirmButton("primary", () => act({ do: "ready", hand }), label) };

  const goOn = () => act(isLast ? { do: "finish", finished: true } : { do: "deal", after: hand });
  const hurry = awaited.length
    ? confirmButton("plain", goOn, "Go on without them")
    : confirmButton("primary", goOn, label);
  return {
    prompt: `Waiting for ${listOf(awaited.length ? awaited.map(nameOf) : [state.room.host])}`,
    buttons: state.you.isHost && hurry,
  };
}
