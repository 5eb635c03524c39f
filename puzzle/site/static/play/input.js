// Keys and held buttons, as names of actions.

/** @typedef {Record<string, (isHeld?: boolean) => unknown>} Actions */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "u", ArrowDown: "d", ArrowLeft: "l", ArrowRight: "r", w: "u", s: "d", a: "l", d: "r",
  z: "undo", u: "undo", Backspace: "undo", "Ctrl+z": "undo",
  y: "redo", "Ctrl+y": "redo", "Ctrl+Shift+z": "redo",
  "Shift+z": "undoPush", "Shift+y": "redoPush",
  r: "restart", Home: "restart", End: "redoAll",
  b: "branches", h: "hint", x: "safety", n: "bookmark", t: "readBoard",
  "+": "zoomIn", "Shift++": "zoomIn", "=": "zoomIn", "-": "zoomOut", 0: "showWhole", "Shift+0": "showWhole", Escape: "putDown",
  ",": "previous", ".": "next", Enter: "goOn", " ": "playOrPause",
};
/** @type {Record<string, string>} */
const ON_AZERTY = { "KeyW z": "w", "KeyA q": "a" };
const FIRST_REPEAT_MS = 300, REPEAT_MS = 110;

/** @param {KeyboardEvent} event */
function chordOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  const hasCtrl = ctrlKey || metaKey;
  let name = key.length === 1 ? key.toLowerCase() : key;
  if (/^Key/.test(code) && !/^[ -~]$/.test(name)) name = code.slice(3).toLowerCase(); // as on a Russian keyboard
  if (!hasCtrl) name = ON_AZERTY[`${code} ${name}`] ?? name;
  return `${hasCtrl ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

/** Whether the element that has the focus needs this key for itself. @param {Element} target @param {string} key */
function isOwnKey(target, key) {
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  if (target.matches("select")) return ["ArrowUp", "ArrowDown", "Enter"].includes(key);
  if (target.matches(":read-write")) return true;
  return ["Enter", " "].includes(key) && target.matches("a, button, summary");
}

/** @param {Element} board */
function isInView(board) {
  const { top, bottom } = board.getBoundingClientRect(), middle = (top + bottom) / 2;
  return middle > 0 && middle < innerHeight;
}

/**
 * Each action is given whether its key is being held. Once the board is scrolled away, keys read the page.
 * Only Tab leaves the focus on a control, which would otherwise take Enter and Space for itself.
 * @param {Element} board @param {Actions} actions
 */
export function onKeys(board, actions) {
  let isPlaying = false;
  addEventListener("keydown", (event) => {
    if (!event.repeat) isPlaying = event.key === "Enter" || isInView(board);
    const target = /** @type {HTMLElement} */ (event.target);
    const action = isPlaying && !target.closest("dialog") && event.key && !event.altKey && !isOwnKey(target, event.key) && actions[KEYS[chordOf(event)]];
    if (!action) return;
    event.preventDefault();
    if (target !== board) target.blur();
    action(event.repeat);
  });
  addEventListener("click", ({ detail, target }) => {
    const control = target instanceof Element && target.closest("a, button, summary");
    if (detail && control instanceof HTMLElement) control.blur();
  });
}

/** @param {HTMLElement} button @param {(isHeld: boolean) => unknown} action */
export function repeatWhileHeld(button, action) {
  /** @type {number | undefined} */
  let timer;
  const repeat = () => {
    action(true);
    timer = setTimeout(repeat, REPEAT_MS);
  };
  button.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    clearTimeout(timer);
    action(false);
    timer = setTimeout(repeat, FIRST_REPEAT_MS);
  });
  for (const name of ["pointerup", "pointerleave", "pointercancel", "blur"]) {
    button.addEventListener(name, () => clearTimeout(timer));
  }
  // A click with no count comes from the keyboard or a screen reader.
  button.addEventListener("click", (event) => event.detail || action(false));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Calls `seek` as the slider moves, and gives the arrows back to the page after a drag.
 * @param {HTMLInputElement} slider @param {(moves: number) => void} seek
 */
export function onSlide(slider, seek) {
  slider.addEventListener("input", () => seek(Number(slider.value)));
  slider.addEventListener("pointerup", () => slider.blur());
}
