// Shows a game on a canvas: it slides through each move, follows the player and keeps the marks on cells.

import { Camera } from "./camera.js";
import { drawMarks } from "./marks.js";
import { contextOf, Painter } from "./painter.js";

/** @typedef {import("../core/game.js").Game} Game */

const SLIDE_MS = 110;
const MOST_MOVES_BEHIND = 200;
const DOWN = [0, 1];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** Moves that are made but not yet fully drawn. @type {{player: number[][], box?: number[][], facing: number[]}[]} */
  #slides = [];
  #progress = 0;
  /** @type {number | null} */
  #lastFrame = null;
  #isWaitingForFrame = false;
  // A board that was moved by hand stays there until the next move.
  #followsPlayer = true;
  #drawn = { moves: 0, player: [0, 0] };
  /** @type {Map<string, number[][]>} */
  #marks = new Map();
  /** @type {number[] | null} */
  #carried = null;
  #painter;
  facing = DOWN;

  /** @param {HTMLCanvasElement} canvas @param {any} level @param {Game} game */
  constructor(canvas, level, game) {
    this.canvas = canvas;
    this.game = game;
    this.#painter = new Painter(level);
    this.camera = new Camera([this.#painter.columns, this.#painter.rows], game.player);
    const resize = () => this.look((camera) => camera.resize([canvas.clientWidth, canvas.clientHeight]));
    new ResizeObserver(resize).observe(canvas);
    resize();
    this.#painter.ready.then(() => this.#requestFrame());
    this.jump();
  }

  /** Shows the game as it is. */
  jump() {
    this.#slides = [];
    this.#progress = 0;
    this.#drawn = { moves: this.game.moves, player: this.game.player };
    this.facing = this.game.undoStack.at(-1)?.slice(2) ?? DOWN;
    this.#followsPlayer = true;
    this.#requestFrame();
  }

  /** Slides through the moves that were made or undone since the last call. */
  catchUp() {
    const { game } = this, drawn = this.#drawn, change = game.moves - drawn.moves;
    if (!change) return this.#requestFrame();
    if (Math.abs(change) + this.#slides.length > MOST_MOVES_BEHIND || reducedMotion.matches) return this.jump();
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
    this.#followsPlayer = true;
    this.#requestFrame();
  }

  /** Replaces the marks of one kind, which marks.js lists. With no cells, it takes them away. @param {string} kind @param {number[][]} cells */
  mark(kind, cells = []) {
    this.#marks.set(kind, cells);
    if (kind === "hint" && cells.length) this.look((camera) => camera.follow(cells[0]));
    this.#requestFrame();
  }

  /** Shows the box in hand at a place, which need not be a whole cell, or with null no longer. @param {number[] | null} place */
  carry(place) {
    this.#carried = place;
    this.#requestFrame();
  }

  /** Moves the camera. The canvas then has the event "look". @param {(camera: Camera) => void} move */
  look(move) {
    move(this.camera);
    this.#followsPlayer = false;
    this.canvas.dispatchEvent(new Event("look"));
    this.#requestFrame();
  }

  /**
   * Draws any game of this level, whole and still, on a canvas whose width and height are set.
   * @param {HTMLCanvasElement} canvas @param {Game} game @param {Record<string, number[][]>} marks
   */
  async drawStill(canvas, game, marks = {}) {
    const { columns, rows, ready } = this.#painter, tile = Math.min(canvas.width / columns, canvas.height / rows);
    const view = { left: (canvas.width - columns * tile) / 2, top: (canvas.height - rows * tile) / 2, tile };
    await ready;
    this.#painter.paint(contextOf(canvas), view, game, { player: game.player, pose: String(DOWN), sliding: new Map() });
    drawMarks(contextOf(canvas), view, new Map(Object.entries(marks)));
  }

  /** Returns where a pointer is, from the canvas's corner. @param {{clientX: number, clientY: number}} pointer */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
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
      this.#draw();
    });
  }

  /** @param {number[][]} ends */
  #between([from, to]) {
    return from.map((start, axis) => start + (to[axis] - start) * this.#progress);
  }

  // For each box that is not yet drawn in its cell, where it is drawn.
  #slidingBoxes() {
    /** @type {Map<string, number[]>} */
    const drawnAt = new Map();
    this.#slides.forEach(({ box }, index) => {
      if (!box) return;
      const at = index ? drawnAt.get(String(box[0])) ?? box[0] : this.#between(box);
      drawnAt.delete(String(box[0]));
      drawnAt.set(String(box[1]), at);
    });
    return drawnAt;
  }

  #draw() {
    const { canvas, camera, game } = this, [slide] = this.#slides, density = devicePixelRatio;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const player = slide ? this.#between(slide.player) : game.player;
    if (this.#followsPlayer) camera.follow(player);
    const [left, top] = camera.corner, view = { left: left * density, top: top * density, tile: camera.tile * density };
    const pose = game.solved && !slide ? "happy" : String(slide?.facing ?? this.facing);
    this.#painter.paint(contextOf(canvas), view, game, { player, pose, sliding: this.#slidingBoxes(), carried: this.#carried });
    drawMarks(contextOf(canvas), view, this.#marks);
  }
}
