// The box in hand: where it can go, and sending it there.

import { FLOOR } from "../core/game.js";
import { BoxRoutes } from "../core/routes.js";
import { refuse } from "./blocked.js";
import { board, changing, game, onPlay, played, say } from "./open-level.js";

const SEARCH_MS_A_FRAME = 5;
/** @type {{routes: BoxRoutes, target: number[] | null, isSearching: boolean} | null} */
let held = null;

export const heldBox = () => held?.routes.box;
/** Whether the box in hand is known to reach a cell. @param {number[]} cell */
export const canGoTo = (cell) => Boolean(held?.routes.reaches(cell));

/** @param {number[]} box */
export function pickUp(box) {
  held = { routes: new BoxRoutes(game, box), target: null, isSearching: true };
  board.mark("blocked");
  board.mark("held", [box]);
  board.mark("reachable");
  search();
}

export function putDown() {
  held = null;
  for (const kind of ["held", "reachable", "target"]) board.mark(kind);
  board.carry(null);
}

/** Puts the box down, and takes back what was said of it. */
export const letGo = changing(putDown);

/** Shows the box in hand under a pointer. @param {number[]} place In cells, not rounded. */
export function carryTo(place) {
  if (!held) return;
  const cell = place.map(Math.floor);
  board.carry(canGoTo(cell) ? cell : place.map((at) => at - 0.5));
  board.mark("target", canGoTo(cell) ? [cell] : []);
}

/** Pushes the box in hand to a cell, as soon as the search has come so far. Off the floor, it is only put down. @param {number[]} cell */
export function sendTo(cell) {
  if (!held || !game.has(FLOOR, cell[0], cell[1]) || String(cell) === String(heldBox())) return letGo();
  held.target = cell;
  settle();
}

// Searches for a part of each frame, so that a huge board holds nothing up.
function search() {
  const mine = held, deadline = performance.now() + SEARCH_MS_A_FRAME;
  if (!mine) return;
  while (mine.isSearching && performance.now() < deadline) mine.isSearching = !mine.routes.search.next().done;
  board.mark("reachable", mine.routes.reached.slice(1));
  settle();
  if (mine.isSearching) requestAnimationFrame(() => held === mine && search());
}

function settle() {
  if (!held) return;
  const { routes, target, isSearching } = held;
  if (target && routes.reaches(target)) {
    changing(() => played.play(routes.routeTo(target)))();
  } else if (!isSearching && (target || routes.reached.length === 1)) {
    putDown();
    refuse(target ?? routes.box, `That box cannot be pushed ${target ? "there" : "anywhere"} from here.`);
  }
}

/** Picks a box up by a tap, which leaves it in hand, or puts it down again. @param {number[]} box @param {boolean} wasHeld */
export function tapBox(box, wasHeld) {
  if (wasHeld) return letGo();
  pickUp(box);
  if (held) say("Now choose a lit cell to push the box to.");
}

onPlay(putDown);
