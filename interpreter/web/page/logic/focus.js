// Play by keyboard. Buttons come and go with each turn, and the focus follows to the next that can be used.

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const CONFIRMING = ".controls.whole .primary[data-move]";
let usesKeyboard = false;

addEventListener("pointerdown", () => (usesKeyboard = false));
addEventListener("keydown", (event) => {
  usesKeyboard = true;
  if (event.repeat && event.key === "Enter") event.preventDefault(); // Or a held key would play on and on.
  const moves = movesIn("main");
  const at = moves.findIndex((move) => move === event.target);
  if (!(event.key in STEPS) || at < 0) return;
  moves.at((at + STEPS[event.key]) % moves.length)?.focus();
  event.preventDefault();
});

/** Once a move has been picked whole, the focus goes on to the button that confirms it. */
export function keepingFocus(/** @type {() => void} */ change) {
  const wasComplete = document.querySelector(CONFIRMING);
  change();
  if (!usesKeyboard) return;
  const confirming = document.querySelector(CONFIRMING);
  if (confirming instanceof HTMLElement && !wasComplete) confirming.focus();
  else if (document.activeElement === document.body) (movesIn(".dock")[0] ?? movesIn("main")[0])?.focus();
}

function movesIn(/** @type {string} */ selector) {
  return [...document.querySelectorAll(`${selector} [data-move]`)].filter((it) => it instanceof HTMLElement);
}
