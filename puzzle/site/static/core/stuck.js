// Finds the boxes that can never get to a goal, as solver/diagnosis.py does. Each is a proof, so none is false.
// It takes it that the player can fly, and that a drawbridge is down if any switch could lower it, which only helps.

import { FLOOR, Game, GOAL, SPIKES, SWITCH } from "./game.js";
import { STEPS } from "./packed-moves.js";

const WAYS = Object.values(STEPS);

export class StuckBoxes {
  #start;
  #width;
  #bridgesSwing;
  /** For each cell, a bit for each way that a lone box can be pushed from it and still get to a goal. */
  #ways;

  /** @param {import("./game.js").Level} level */
  constructor(level) {
    const start = (this.#start = new Game(level)), width = (this.#width = level.cells[0].length);
    this.#bridgesSwing = level.tiles.includes(SWITCH);
    const ways = (this.#ways = new Uint8Array(width * level.cells.length)), reached = start.cellsWith(GOAL);
    for (const [toX, toY] of reached) {
      WAYS.forEach(([dx, dy], way) => {
        const x = toX - dx, y = toY - dy;
        if (!(start.has(FLOOR, x - dx, y - dy) && this.#mayEnter(x, y, dx, dy) && this.#mayEnter(toX, toY, dx, dy))) return;
        if (!ways[y * width + x] && !start.has(GOAL, x, y)) reached.push([x, y]);
        ways[y * width + x] |= 1 << way;
      });
    }
  }

  /** Returns the cells of the stuck boxes, and whether other boxes are what holds them all. @param {Game} game */
  in(game) {
    const width = this.#width, { boxes } = game, offsets = WAYS.map(([dx, dy]) => dy * width + dx);
    const unsure = boxes.map(([x, y]) => y * width + x), isHeld = new Uint8Array(this.#ways.length);
    for (const at of unsure) isHeld[at] = 1;
    // A box that can move holds no other for good, so it is lifted off, and its neighbours are looked at again.
    for (const at of unsure) {
      if (!isHeld[at] || !offsets.some((offset, way) => this.#ways[at] & (1 << way) && !isHeld[at + offset] && !isHeld[at - offset])) continue;
      isHeld[at] = 0;
      for (const offset of offsets) if (isHeld[at + offset]) unsure.push(at + offset);
    }
    const cells = boxes.filter(([x, y]) => isHeld[y * width + x] && !game.has(GOAL, x, y));
    return { cells, areFrozen: cells.every(([x, y]) => this.#ways[y * width + x]) };
  }

  /** @param {number} x @param {number} y @param {number} dx @param {number} dy */
  #mayEnter(x, y, dx, dy) {
    const start = this.#start, mayOpen = this.#bridgesSwing && !SPIKES[start.tileAt(x, y) ?? ""];
    return start.has(FLOOR, x, y) && (mayOpen || !start.closedTile(x, y, dx, dy));
  }
}
