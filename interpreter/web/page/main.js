// Draws the page from the state whenever that changes.

import { render } from "./logic/dom.js";
import { keepingFocus } from "./logic/focus.js";
import { withMotion } from "./logic/motion.js";
import { scaleToFit } from "./logic/scale.js";
import { noteNewButtons } from "./logic/settling.js";
import { start, state } from "./logic/store.js";
import { page, title } from "./views/page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

function layOut() {
  render(root, page());
  scaleToFit(root, `${state.table?.hand} ${Boolean(state.result)}`);
}

function draw() {
  noteNewButtons();
  keepingFocus(() => withMotion(root, layOut));
  document.title = title();

  const dialog = root.querySelector("dialog");
  if (state.dialog && !dialog?.open) dialog?.showModal();
  if (!state.dialog && dialog?.open) dialog.close();
}

addEventListener("resize", layOut);
start(draw);
