// What surrounds the two stacks in play: gestures, retracing, restarts, and saving. It has no DOM.
// It decides as `History` does in the game, and tests/cases/history.json holds the two together.
//
// A line is a letter for each move on both stacks. A capital is undone together with the move before it.

import { BOX, Game } from "./game.js";

export const STEPS = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0] };
const isCapital = (letter = "") => letter !== letter.toLowerCase();
const listed = (saved) => (Array.isArray(saved) ? saved : []);

export class History {
  #line = [];
  // The lines that left the stacks.
  #branches = [];
  // The branch and the move from which each restart was made, oldest first. The present line is branch null.
  #restarts = [];
  // The line that followed each restart that was undone, and the move from which redo returns to it.
  #undoneRestarts = [];

  // `saved` is what `toJSON` gave. As much of it is taken as is legal.
  constructor(level, saved) {
    this.game = new Game(level);
    if (typeof saved?.line !== "string") return;
    this.#replaceLine(saved.line, Number(saved.moves));
    for (const branch of listed(saved.branches)) {
      this.#branches.push((this.#branches.at(-1) ?? "").slice(0, branch?.shared) + (branch?.rest ?? ""));
    }
    for (const { line, branch = null, moves } of listed(saved.restarts).filter((each) => each?.moves > 0)) {
      // Version 0.2.0 stored each restart with its whole line.
      this.#restarts.push({ branch: typeof line === "string" ? this.#addBranch(line) : branch, moves });
    }
  }

  // A browser gives a site only a few megabytes, so a branch leaves out what it shares with the one before.
  toJSON() {
    const branches = this.#branches.map((line, index) => {
      let shared = 0;
      while (shared < line.length && line[shared] === this.#branches[index - 1]?.[shared]) shared++;
      return { shared, rest: line.slice(shared) };
    });
    return { line: this.#line.join(""), moves: this.game.moves, branches, restarts: this.#restarts };
  }

  get canUndo() { return this.game.moves > 0 || this.canUndoRestart; }
  get canRedo() { return this.game.redoStack.length > 0 || this.canRedoRestart; }
  get canUndoRestart() { return !this.game.moves && this.#restarts.length > 0; }
  get canRedoRestart() { return this.#undoneRestarts.at(-1)?.moves === this.game.moves; }
  // The moves made so far, in LURD.
  get letters() { return this.#line.slice(0, this.game.moves).join("").toLowerCase(); }

  // A step that retraces the redo stack is a redo, so the rest of the line is kept.
  step(letter, continuesGesture = false) {
    const { game } = this, index = game.moves, step = STEPS[letter];
    const retraces = String(game.redoStack.at(-1)) === String(game.moveFor(...step));
    const isWorthKeeping = !retraces && this.#isRestWorthKeeping();
    if (!(retraces ? game.redo() : game.step(...step))) return false;
    if (isWorthKeeping) this.#keepLine();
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

  // Makes the steps as one gesture, which one undo takes back.
  play(letters) { return [...letters].every((letter, index) => this.step(letter, index > 0)); }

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
    const { moves } = this.game, last = this.#restarts.at(-1);
    if (moves && !(last?.branch === null && last.moves === moves)) this.#restarts.push({ branch: null, moves });
    this.#undoneRestarts = [];
    this.seek(0);
  }

  #undoRestart() {
    const { branch, moves } = this.#restarts.pop(), line = this.#line.join(""), undone = this.#undoneRestarts;
    if (branch === null) return this.seek(moves);
    this.#replaceLine(this.#branches[branch] ?? line, moves);
    this.#undoneRestarts = this.#line.join("").startsWith(line) ? undone : [...undone, { line, moves }];
  }

  #redoRestart() {
    const undone = this.#undoneRestarts;
    this.restart();
    this.#replaceLine(undone.pop().line, 0);
    this.#undoneRestarts = undone;
  }

  #replaceLine(line, moves) {
    const { game } = this, letters = [];
    if (!line.startsWith(this.#line.join(""))) this.#keepLine();
    game.seek(0);
    for (const letter of line) {
      if (!/[udlr]/i.test(letter) || !game.step(...STEPS[letter.toLowerCase()])) break;
      letters.push(letter);
    }
    this.#line = letters;
    game.seek(moves);
  }

  // Whether the redo stack holds a push, or the move of a restart. A record away from the player is a push.
  #isRestWorthKeeping() {
    const { redoStack, player, moves } = this.game;
    let [x, y] = player;
    for (let index = redoStack.length - 1; index >= 0; index--) {
      const [atX, atY, dx, dy] = redoStack[index];
      if (atX !== x || atY !== y) return true;
      [x, y] = [x + dx, y + dy];
    }
    return this.#restarts.some((restart) => restart.branch === null && restart.moves > moves);
  }

  // Keeps the line as a branch, to which its restarts then lead.
  #keepLine() {
    const kept = this.#addBranch(this.#line.join(""));
    for (const restart of this.#restarts) restart.branch ??= kept;
  }

  // Returns the index of the branch that holds the line. A line is never held twice.
  #addBranch(line) {
    const index = this.#branches.findIndex((each) => each.startsWith(line) || line.startsWith(each));
    if (index < 0) return this.#branches.push(line) - 1;
    if (line.length > this.#branches[index].length) this.#branches[index] = line;
    return index;
  }
}
