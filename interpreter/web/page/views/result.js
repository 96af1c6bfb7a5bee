// How a hand ended: who won what and why, and the way on to the next.

import { h } from "../logic/dom.js";
import { act, set, state } from "../logic/store.js";
import { action, button } from "./forms.js";
import { isMe, listOf, nameOf, passages } from "./text.js";

export function verdict(/** @type {Result} */ { winners, why, isHouseAhead }) {
  const others = winners.filter((number) => !isMe(number)).map(nameOf);
  const names = winners.some(isMe) ? ["You", ...others] : others;
  const verb = winners.length > 1 || winners.some(isMe) ? "win" : "wins";
  const recap = () => set({ dialog: { kind: "recap" } });
  return h(
    "div.verdict",
    {},
    h("h2", {}, names.length ? `${listOf(names)} ${verb}` : isHouseAhead ? "The house wins" : "Nobody wins"),
    button("plain recap", recap, "Recap"),
    why.length > 0 && h("div.why", { tabindex: 0, role: "group", "aria-label": "Why" }, passages(why)),
  );
}

/** @param {Result} result @param {number} hand */
export function afterHand({ awaited, isLast }, hand) {
  const label = isLast ? "See the standings" : "Next hand";
  if (awaited.some(isMe)) return { buttons: action("primary", () => act({ do: "ready", hand }), label) };

  const goOn = () => act(isLast ? { do: "finish", finished: true } : { do: "deal", after: hand });
  const hurry = awaited.length ? action("plain", goOn, "Go on without them") : action("primary", goOn, label);
  return {
    prompt: `Waiting for ${listOf(awaited.length ? awaited.map(nameOf) : [state.room.host])}`,
    buttons: state.you.isHost && hurry,
  };
}
