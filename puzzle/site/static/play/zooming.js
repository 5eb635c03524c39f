// Zooming and panning a board: by two fingers, the wheel, the right button, keys and the Zoom button.

import { element } from "./dom.js";

const KEY_FACTOR = 1.4;
// A trackpad's pinch comes as many small turns of a wheel with Ctrl held. A real wheel's notch is cut down to this.
const LARGEST_TURN = 25, TURN_THAT_DOUBLES = 70;
const PIXELS_A_LINE = 30;

/** Lets the player move a board's camera, and returns the actions for keys. @param {import("./board.js").Board} board */
export function allowZooming(board) {
  const { canvas, camera } = board, button = element("zoom");
  /** @type {Map<number, number[]>} */
  const pointers = new Map();

  canvas.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, board.pointOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId), to = board.pointOf(event);
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) {
      // What is under the other finger stays there, and the rest follows the middle of the two.
      board.look(() => {
        camera.zoom(distance(to, other) / distance(from, other), from.map((at, axis) => (at + other[axis]) / 2));
        camera.pan(to.map((at, axis) => (at - from[axis]) / 2));
      });
    } else if (event.buttons > 1) {
      board.look(() => camera.pan(to.map((at, axis) => at - from[axis])));
    }
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Or the browser would add a click to a tap, and take the tap after a flick as the end of a scroll.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("wheel", (event) => {
    const zooms = event.ctrlKey || event.metaKey;
    if (!zooms && !camera.isZoomedIn) return;
    event.preventDefault();
    const shift = [event.deltaX, event.deltaY].map((turn) => -turn * (event.deltaMode ? PIXELS_A_LINE : 1));
    const factor = 2 ** (Math.max(-LARGEST_TURN, Math.min(shift[1], LARGEST_TURN)) / TURN_THAT_DOUBLES);
    board.look(() => (zooms ? camera.zoom(factor, board.pointOf(event)) : camera.pan(shift)));
  }, { passive: false });

  const showWhole = () => board.look(() => camera.showWhole());
  button.addEventListener("click", () => (camera.isZoomedIn ? showWhole() : board.look(() => camera.showClose(board.game.player))));
  canvas.addEventListener("look", () => {
    button.title = camera.isZoomedIn ? "Show the whole board" : "Zoom in";
    button.setAttribute("aria-label", button.title);
    button.classList.toggle("is-zoomed-in", camera.isZoomedIn);
  });

  /** @param {number} factor */
  const zoomBy = (factor) => () => board.look(() => {
    camera.zoom(factor, [canvas.clientWidth / 2, canvas.clientHeight / 2]);
    camera.follow(board.game.player);
  });
  return { zoomIn: zoomBy(KEY_FACTOR), zoomOut: zoomBy(1 / KEY_FACTOR), showWhole };
}

/** It is never 0, since it is divided by. @param {number[]} from @param {number[]} to */
const distance = (from, to) => Math.max(1, Math.hypot(to[0] - from[0], to[1] - from[1]));
