// What happened on a branch, in the words of app/play/level/branch_story.py.
// Boxes are lettered in reading order of where they start, so a box has one letter on every branch.

import { Game, GOAL } from "./game.js";
import { codeAt, decode, PUSH } from "./packed-moves.js";

/** A box, where it went from and to since the fork, and the number of its last move. @typedef {{letter: string, start?: number[], end: number[], last: number}} Haul */

/** Returns A to Z, and then AA, AB and so on. @param {number} box @returns {string} */
const letterOf = (box) => (box >= 26 ? letterOf(Math.floor(box / 26) - 1) : "") + String.fromCharCode(65 + (box % 26));

/** @param {number[]} start @param {number[]} end */
function way([x, y], [endX, endY]) {
  const legs = Object.entries({ right: endX - x, left: x - endX, down: endY - y, up: y - endY });
  return legs.filter(([, cells]) => cells > 0).map((leg) => leg.join(" ")).join(" ") || "out and back";
}

/** A branch, played through. `game` is left at the move where the branch opens. */
export class Story {
  /** The boxes that moved after the fork, in the order that they first did. @type {Haul[]} */
  #hauls = [];
  #named;
  #line;
  #starts;

  /**
   * @param {import("./packed-moves.js").Level} level @param {import("./branches.js").Branch} branch
   * @param {string} line All of its moves. @param {(game: Game) => boolean} isStuck
   */
  constructor(level, branch, line, isStuck) {
    const game = (this.game = new Game(level));
    this.#line = line;
    this.#starts = game.boxes;
    /** With no moves of its own, all of it is told. */
    this.fork = branch.codes ? branch.fork : 0;
    game.redoStack = decode(game.player, line).reverse();
    game.seek(this.fork);
    const firstStand = game.player;
    game.seek(Infinity);
    this.#hauls = this.#boxesNow().moved;
    this.#named = [...this.#hauls.slice(0, 1), ...this.#hauls.slice(1).sort((a, b) => a.last - b.last).slice(-1)];
    const text = this.#named.length ? this.#pushes() : line ? `walked ${way(firstStand, game.player)}` : "no moves yet";
    const ending = game.solved ? "Solved" : !isStuck(game) ? "" : branch.position < game.moves ? "Ends stuck" : "Stuck";
    /** Where the first and the last box to move after the fork went, and how the line ends. */
    this.events = ending ? `${ending}: ${text}` : text[0].toUpperCase() + text.slice(1);
    /** The number parts lines that did the same in two ways. */
    this.title = branch.name || `#${branch.id} ${this.events}`;
    game.seek(branch.position);
  }

  /** Returns [x, y, letter] for the boxes on these cells, and for those that `events` names. @param {number[][]} cells */
  letters(cells) {
    const wanted = new Set(cells.map(String));
    return this.#boxesNow().all
      .filter(({ letter, end }) => wanted.has(String(end)) || this.#named.some((each) => each.letter === letter))
      .map(({ letter, end }) => /** @type {const} */ ([end[0], end[1], letter]));
  }

  #pushes() {
    const parts = this.#named.map(({ letter, end, start = end }, index) => {
      const hasArrived = this.game.has(GOAL, end[0], end[1]) && String(end) !== String(start);
      return `${index ? "then " : ""}${letter} ${hasArrived ? "home" : way(start, end)}`;
    });
    const others = this.#hauls.length - parts.length;
    if (others) parts.splice(1, 0, `${others.toLocaleString("en")} more`);
    return `box ${parts.join(", ")}`;
  }

  /** Follows each box as far as the game's present move. */
  #boxesNow() {
    /** @type {Haul[]} */
    const all = this.#starts.map((end, box) => ({ letter: letterOf(box), end, last: 0 }));
    /** @type {Haul[]} */
    const moved = [];
    const boxAt = new Map(all.map((box) => [String(box.end), box]));
    this.game.undoStack.forEach(([x, y, dx, dy], index) => {
      const box = codeAt(this.#line, index) & PUSH && boxAt.get(`${x},${y}`);
      if (!box) return;
      if (index >= this.fork && !box.start) moved.push(Object.assign(box, { start: [x, y] }));
      Object.assign(box, { end: [x + dx, y + dy], last: index });
      boxAt.set(String(box.end), box);
    });
    return { all, moved };
  }
}
