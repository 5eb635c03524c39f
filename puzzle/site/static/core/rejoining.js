// Choosing the kept line that goes on from a position, among a level's branches and solutions, as in history/rejoining.py.

import { MeetingIndex } from "./meetings.js";
import { cellAfter, codeAt, codeOf, encode, nextPush, SAME_SCOPE } from "./packed-moves.js";
import { walkTo } from "./routes.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./meetings.js").IndexedLine} IndexedLine */
/** @typedef {import("./meetings.js").Place} Place */
/** The moves that would follow a kept line from here, the walk to it included. @typedef {{line: IndexedLine, codes: string}} Rest */

/** The lines that can be rejoined. */
export class KeptLines {
  /** The shortest first. A change makes a new list. @type {IndexedLine[]} */
  solutions = [];
  #level;
  #index;
  /** @type {WeakMap<import("./branches.js").Branch, IndexedLine>} */
  #indexed = new WeakMap();

  /** @param {import("./packed-moves.js").Level} level */
  constructor(level) {
    this.#level = level;
    this.#index = new MeetingIndex(level);
  }

  /** Makes these the player's solutions. @param {{letters: string, isAssisted?: boolean}[]} wins */
  keepSolutions(wins) {
    const sorted = [...wins].sort((a, b) => a.letters.length - b.letters.length), best = sorted.find((win) => !win.isAssisted);
    this.solutions = sorted.map((win) => this.#index.add({
      codes: encode(this.#level, win.letters),
      isAssisted: Boolean(win.isAssisted),
      name: win === best ? "your best" : "a solution",
      lastUsed: 0,
    }));
  }

  /**
   * Returns the rest that wins in the fewest moves, or else that of the latest used line.
   * @param {Game} game @param {import("./branches.js").Branches} branches @returns {Rest | null}
   */
  restFrom(game, branches, ownOnly = false) {
    const lines = [...this.solutions, ...this.#linesOf(branches)].filter((line) => !(ownOnly && line.isAssisted));
    if (game.solved || !lines.length) return null;
    /** @type {Rest | null} */
    let best = null;
    /** @type {Map<string, string | null>} */
    const walks = new Map();
    for (const place of worthwhile(this.#index.ends(this.#index.hash(game.boxes), lines))) {
      const { line, move, player } = place;
      if (best && (!line.wins || movesAfter(place) > best.codes.length)) break;
      if (!walks.has(String(player))) walks.set(String(player), walkTo(game, player));
      const walk = walks.get(String(player));
      if (typeof walk !== "string") continue;
      const rest = { line, codes: asNewScope(wayTo(place, game.player, walk) + line.codes.slice(move)) };
      if (!best || compareWins(rest, best) < 0) best = rest;
    }
    return best;
  }

  /** @param {import("./branches.js").Branches} branches */
  #linesOf(branches) {
    return branches.all.map((branch) => {
      const { id, isAssisted, name, lastUsed } = branch;
      const line = this.#indexed.get(branch)
        ?? this.#index.add({ codes: branches.line(id), isAssisted, name: name ? `“${name}”` : "a branch", lastUsed });
      this.#indexed.set(branch, line);
      return line;
    });
  }
}

/** @param {Place} place */
const movesAfter = ({ line, move }) => line.codes.length - move;

/**
 * Returns the places worth going to: wins first, then the latest.
 * A rest with no push is left out, and so is an unfinished line that only comes back to these boxes.
 * @param {Place[]} places
 */
function worthwhile(places) {
  const endHere = new Set(places.filter((place) => !movesAfter(place) && !place.line.wins).map(({ line }) => line));
  /** @param {Place} place */
  const rank = ({ line }) => (line.wins ? Number.MAX_SAFE_INTEGER : line.lastUsed);
  return places.filter((place) => movesAfter(place) && !endHere.has(place.line))
    .sort((a, b) => rank(b) - rank(a) || movesAfter(a) - movesAfter(b));
}

/** The lower is preferred. Solutions count as never used, so a win's own branch gives way to it. @param {Rest} a @param {Rest} b */
const compareWins = (a, b) => a.codes.length - b.codes.length || Number(a.line.isAssisted) - Number(b.line.isAssisted)
  || a.line.lastUsed - b.line.lastUsed || a.line.codes.length - b.line.codes.length;

/** @param {string} codes */
const asNewScope = (codes) => (codeAt(codes, 0) & ~SAME_SCOPE).toString(16) + codes.slice(1);

/**
 * Returns the walk as one scope. The line's own is used if it will do, so that no variant is made.
 * @param {Place} place @param {number[]} player @param {string} walk
 */
function wayTo(place, player, walk) {
  const own = place.line.codes.slice(Math.max(0, place.move - walk.length), place.move);
  const willDo = nextPush(own) === walk.length && String(cellAfter(player, own)) === String(place.player);
  return willDo ? own : Array.from(walk, (letter) => codeOf(letter, false, true)).join("");
}
