// No rule file says how much room its table needs, so the cards shrink until all of it is in sight.
// Until the stage changes they never grow again, or the table would shift at every move.

// Idle heaps give way first, and then the aim. At the last, the cards in the middle lose their text.
const SCALES = [1, 1, 0.9, 0.8, 0.72, 0.64, 0.64];
const TOO_TALL = 2; // A table this many times too tall has to be scrolled, so it may as well be legible.
const HIDDEN_PX = 30; // Less than this hides no seat.
let scaledFor = "";
let step = 0;
let /** @type {Element | null} */ sought = null;

/** The cards start again at full size when `stage` changes.
 * @param {HTMLElement} root @param {string} stage */
export function scaleToFit(root, stage) {
  const felt = root.querySelector(".felt");
  if (!felt) return;
  const now = `${stage} ${innerWidth} ${innerHeight} ${root.querySelector(".aim")?.className}`;
  if (now !== scaledFor) [scaledFor, step] = [now, 0];

  const boxes = [...root.querySelectorAll(".felt, .ring, .mine")];
  const overflows = (/** @type {Element} */ it) => it.scrollHeight > it.clientHeight + 1;
  const shrinkingHelps = () =>
    boxes.some(overflows) && (step < 2 || felt.scrollHeight < TOO_TALL * felt.clientHeight);
  const scale = () => {
    root.style.setProperty("--scale", String(SCALES[step]));
    root.classList.toggle("snug", step > 0);
    root.classList.toggle("tighter", step > 1);
    root.classList.toggle("cramped", step === SCALES.length - 1);
  };
  const ring = root.querySelector(".ring") ?? felt;
  const scrolled = ring.scrollTop;
  root.classList.remove("hiding-seats");
  root.classList.add("measuring"); // A card that is gliding would count as overflow.
  for (scale(); step < SCALES.length - 1 && shrinkingHelps(); scale()) step++;
  root.classList.toggle("hiding-seats", ring.scrollHeight > ring.clientHeight + HIDDEN_PX);
  root.classList.remove("measuring");
  ring.scrollTop = scrolled;

  const first = felt.querySelector("[data-move]") ?? felt.querySelector(".showdown .seat.won");
  if (first !== sought) first?.scrollIntoView({ block: "nearest" });
  sought = first;
}
