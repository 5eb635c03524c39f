// Tells a screen reader what a move did, and what the status line says of it.

import { element } from "./dom.js";

// A held key is answered once, when it is let go.
const QUIET_MS = 200;
const unsaid = { move: "", note: "" };
let timer = 0;

/** @param {keyof typeof unsaid} part @param {string} text */
export function speak(part, text) {
  unsaid[part] = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    // A new node, so that the same words are said again.
    element("speech").replaceChildren(Object.assign(document.createElement("p"), { textContent: `${unsaid.move} ${unsaid.note}`.trim() }));
    unsaid.move = unsaid.note = "";
  }, QUIET_MS);
}
