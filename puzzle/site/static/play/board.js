// Draws a game on a canvas, with the server's pictures of the empty board and of the pieces.

import { BOX, BRIDGE_DOWN, BRIDGE_UP, GOAL, SPIKES, SWITCH } from "../core/game.js";
import { drawMarks } from "./marks.js";

const SLIDE_MS = 110;
const MOST_MOVES_BEHIND = 200;
// In CSS pixels. A board whose tiles would be smaller is shown in part, and the view follows the player.
const SMALLEST_TILE = 16, LARGEST_TILE = 76;
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

export class Board {
  // Moves that are made but not yet fully drawn.
  #slides = [];
  #marks = new Map();
  #progress = 0;
  #lastFrame = null;
  #isWaitingForFrame = false;
  #view = { left: 0, top: 0, tile: 1 };

  constructor(canvas, level, game) {
    Object.assign(this, { canvas, level, game });
    [this.empty, this.pieces] = [level.emptyPicture, level.piecesPicture].map((src) =>
      Object.assign(new Image(), { src, onload: () => this.#requestFrame() }));
    new ResizeObserver(() => this.#requestFrame()).observe(canvas);
    this.jump();
  }

  // Shows the game as it is.
  jump() {
    this.#slides = [];
    this.#progress = 0;
    this.drawn = { moves: this.game.moves, player: this.game.player };
    this.facing = this.game.undoStack.at(-1)?.slice(2) ?? [0, 1];
    this.#requestFrame();
  }

  // Slides through the moves that were made or undone since the last call.
  catchUp() {
    const { game, drawn } = this, change = game.moves - drawn.moves;
    const isTooMany = Math.abs(change) + this.#slides.length > MOST_MOVES_BEHIND;
    if (isTooMany || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.jump();
    if (!change) return this.#requestFrame();
    for (const [x, y, dx, dy] of change > 0 ? game.undoStack.slice(-change) : game.redoStack.slice(change)) {
      const here = [x, y], beyond = [x + dx, y + dy], isHere = String(drawn.player) === String(here);
      let to, box;
      if (change > 0) [to, box] = isHere ? [beyond] : [here, [here, beyond]];
      else [to, box] = isHere ? [[x - dx, y - dy], [beyond, here]] : [here];
      this.facing = [dx, dy];
      this.#slides.push({ player: [drawn.player, to], box, facing: this.facing });
      drawn.player = to;
    }
    drawn.moves = game.moves;
    this.#requestFrame();
  }

  // Replaces the marks of one kind, which marks.js lists. With no cells, it takes them away.
  mark(kind, cells = []) {
    this.#marks.set(kind, cells);
    this.#requestFrame();
  }

  // Draws any game of this level, whole and still, on a canvas whose width and height are set.
  async drawStill(canvas, game, marks = {}) {
    await Promise.all([this.empty.decode(), this.pieces.decode()]);
    const { level, pieces } = this, columns = level.cells[0].length, rows = level.cells.length, side = pieces.naturalHeight;
    const tile = Math.min(canvas.width / columns, canvas.height / rows), context = canvas.getContext("2d");
    const left = (canvas.width - columns * tile) / 2, top = (canvas.height - rows * tile) / 2;
    const put = (name, x, y) => context.drawImage(
      pieces, level.pieces.indexOf(game.has(GOAL, x, y) ? `${name} on goal` : name) * side, 0, side, side, left + x * tile, top + y * tile, tile, tile);
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(this.empty, left, top, columns * tile, rows * tile);
    for (let y = 0; y < rows; y++) for (let x = 0; x < columns; x++) if (game.has(BOX, x, y)) put("box", x, y);
    put("0,1", ...game.player);
    drawMarks(context, { left, top, tile }, new Map(Object.entries(marks)));
  }

  cellAt({ clientX, clientY }) {
    const rect = this.canvas.getBoundingClientRect(), { left, top, tile } = this.#view;
    const density = this.canvas.width / rect.width;
    return [(clientX - rect.left) * density - left, (clientY - rect.top) * density - top]
      .map((pixels) => Math.floor(pixels / tile));
  }

  #requestFrame() {
    if (this.#isWaitingForFrame) return;
    this.#isWaitingForFrame = true;
    requestAnimationFrame((now) => {
      this.#isWaitingForFrame = false;
      // The further behind, the faster.
      this.#progress += ((now - (this.#lastFrame ?? now - 16)) / SLIDE_MS) * this.#slides.length;
      for (; this.#progress >= 1 && this.#slides.length; this.#progress--) this.#slides.shift();
      this.#lastFrame = this.#slides.length ? now : null;
      if (this.#slides.length) this.#requestFrame();
      else this.#progress = 0;
      if (this.empty.naturalWidth && this.pieces.naturalWidth) this.#draw();
    });
  }

  #between([from, to]) {
    return from.map((start, axis) => start + (to[axis] - start) * this.#progress);
  }

  // For each box that is not yet drawn in its cell, where it is drawn.
  #boxesInTransit() {
    const drawnAt = new Map();
    this.#slides.forEach(({ box }, index) => {
      if (!box) return;
      const at = index ? drawnAt.get(String(box[0])) ?? box[0] : this.#between(box);
      drawnAt.delete(String(box[0]));
      drawnAt.set(String(box[1]), at);
    });
    return drawnAt;
  }

  // Each bridge's cell, and how far up it is from 0 to 1, as in render/swing.py.
  #bridgeLifts(player, inTransit) {
    const { game } = this, sliding = [...inTransit.values()];
    const tiles = Object.entries(this.level.tiles).map(([key, tile]) => [key.split(",").map(Number), tile]);
    const share = ([x, y], [atX, atY]) => Math.max(0, 1 - Math.abs(x - atX) - Math.abs(y - atY));
    const load = (cell) => sliding.reduce(
      (sum, at) => sum + share(cell, at), Number(game.has(BOX, ...cell) && !inTransit.has(String(cell))));
    const pressure = Math.min(1, tiles.reduce((sum, [cell, tile]) => sum + (tile === SWITCH ? load(cell) : 0), 0));
    const pull = { [BRIDGE_DOWN]: pressure, [BRIDGE_UP]: 1 - pressure };
    return tiles.filter(([, tile]) => tile in pull)
      .map(([cell, tile]) => [cell, Math.max(0, pull[tile] - load(cell) - share(cell, player))]);
  }

  #fitView(player, columns, rows) {
    const { canvas } = this, density = devicePixelRatio;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const fit = Math.min(width / columns, height / rows);
    const tile = Math.floor(clamp(fit, SMALLEST_TILE * density, LARGEST_TILE * density));
    const start = (room, cells, at) => Math.round(
      cells * tile <= room ? (room - cells * tile) / 2 : clamp(room / 2 - (at + 0.5) * tile, room - cells * tile, 0));
    return { left: start(width, columns, player[0]), top: start(height, rows, player[1]), tile };
  }

  #draw() {
    const { canvas, game, level, pieces } = this, [slide] = this.#slides;
    const columns = level.cells[0].length, rows = level.cells.length;
    const player = slide ? this.#between(slide.player) : game.player;
    const { left, top, tile } = (this.#view = this.#fitView(player, columns, rows));
    const context = canvas.getContext("2d"), side = pieces.naturalHeight;
    const put = (name, [x, y]) => {
      const index = level.pieces.indexOf(game.has(GOAL, x, y) ? `${name} on goal` : name);
      context.drawImage(pieces, index * side, 0, side, side, left + x * tile, top + y * tile, tile, tile);
    };
    const inView = (start, room) => [Math.max(0, Math.floor(-start / tile)), (room - start) / tile];
    const [[firstX, lastX], [firstY, lastY]] = [inView(left, canvas.width), inView(top, canvas.height)];

    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(this.empty, left, top, columns * tile, rows * tile);
    const inTransit = this.#boxesInTransit();
    for (const [cell, lift] of this.#bridgeLifts(player, inTransit)) {
      put(`bridge ${Math.round(lift * level.raisedLift)}`, cell);
    }
    for (let y = firstY; y < lastY; y++) {
      for (let x = firstX; x < lastX; x++) {
        if (!game.has(BOX, x, y) || inTransit.has(`${x},${y}`)) continue;
        put("box", [x, y]);
        if (game.tileAt(x, y) in SPIKES) put(`box on ${game.tileAt(x, y)}`, [x, y]);
      }
    }
    inTransit.forEach((at) => put("box", at));
    put(game.solved && !slide ? "happy" : String(slide?.facing ?? this.facing), player);
    drawMarks(context, this.#view, this.#marks);
  }
}
