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
  // Each move is measured from the start of the pinch, so that meeting an edge on the way leaves no drift.
  let pinch = { place: [0, 0], tileToGap: 1 };

  function startPinch() {
    if (pointers.size < 2) return;
    const { middle, gap } = span(pointers);
    pinch = { place: camera.placeAt(middle), tileToGap: camera.tile / gap };
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, board.pointOf(event));
    canvas.setPointerCapture(event.pointerId);
    startPinch();
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId), to = board.pointOf(event);
    if (!from) return;
    pointers.set(event.pointerId, to);
    if (pointers.size > 1) {
      const { middle, gap } = span(pointers);
      board.look(() => camera.pin(pinch.place, middle, pinch.tileToGap * gap));
    } else if (event.buttons > 1) {
      board.look(() => camera.pan(to.map((at, axis) => at - from[axis])));
    }
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    pointers.delete(pointerId);
    startPinch();
  });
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

/** Returns the middle of the first two fingers, and the gap between them, which is never 0. @param {Map<number, number[]>} pointers */
function span(pointers) {
  const [[x, y], [otherX, otherY]] = pointers.values();
  return { middle: [(x + otherX) / 2, (y + otherY) / 2], gap: Math.max(1, Math.hypot(otherX - x, otherY - y)) };
}
