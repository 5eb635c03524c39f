// Shortest walks and the routes of one box, as engine/routes finds them. A route is a string of the letters u, d, l and r.

import { BOX, BRIDGE_DOWN, BRIDGE_UP, FLOOR, SPIKES, SWITCH } from "./game.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {{box: number, player: number, moves: number, before: State | null}} State */

const LETTERS = "udlr", WAYS = [[0, -1], [0, 1], [-1, 0], [1, 0]];
// More than any board's width, so that a cell is one number: y * ROW + x.
const ROW = 256;
const OFFSETS = WAYS.map(([dx, dy]) => dy * ROW + dx);
const NOWHERE = -1;
/** @param {number[]} cell */
const numberOf = ([x, y]) => y * ROW + x;
/** @param {number} number */
const cellOf = (number) => [number % ROW, Math.floor(number / ROW)];

/** @param {string | undefined} tile @param {number} way An index into `WAYS`. */
const areSpikesAgainst = (tile = "", way) => tile in SPIKES && numberOf(SPIKES[tile]) === -OFFSETS[way];

/**
 * Returns a function that says whether a step may end on a cell, if the box at `lifted` were at `box`.
 * @param {Game} game @returns {(cell: number, way: number) => boolean}
 */
function entryRule(game, lifted = NOWHERE, box = NOWHERE) {
  /** @param {number} cell */
  const presses = (cell) => Number(game.tileAt(cell % ROW, Math.floor(cell / ROW)) === SWITCH);
  const raised = game.pressedSwitches - presses(lifted) + presses(box) ? BRIDGE_DOWN : BRIDGE_UP;
  return (cell, way) => {
    const x = cell % ROW, y = Math.floor(cell / ROW);
    if (!game.has(FLOOR, x, y) || cell === box || (cell !== lifted && game.has(BOX, x, y))) return false;
    const tile = game.tileAt(x, y);
    return !tile || (tile !== raised && !areSpikesAgainst(tile, way));
  };
}

/**
 * Spreads from a cell until it has reached all of `wanted`. Returns the way by which it first came to each cell.
 * @param {number} start @param {(cell: number, way: number) => boolean} canEnter @param {number[]} wanted
 */
function spread(start, canEnter, wanted) {
  const arrivals = new Map([[start, NOWHERE]]);
  for (const cell of arrivals.keys()) {
    if (wanted.every((each) => arrivals.has(each))) break;
    OFFSETS.forEach((offset, way) => {
      if (!arrivals.has(cell + offset) && canEnter(cell + offset, way)) arrivals.set(cell + offset, way);
    });
  }
  return arrivals;
}

/** @param {Map<number, number>} arrivals @param {number} end */
function retrace(arrivals, end) {
  let letters = "";
  for (let way; (way = arrivals.get(end) ?? NOWHERE) !== NOWHERE; end -= OFFSETS[way]) letters = LETTERS[way] + letters;
  return letters;
}

/** Returns a shortest walk to a cell of the floor, or null if there is none. @param {Game} game @param {number[]} cell */
export function walkTo(game, cell) {
  const end = numberOf(cell), arrivals = spread(numberOf(game.player), entryRule(game), [end]);
  return arrivals.has(end) ? retrace(arrivals, end) : null;
}

/**
 * Returns the cell whose box or tile keeps the player from a cell that no walk reaches: of those that they can walk
 * up to, the nearest to it.
 * @param {Game} game @param {number[]} cell
 */
export function obstacleTo(game, cell) {
  const within = spread(numberOf(game.player), entryRule(game), [NOWHERE]);
  const beyond = spread(numberOf(cell), (each) => !within.has(each) && game.has(FLOOR, each % ROW, Math.floor(each / ROW)), [NOWHERE]);
  return cellOf([...beyond.keys()].find((each) => OFFSETS.some((offset) => within.has(each + offset))) ?? numberOf(cell));
}

/** The route of one box to each cell that it can reach while the others stay put: by fewest pushes, then fewest moves. */
export class BoxRoutes {
  #game;
  #lifted;
  /** @type {Map<number, State>} */
  #best = new Map();
  /** The cells found so far, nearest first, starting with the box's own. @type {number[][]} */
  reached = [];

  /** The search runs as `search` is iterated, so a caller can spread it over many frames. @param {Game} game @param {number[]} box */
  constructor(game, box) {
    this.#game = game;
    this.#lifted = numberOf(box);
    this.box = box;
    this.search = this.#search();
  }

  /** @param {number[]} cell */
  reaches(cell) { return this.#game.has(FLOOR, cell[0], cell[1]) && this.#best.has(numberOf(cell)); }

  /** Returns the pushes to a cell that is reached, each after the walk to it. @param {number[]} cell */
  routeTo(cell) {
    let letters = "";
    for (let state = this.#best.get(numberOf(cell)); state?.before; state = state.before) {
      const { box, player } = state.before, offset = state.box - box;
      const arrivals = spread(player, entryRule(this.#game, this.#lifted, box), [box - offset]);
      letters = retrace(arrivals, box - offset) + LETTERS[OFFSETS.indexOf(offset)] + letters;
    }
    return letters;
  }

  *#search() {
    const seen = new Set();
    /** @type {(box: number, player: number) => number} */
    const key = (box, player) => box * ROW * ROW + player;
    /** @type {State[]} */
    let states = [{ box: this.#lifted, player: numberOf(this.#game.player), moves: 0, before: null }];
    // Each round has one push more. Ties fall as they do in the engine.
    while (states.length) {
      /** @type {(state: State | null) => number} */
      const order = (state) => (state ? key(state.box, state.player) : 0);
      const round = states.sort((a, b) => a.moves - b.moves || order(a) - order(b) || order(a.before) - order(b.before));
      states = [];
      for (const state of round) {
        const { box, player, moves } = state, [x, y] = cellOf(box);
        if (seen.has(key(box, player))) continue;
        seen.add(key(box, player));
        if (!this.#best.has(box)) {
          this.#best.set(box, state);
          this.reached.push([x, y]);
        }
        const canEnter = entryRule(this.#game, this.#lifted, box);
        const pushes = OFFSETS.filter((offset, way) => !seen.has(key(box + offset, box)) && canEnter(box + offset, way)
          && !areSpikesAgainst(this.#game.tileAt(x, y), way)
          && (box - offset === player || WAYS.some((_, any) => canEnter(box - offset, any))));
        const arrivals = spread(player, canEnter, pushes.map((offset) => box - offset));
        for (const offset of pushes.filter((each) => arrivals.has(box - each))) {
          states.push({ box: box + offset, player: box, moves: moves + retrace(arrivals, box - offset).length + 1, before: state });
        }
        yield;
      }
    }
  }
}
