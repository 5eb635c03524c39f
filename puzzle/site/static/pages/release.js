// Reloads a page whose server has been upgraded, at a moment when that loses nothing and disturbs nobody.

import * as storage from "../play/storage.js";

const PAUSE_MS = 2000;
// While a server's processes are replaced one by one, a reload may bring the same version back.
const AGAIN_MS = 60_000;
const { version } = document.body.dataset;
const earliest = history.state?.leftVersion === version ? AGAIN_MS : 0;
let lastInput = -PAUSE_MS, isPressed = false, timer = 0;

// Whether the page waits to be reloaded, and so is no longer kept up to date.
export const isOutdated = () => timer !== 0;

/** Returns whether another release sent the answer. If so, the page soon reloads. @param {Response} response */
export function noticeRelease(response) {
  const isOther = (response.headers.get("Pushback-Version") ?? version) !== version;
  if (isOther) timer ||= setInterval(reloadIfIdle, PAUSE_MS / 4);
  return isOther;
}

function isInUse() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("form input, form textarea"));
  const isTyped = [...fields].some((field) => field.value !== field.defaultValue);
  return isTyped || isPressed || document.querySelector("dialog[open], [aria-busy=true], #offer:not([hidden])");
}

function reloadIfIdle() {
  if (performance.now() < Math.max(earliest, lastInput + PAUSE_MS) || isInUse() || !storage.keepsAll()) return;
  clearInterval(timer);
  history.replaceState({ leftVersion: version }, "");
  location.reload();
}

for (const type of ["keydown", "pointerdown", "pointerup", "pointercancel", "wheel"]) {
  addEventListener(type, () => {
    lastInput = performance.now();
    isPressed = type === "pointerdown";
  }, { capture: true, passive: true });
}
