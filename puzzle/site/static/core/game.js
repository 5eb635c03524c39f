// The rules and the two stacks, as in the Python engine. It has no DOM, so it runs anywhere.
// A move is [x, y, dx, dy]: the cell of the thing that moves, and its direction.

// The bits of each digit in a level's `cells`, which the server sends a string a row.
export const FLOOR = 1, GOAL = 2, BOX = 4;
// The symbols of tiles in a level's `rows`, which are its board as text. Its `tiles` lists those that it uses.
/** @type {Record<string, number[]>} */
export const SPIKES = { "^": [0, -1], v: [0, 1], "<": [-1, 0], ">": [1, 0] };
export const SWITCH = "!", BRIDGE_DOWN = "=", BRIDGE_UP = "~";

// iOS has it only from 15.4.
Array.prototype.at ??= function (index) { return this[index < 0 ? this.length + index : index]; };

/** @typedef {{cells: string[], rows: string[], tiles: string[], player: number[]}} Level */

export class Game {
  /** @type {number[][]} */
  undoStack = [];
  /** @type {number[][]} */
  redoStack = [];
  pushes = 0;
  pressedSwitches = 0;
  #cells;
  #tiles;

  /** @param {Level} level */
  constructor({ cells, rows, tiles, player }) {
    this.#tiles = tiles.length ? rows.map((row) => Array.from(row, (each) => (tiles.includes(each) ? each : undefined))) : [];
    this.#cells = cells.map((row) => Uint8Array.from(row, Number));
    this.player = [...player];
    this.boxesLeft = cells.join("").split(String(FLOOR | BOX)).length - 1;
  }

  get moves() { return this.undoStack.length; }
  get length() { return this.undoStack.length + this.redoStack.length; }
  // Some real levels start with every box on a goal.
  get solved() { return this.boxesLeft === 0 && this.pushes > 0; }

  get boxes() { return this.cellsWith(BOX); }

  /** Returns the cells that have this bit, in reading order. @param {number} bit */
  cellsWith(bit) {
    const found = [];
    for (const [y, row] of this.#cells.entries()) {
      for (let x = 0; x < row.length; x++) if (row[x] & bit) found.push([x, y]);
    }
    return found;
  }

  /** @param {number} bit @param {number} x @param {number} y */
  has(bit, x, y) { return Boolean(this.#cells[y]?.[x] & bit); }
  /** @param {number} x @param {number} y */
  tileAt(x, y) { return this.#tiles[y]?.[x]; }
  /** @param {number} x @param {number} y @param {number} dx @param {number} dy */
  canEnter(x, y, dx, dy) { return this.has(FLOOR, x, y) && !this.has(BOX, x, y) && !this.closedTile(x, y, dx, dy); }
  /** @param {number} x @param {number} y */
  isPlayerAt(x, y) { return this.player[0] === x && this.player[1] === y; }

  // Whether the tile on a cell refuses what steps on to it.
  /** @param {number} x @param {number} y @param {number} dx @param {number} dy */
  closedTile(x, y, dx, dy) {
    const tile = this.tileAt(x, y), points = SPIKES[tile ?? ""];
    if (points) return points[0] === -dx && points[1] === -dy;
    return tile === (this.pressedSwitches ? BRIDGE_DOWN : BRIDGE_UP) && !this.has(BOX, x, y);
  }

  // Returns the record that a step this way would make, legal or not.
  /** @param {number} dx @param {number} dy */
  moveFor(dx, dy) {
    const [x, y] = this.player;
    return this.has(BOX, x + dx, y + dy) ? [x + dx, y + dy, dx, dy] : [x, y, dx, dy];
  }

  // Makes a new move, which empties the redo stack. A refused step changes nothing.
  /** @param {number} dx @param {number} dy */
  step(dx, dy) {
    this.redoStack.push(this.moveFor(dx, dy));
    if (!this.redo()) {
      this.redoStack.pop();
      return false;
    }
    this.redoStack.length = 0;
    return true;
  }

  undo() {
    const move = this.undoStack.pop();
    if (!move) return false;
    const [x, y, dx, dy] = move;
    if (this.isPlayerAt(x, y)) {
      this.#moveBox(x + dx, y + dy, x, y);
      this.pushes--;
      this.player = [x - dx, y - dy];
    } else {
      this.player = [x, y];
    }
    this.redoStack.push(move);
    return true;
  }

  // The only code that applies a move, and it checks each one.
  redo() {
    const move = this.redoStack.at(-1);
    if (!move || this.solved) return false;
    const [x, y, dx, dy] = move;
    if (!this.canEnter(x + dx, y + dy, dx, dy)) return false;
    if (this.isPlayerAt(x, y)) {
      this.player = [x + dx, y + dy];
    } else if (this.isPlayerAt(x - dx, y - dy) && this.has(BOX, x, y) && !this.closedTile(x, y, dx, dy)) {
      this.#moveBox(x, y, x + dx, y + dy);
      this.pushes++;
      this.player = [x, y];
    } else {
      return false;
    }
    this.redoStack.pop();
    this.undoStack.push(move);
    return true;
  }

  /** @param {number} moves */
  seek(moves) {
    while (this.moves > moves && this.undo());
    while (this.moves < moves && this.redo());
  }

  // Puts a complete solution string on the redo stack, its first move next.
  /** @param {string} solution */
  feed(solution) {
    for (const record of solution.split(";").reverse()) this.redoStack.push(record.split(",").map(Number));
  }

  solution() { return this.undoStack.join(";"); }

  /** @param {number} x @param {number} y @param {number} toX @param {number} toY */
  #moveBox(x, y, toX, toY) {
    this.#cells[y][x] &= ~BOX;
    this.#cells[toY][toX] |= BOX;
    if (this.has(GOAL, x, y)) this.boxesLeft++;
    if (this.has(GOAL, toX, toY)) this.boxesLeft--;
    this.pressedSwitches += Number(this.tileAt(toX, toY) === SWITCH) - Number(this.tileAt(x, y) === SWITCH);
  }
}
