// What surrounds the two stacks in play: gestures, retracing, undoing a restart, and saving. It has no DOM.

import { BOX, Game } from "./game.js";

export const STEPS = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0] };
const isCapital = (letter = "") => letter !== letter.toLowerCase();

export class History {
  // A letter for each move on both stacks. A capital is undone together with the move before it.
  #line = [];
  #beforeRestart = 0;

  // `saved` is what `toJSON` gave. As much of it is taken as is legal.
  constructor(level, saved) {
    this.game = new Game(level);
    if (typeof saved?.line !== "string") return;
    for (const letter of saved.line) {
      if (!/[udlr]/i.test(letter) || !this.step(letter.toLowerCase(), isCapital(letter))) break;
    }
    this.game.seek(Number(saved.moves));
    this.#beforeRestart = this.game.moves ? 0 : Number(saved.beforeRestart) || 0;
  }

  toJSON() { return { line: this.#line.join(""), moves: this.game.moves, beforeRestart: this.#beforeRestart }; }

  get canUndoRestart() { return this.#beforeRestart > 0; }
  // The moves made so far, in LURD.
  get letters() { return this.#line.slice(0, this.game.moves).join("").toLowerCase(); }

  // A step that retraces the redo stack is a redo, so the rest of the line is kept.
  step(letter, continuesGesture = false) {
    const { game } = this, index = game.moves, step = STEPS[letter];
    const retraces = String(game.redoStack.at(-1)) === String(game.moveFor(...step));
    if (!(retraces ? game.redo() : game.step(...step))) return false;
    this.#line.length = game.length;
    this.#line[index] = continuesGesture ? letter.toUpperCase() : letter;
    this.#beforeRestart = 0;
    return true;
  }

  // Walks to a cell by a shortest way, or pushes the box on it if that is beside the player.
  goTo(x, y) {
    const { game } = this, queue = [[...game.player, ""]], seen = new Set([String(game.player)]);
    for (const [atX, atY, way] of queue) {
      for (const [letter, [dx, dy]] of Object.entries(STEPS)) {
        const next = [atX + dx, atY + dy], isTarget = next[0] === x && next[1] === y;
        if (isTarget && !way && game.has(BOX, x, y)) return this.step(letter);
        if (!game.canEnter(...next, dx, dy) || seen.has(String(next))) continue;
        if (isTarget) return [...way, letter].every((each, index) => this.step(each, index > 0));
        seen.add(String(next));
        queue.push([...next, way + letter]);
      }
    }
    return false;
  }

  seek(moves) {
    const before = this.game.moves;
    this.game.seek(moves);
    if (this.game.moves !== before) this.#beforeRestart = 0;
  }

  // Only a fresh press takes a restart back, so that a held one stops at the start.
  undo(isHeld = false) {
    if (this.canUndoRestart && !isHeld) return this.seek(this.#beforeRestart);
    let index = this.game.moves - 1;
    while (isCapital(this.#line[index])) index--;
    this.seek(index);
  }

  redo() {
    let index = this.game.moves + 1;
    while (isCapital(this.#line[index])) index++;
    this.seek(index);
  }

  // Undoes (-1) or redoes (1) up to the nearest push, and that push too.
  passPush(direction) {
    const { game } = this, { pushes } = game;
    for (let before = -1; game.pushes === pushes && game.moves !== before; ) {
      before = game.moves;
      this.seek(before + direction);
    }
  }

  restart() {
    const before = this.game.moves || this.#beforeRestart;
    this.seek(0);
    this.#beforeRestart = before;
  }
}
