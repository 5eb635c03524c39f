// What one finger or the mouse does on the board: taps, swipes and dragging a box.
//
// A touch that starts on a box could be a swipe or a drag. A quick flick is a swipe, and anything slower takes the box.

import { BOX, FLOOR } from "../core/game.js";
import { walkTo } from "../core/routes.js";
import { explainWalk, refuse } from "./blocked.js";
import * as hand from "./hand.js";
import { actions, board, changing, game, level, played } from "./open-level.js";

const SWIPE_PIXELS = 20;
const FLICK_MS = 200;
// A slower one is still a swipe if it ends where the box cannot go.
const SLOW_FLICK_MS = 350;
const FIRST_REPEAT_MS = 280, REPEAT_MS = 130;

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {PointerEvent} anchor From where the next stroke of a swipe is measured.
 * @property {number[]} cell
 * @property {boolean} isOnBox
 * @property {boolean} wasHeld Whether that box was in hand already.
 * @property {boolean} hasLeft Whether the pointer has gone too far for a tap.
 * @property {boolean} [isDragging]
 * @property {string} [letter] The way that a swipe is walking.
 * @property {number} [turnedAt]
 */
/** @type {Press | null} */
let press = null;
/** @type {number | undefined} */
let timer;

/** @param {PointerEvent} event */
const placeOf = (event) => board.camera.placeAt(board.pointOf(event));

/** Returns the letter of the way from one event to another, or "" if they are too close. @param {PointerEvent} from @param {PointerEvent} to */
function strokeOf(from, to) {
  const dx = to.clientX - from.clientX, dy = to.clientY - from.clientY;
  if (Math.hypot(dx, dy) < SWIPE_PIXELS) return "";
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "r" : "l";
  return dy > 0 ? "d" : "u";
}

/** @param {PointerEvent} event */
function begin(event) {
  const cell = placeOf(event).map(Math.floor), isOnBox = game.has(BOX, cell[0], cell[1]) && !game.solved;
  press = { start: event, anchor: event, cell, isOnBox, wasHeld: String(cell) === String(hand.heldBox()), hasLeft: false };
  if (isOnBox) timer = setTimeout(startDragging, event.pointerType === "mouse" ? 0 : FLICK_MS);
}

function startDragging() {
  if (!press || press.isDragging) return;
  press.isDragging = true;
  hand.pickUp(press.cell);
  if (press.hasLeft) hand.carryTo(placeOf(press.anchor));
}

/** @param {Press} press @param {PointerEvent} event */
function drag(press, event) {
  press.anchor = event;
  if (press.isDragging) hand.carryTo(placeOf(event));
}

/** Steps at once, and again and again once the finger rests. A stroke another way turns. @param {Press} press @param {PointerEvent} event */
function swipe(press, event) {
  const letter = strokeOf(press.anchor, event);
  if (!letter) return;
  press.anchor = event;
  // A thumb's flick curves, and that is no turn.
  if (letter !== press.letter && event.timeStamp - (press.turnedAt ?? -Infinity) > FLICK_MS) {
    Object.assign(press, { letter, turnedAt: event.timeStamp });
    actions[letter](false);
  }
  const repeat = () => {
    const { moves } = game;
    actions[press.letter ?? letter](true);
    if (game.moves !== moves) timer = setTimeout(repeat, REPEAT_MS);
  };
  clearTimeout(timer);
  timer = setTimeout(repeat, FIRST_REPEAT_MS);
}

/** @param {Press} press @param {PointerEvent} event */
function releaseBox({ start, cell, wasHeld, hasLeft }, event) {
  const end = placeOf(event).map(Math.floor), letter = strokeOf(start, event), duration = event.timeStamp - start.timeStamp;
  const isTouch = event.pointerType !== "mouse";
  if (isTouch && letter && duration < FLICK_MS && !wasHeld) return actions[letter](false);
  if (String(end) === String(cell)) return hasLeft ? hand.letGo() : hand.tapBox(cell, wasHeld);
  startDragging();
  if (isTouch && letter && duration < SLOW_FLICK_MS && !hand.canGoTo(end)) actions[letter](false);
  else if (hand.heldBox()) hand.sendTo(end);
}

/** @param {number[]} cell */
function tap(cell) {
  const [x, y] = cell;
  if (game.solved) return;
  if (hand.heldBox() && game.has(FLOOR, x, y)) return hand.sendTo(cell);
  changing(() => {
    if (level.rows[y]?.[x] === "#") refuse(cell, "That is a wall.");
    if (!game.has(FLOOR, x, y)) return;
    const walk = walkTo(game, cell);
    if (walk === null) explainWalk(cell);
    else played.play(walk);
  })();
}

function stop() {
  clearTimeout(timer);
  press = null;
}

// A box that a tap took stays in hand, so that the board can be panned to where it should go.
function cancel() {
  if (press?.isDragging && !press.wasHeld) hand.putDown();
  board.carry(null);
  stop();
}

// A second finger, anywhere, makes it a pinch.
addEventListener("pointerdown", (event) => {
  cancel();
  if (event.target === board.canvas && event.isPrimary && !event.button) begin(event);
});
board.canvas.addEventListener("pointermove", (event) => {
  if (!press || event.pointerId !== press.start.pointerId) return;
  press.hasLeft ||= Boolean(strokeOf(press.start, event));
  if (press.isOnBox) drag(press, event);
  else swipe(press, event);
});
board.canvas.addEventListener("pointerup", (event) => {
  if (press?.isOnBox) releaseBox(press, event);
  else if (press && !press.hasLeft) tap(press.cell);
  board.carry(null);
  stop();
});
board.canvas.addEventListener("pointercancel", cancel);
addEventListener("blur", cancel);
actions.putDown = hand.letGo;
