// What surrounds the two stacks in play: gestures, retracing, undoing a restart, and saving. It has no DOM.

import { BOX, Game } from "./game.js";

export const STEPS = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0] };
const isCapital = (letter = "") => letter !== letter.toLowerCase();
const isPlace = (saved) => typeof saved?.line === "string";
// Each holds a whole line, and a browser gives a site only a few megabytes.
const MOST_RESTARTS = 10;

export class History {
  // A letter for each move on both stacks. A capital is undone together with the move before it.
  #line = [];
  // The line and the move from which each restart was made, oldest first.
  #restarts = [];
  // The line that followed each restart that was undone, and the move from which redo returns to it.
  #undoneRestarts = [];

  // `saved` is what `toJSON` gave. As much of it is taken as is legal.
  constructor(level, saved) {
    this.game = new Game(level);
    if (!isPlace(saved)) return;
    this.#returnTo(saved);
    // An earlier release kept one restart, as `beforeRestart`.
    const restarts = Array.isArray(saved.restarts) ? saved.restarts : [{ line: saved.line, moves: saved.beforeRestart }];
    this.#restarts = restarts.filter((each) => isPlace(each) && each.moves > 0);
  }

  toJSON() { return { ...this.#place, restarts: this.#restarts }; }

  get #place() { return { line: this.#line.join(""), moves: this.game.moves }; }

  #returnTo({ line, moves }) {
    this.game.seek(0);
    for (const letter of line) {
      if (!/[udlr]/i.test(letter) || !this.step(letter.toLowerCase(), isCapital(letter))) break;
    }
    this.game.seek(Number(moves));
  }

  get canUndoRestart() { return !this.game.moves && this.#restarts.length > 0; }
  get canRedoRestart() { return this.#undoneRestarts.at(-1)?.moves === this.game.moves; }
  // The moves made so far, in LURD.
  get letters() { return this.#line.slice(0, this.game.moves).join("").toLowerCase(); }

  // A step that retraces the redo stack is a redo, so the rest of the line is kept.
  step(letter, continuesGesture = false) {
    const { game } = this, index = game.moves, step = STEPS[letter];
    const retraces = String(game.redoStack.at(-1)) === String(game.moveFor(...step));
    if (!(retraces ? game.redo() : game.step(...step))) return false;
    this.#line.length = game.length;
    this.#line[index] = continuesGesture ? letter.toUpperCase() : letter;
    this.#undoneRestarts = [];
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

  seek(moves) { this.game.seek(moves); }

  // Only a fresh press takes a restart back, so that a held one stops at the start.
  undo(isHeld = false) {
    if (this.canUndoRestart && !isHeld) return this.#undoRestart();
    let index = this.game.moves - 1;
    while (isCapital(this.#line[index])) index--;
    this.seek(index);
  }

  redo(isHeld = false) {
    if (this.canRedoRestart) return isHeld || this.#redoRestart();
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
    const place = this.#place;
    if (place.moves && JSON.stringify(place) !== JSON.stringify(this.#restarts.at(-1))) {
      this.#restarts = [...this.#restarts, place].slice(-MOST_RESTARTS);
    }
    this.#undoneRestarts = [];
    this.game.seek(0);
  }

  #undoRestart() {
    const { line } = this.#place, undone = this.#undoneRestarts;
    this.#returnTo(this.#restarts.pop());
    const isSameLine = this.#place.line.startsWith(line);
    this.#undoneRestarts = isSameLine ? undone : [...undone, { line, moves: this.game.moves }];
  }

  #redoRestart() {
    const undone = this.#undoneRestarts;
    this.restart();
    this.#returnTo({ line: undone.pop().line, moves: 0 });
    this.#undoneRestarts = undone;
  }
}
