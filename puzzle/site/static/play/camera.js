// Which part of a board is in view, and how large. Lengths are in CSS pixels, and places on the board in cells.

// A board opens whole unless its cells would be smaller than the first. It then opens at the second, round the player.
const SMALLEST_WHOLE_TILE = 12, CLOSE_TILE = 32;
const LARGEST_WHOLE_TILE = 84, LARGEST_TILE = 112;
// The share of the view, at each edge, that what is followed stays out of.
const MARGIN = 0.3;
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

export class Camera {
  #cells;
  #room = [1, 1];
  #middle;
  /** A cell's side as the player chose it: 0 for the whole board, and null before any choice. @type {number | null} */
  #chosenTile = null;

  /** @param {number[]} cells The board's columns and rows. @param {number[]} cell The one to start in the middle. */
  constructor(cells, cell) {
    this.#cells = cells;
    this.#middle = cell.map((at) => at + 0.5);
  }

  get #wholeTile() { return Math.min(this.#room[0] / this.#cells[0], this.#room[1] / this.#cells[1], LARGEST_WHOLE_TILE); }
  get tile() {
    const whole = this.#wholeTile;
    return Math.max(whole, this.#chosenTile ?? (whole < SMALLEST_WHOLE_TILE ? CLOSE_TILE : 0));
  }
  get isZoomedIn() { return this.tile > this.#wholeTile; }
  /** Where the board's top left corner is in the view. */
  get corner() { return this.#keptInside().map((middle, axis) => this.#room[axis] / 2 - middle * this.tile); }

  /** @param {number[]} room The view's width and height. */
  resize(room) { this.#room = room.map((side) => Math.max(1, side)); }

  /** Returns the place on the board that is under a point of the view. @param {number[]} point */
  placeAt(point) { return this.corner.map((start, axis) => (point[axis] - start) / this.tile); }

  /** Zooms, keeping still what is under a point of the view. @param {number} factor @param {number[]} point */
  zoom(factor, point) { this.pin(this.placeAt(point), point, this.tile * factor); }

  /** Puts a place on the board under a point of the view, at a cell's side. @param {number[]} place @param {number[]} point @param {number} side */
  pin(place, point, side) {
    const tile = Math.min(side, LARGEST_TILE);
    this.#chosenTile = tile > this.#wholeTile * 1.001 ? tile : 0;
    this.#middle = place.map((at, axis) => at + (this.#room[axis] / 2 - point[axis]) / this.tile);
  }

  /** @param {number[]} shift */
  pan(shift) { this.#middle = this.#keptInside().map((middle, axis) => middle - shift[axis] / this.tile); }

  showWhole() { this.#chosenTile = 0; }

  /** @param {number[]} cell */
  showClose(cell) {
    this.#chosenTile = clamp(2 * this.#wholeTile, CLOSE_TILE, LARGEST_TILE);
    this.#middle = cell.map((at) => at + 0.5);
  }

  /** Pans as little as keeps a cell well inside the view. @param {number[]} cell */
  follow(cell) {
    this.#middle = this.#middle.map((middle, axis) => {
      const slack = ((0.5 - MARGIN) * this.#room[axis]) / this.tile;
      return clamp(middle, cell[axis] + 0.5 - slack, cell[axis] + 0.5 + slack);
    });
  }

  #keptInside() {
    return this.#middle.map((middle, axis) => {
      const half = Math.min(this.#room[axis] / this.tile, this.#cells[axis]) / 2;
      return clamp(middle, half, this.#cells[axis] - half);
    });
  }
}
