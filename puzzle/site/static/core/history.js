// A game with all that surrounds its two stacks. It decides as `History` does in history/history.py, which explains
// the words, and tests/cases/history.json holds the two together.
//
// `codes` mirrors the line at a character a move. Change the game only through `History`, so that the two stay alike.

import { Branches } from "./branches.js";
import { Game } from "./game.js";
import { codeAt, codeOf, commonLength, decode, lastPush, lettersOf, nextPush, SAME_SCOPE, STEPS } from "./packed-moves.js";
import { KeptLines } from "./rejoining.js";

/** @typedef {import("./rejoining.js").Rest} Rest */
/** A game without its board. @typedef {{codes: string, position: number, isAssisted: boolean, branches: Branches}} Lines */

export class History {
  codes = "";
  branches = new Branches();
  isAssisted = false;
  /** Whether the player has started from move 0, and not yet gone back to any old moves. */
  isAfresh = true;
  /** Goes up with every change to the line, the position or the branches. */
  revision = 0;
  #isHinted = false;
  /** With the kept lines that it was found among. @type {{rest: Rest | null, branches: unknown, solutions: unknown} | null} */
  #found = null;

  /** @param {import("./packed-moves.js").Level} level */
  constructor(level) {
    this.game = new Game(level);
    this.keptLines = new KeptLines(level);
  }

  get position() { return this.game.moves; }
  /** The moves made so far, in LURD. */
  get letters() { return lettersOf(this.codes.slice(0, this.position)); }
  /** Whether the next step would be on an assisted line. */
  get goesOnAssisted() { return this.isAssisted && !this.#startsCleanLine; }
  get #startsCleanLine() { return !this.position && this.isAssisted && !this.#isHinted; }

  get canUndo() { return this.position > 0 || this.canUndoRestart; }
  get canRedo() { return this.game.redoStack.length > 0 || this.canRedoRestart || this.rest !== null; }
  /** At move 0 a restart gives up a hint. */
  get canRestart() { return this.position > 0 || this.#isHinted; }
  get canUndoRestart() { return !this.position && this.branches.restarts.length > 0; }
  get canRedoRestart() { return this.branches.undoneRestarts.at(-1)?.position === this.position; }

  /** Makes a step, and returns whether it was legal. One that retraces the redo stack is a redo. @param {string} letter */
  step(letter, continuesScope = false) {
    const { game, position } = this, { pushes } = game, [dx, dy] = STEPS[letter], startsCleanLine = this.#startsCleanLine;
    const retraces = String(game.redoStack.at(-1)) === String(game.moveFor(dx, dy)) && !startsCleanLine;
    if (!(retraces ? game.redo() : game.step(dx, dy))) return false;
    if (!retraces) this.#discardFrom(position);
    if (startsCleanLine) this.isAssisted = false;
    const code = codeOf(letter, game.pushes > pushes, continuesScope);
    if (!retraces) this.codes += code;
    else if (this.codes[position] !== code) this.codes = this.codes.slice(0, position) + code + this.codes.slice(position + 1);
    this.#noteChange();
    return true;
  }

  /** Makes the steps as one scope, which one undo takes back. @param {string} letters */
  play(letters) { return [...letters].every((letter, index) => this.step(letter, index > 0)); }

  /** @param {number} moves */
  seek(moves) {
    const before = this.position;
    this.game.seek(moves);
    if (this.position !== before) this.revision++;
    if (this.position > before) this.isAfresh = false;
  }

  /** Rewinds to move 0, and notes where from. */
  restart() {
    const { position } = this, { restarts } = this.branches, last = restarts.at(-1);
    if (position && !(last?.branchId === null && last.position === position)) restarts.push({ branchId: null, position });
    this.#noteChange();
    this.seek(0);
    this.isAfresh = true;
  }

  /** Takes back a scope, or at move 0 a restart. Only a fresh press does that, so a held key stops. */
  undo(isHeld = false) {
    if (this.canUndoRestart && !isHeld) return this.#undoRestart();
    let index = this.position - 1;
    while (index > 0 && codeAt(this.codes, index) & SAME_SCOPE) index--;
    this.seek(index);
  }

  /** Makes a scope again, or else an undone restart, or else rejoins. A held key stops before those. */
  redo(isHeld = false) {
    if (this.canRedoRestart) return isHeld ? undefined : this.#redoRestart();
    if (!isHeld) this.rejoin(this.findRest());
    let index = this.position + 1;
    while (codeAt(this.codes, index) & SAME_SCOPE) index++;
    this.seek(index);
  }

  undoPush() { this.seek(lastPush(this.codes, this.position)); }

  redoPush(isHeld = false) {
    if (!isHeld) this.rejoin(this.findRest());
    this.seek(nextPush(this.codes, this.position) + 1);
  }

  redoAll() {
    this.rejoin(this.findRest());
    this.seek(Infinity);
  }

  /** With nothing to redo, returns what there is to rejoin. */
  findRest(ownOnly = false) {
    return this.game.redoStack.length ? null : this.keptLines.restFrom(this.game, this.branches, ownOnly);
  }

  /** Puts a rest that `findRest` gave on the redo stack. @param {Rest | null} rest */
  rejoin(rest) {
    if (!rest) return;
    if (rest.line.isAssisted && !this.isAssisted) this.#keepLine(this.position || undefined);
    this.#replaceLine(this.codes + rest.codes, this.position, rest.line.isAssisted || this.goesOnAssisted);
  }

  /** What rejoining would add to the line's end, wherever the player is on it. */
  get rest() {
    const { game, position } = this, branches = this.branches.all, { solutions } = this.keptLines;
    if (this.#found?.branches !== branches || this.#found.solutions !== solutions) {
      game.seek(Infinity);
      this.#found = { rest: this.findRest(), branches, solutions };
      game.seek(position);
    }
    return this.#found.rest;
  }

  /** Marks the line assisted, and keeps it as it was in a branch. `nextMoveToo` stops the first move from clearing the mark. */
  markAssisted({ nextMoveToo = false } = {}) {
    this.#isHinted = nextMoveToo && !this.position;
    if (this.isAssisted) return;
    this.#keepLine(this.position || undefined);
    this.isAssisted = true;
    this.revision++;
  }

  /** @param {number} branchId */
  switchTo(branchId) {
    const { name, position, isAssisted } = this.branches.byId(branchId), codes = this.branches.line(branchId);
    this.branches.rename(branchId, name); // which makes it the latest used
    if (this.position > commonLength(this.codes, codes)) this.#keepLine(this.position); // so that switching back returns here
    this.#replaceLine(codes, position, isAssisted);
  }

  /** @param {number} branchId */
  deleteBranch(branchId) {
    this.branches.remove(branchId);
    this.revision++;
  }

  /** Bookmarks a branch, or with no `branchId` the present line and position. @param {string} name @param {number | null} branchId */
  nameLine(name, branchId = null) {
    if (branchId !== null) this.branches.rename(branchId, name);
    else if (name) this.branches.add(this.codes, this.isAssisted, name, this.position);
    this.revision++;
  }

  /** Takes a saved game in place of all that is here. @param {Lines} lines */
  load({ codes, position, isAssisted, branches }) {
    this.#replaceLine(codes, position, isAssisted);
    this.branches = branches;
    this.isAfresh = !this.position;
  }

  /** Returns to the line and the move from which the latest restart was made. */
  #undoRestart() {
    const { branches } = this, { branchId, position } = /** @type {import("./branches.js").Restart} */ (branches.restarts.pop());
    this.revision++;
    if (branchId === null) return this.seek(position);
    const codes = branches.line(branchId), undone = branches.undoneRestarts;
    if (!codes.startsWith(this.codes)) undone.push({ branchId: this.#keepLine(), position });
    this.#replaceLine(codes, position, branches.byId(branchId).isAssisted);
    branches.undoneRestarts = undone;
  }

  /** Restarts again, on the line that undoing the restart left. */
  #redoRestart() {
    const { branches } = this, undone = branches.undoneRestarts, branchId = undone.pop()?.branchId ?? null;
    this.restart();
    this.#replaceLine(branches.line(branchId), 0, branches.byId(branchId).isAssisted);
    branches.undoneRestarts = undone;
  }

  /**
   * Puts as much of another line on the stacks as redo accepts, and keeps the old one even if it is a mere walk.
   * @param {string} codes @param {number} position @param {boolean} isAssisted
   */
  #replaceLine(codes, position, isAssisted) {
    const { game } = this, fork = commonLength(this.codes, codes);
    if (fork < this.codes.length) this.#keepLine();
    this.#discardFrom(isAssisted === this.isAssisted ? fork : 0);
    game.seek(fork);
    game.redoStack = decode(game.player, codes.slice(fork)).reverse();
    game.seek(Infinity);
    game.redoStack = [];
    this.codes = codes.slice(0, game.moves);
    this.isAssisted = isAssisted;
    this.isAfresh = false;
    game.seek(position);
    this.#noteChange();
  }

  /** Cuts the line here, and keeps the old one as a branch if the cut part has a push or a restart. @param {number} index */
  #discardFrom(index) {
    this.#found = null;
    if (index >= this.codes.length) return;
    const hasRestart = this.branches.restarts.some(({ branchId, position }) => branchId === null && position > index);
    if (hasRestart || nextPush(this.codes, index) < this.codes.length) this.#keepLine();
    this.codes = this.codes.slice(0, index);
  }

  /** Keeps the line as a branch, to which its restarts then lead, and returns its id. @param {number} [position] */
  #keepLine(position) {
    if (!this.codes) return null;
    const kept = this.branches.add(this.codes, this.isAssisted, "", position);
    for (const restart of this.branches.restarts) restart.branchId ??= kept;
    return kept;
  }

  #noteChange() {
    this.#isHinted = false;
    this.branches.undoneRestarts = [];
    this.revision++;
  }
}
