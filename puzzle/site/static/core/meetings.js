// The index that finds where a position meets kept lines, as in history/meetings.py.
//
// A stay is the part of a line between two pushes, where the boxes stand still. Boxes are compared by a hash, the sum
// of a random number for each cell. It only proposes a meeting: the joined line goes through redo.
// Lines are indexed in pieces of a fixed length, so that those which begin alike share their entries.

import { Game, GOAL } from "./game.js";
import { cellAfter, codeAt, decode, nextPush, PUSH } from "./packed-moves.js";

/** @typedef {{codes: string, isAssisted: boolean, name: string, lastUsed: number}} Line */
/** @typedef {Line & {pieces: Piece[], wins: boolean}} IndexedLine */
/** Where the player is after `move` moves of a line. @typedef {{line: IndexedLine, move: number, player: number[]}} Place */
/** The hash and the player at a piece's end, and the pieces that follow it. @typedef {{hash: number, player: number[], next: Map<string, Piece>}} Piece */

const PIECE = 512;
const ROW = 256;

export class MeetingIndex {
  /** @type {Map<number, number>} */
  #numbers = new Map();
  /** Where each stay starts, by its hash. @type {Map<number, {piece: Piece, depth: number, move: number, player: number[]}[]>} */
  #stays = new Map();
  /** @type {Piece} */
  #start;
  #wonHash;

  /** @param {import("./packed-moves.js").Level} level */
  constructor(level) {
    const game = new Game(level);
    this.#start = { hash: this.hash(game.boxes), player: game.player, next: new Map() };
    this.#stays.set(this.#start.hash, [{ piece: this.#start, depth: 0, move: 0, player: game.player }]);
    this.#wonHash = this.hash(game.cellsWith(GOAL));
  }

  /** @param {number[][]} boxes */
  hash(boxes) { return boxes.reduce((sum, [x, y]) => sum + this.#numberAt(x, y), 0); }

  /** @param {Line} line @returns {IndexedLine} */
  add(line) {
    let piece = this.#start;
    const pieces = [piece];
    for (let start = 0; start < line.codes.length; start += PIECE) {
      const codes = line.codes.slice(start, start + PIECE);
      pieces.push((piece = piece.next.get(codes) ?? this.#addPiece(piece, start, codes)));
    }
    return { ...line, pieces, wins: piece.hash === this.#wonHash };
  }

  /** Returns the end of each stay of these lines that has these boxes. @param {number} hash @param {IndexedLine[]} lines @returns {Place[]} */
  ends(hash, lines) {
    return (this.#stays.get(hash) ?? []).flatMap(({ piece, depth, move, player }) =>
      lines.filter((line) => line.pieces[depth] === piece).map((line) => {
        const end = nextPush(line.codes, move);
        return { line, move: end, player: cellAfter(player, line.codes.slice(move, end)) };
      }));
  }

  /** @param {Piece} before @param {number} start @param {string} codes */
  #addPiece(before, start, codes) {
    const piece = { hash: before.hash, player: cellAfter(before.player, codes), next: new Map() };
    decode(before.player, codes).forEach(([x, y, dx, dy], index) => {
      if (!(codeAt(codes, index) & PUSH)) return;
      piece.hash += this.#numberAt(x + dx, y + dy) - this.#numberAt(x, y);
      if (!this.#stays.has(piece.hash)) this.#stays.set(piece.hash, []);
      this.#stays.get(piece.hash)?.push({ piece, depth: start / PIECE + 1, move: start + index + 1, player: [x, y] });
    });
    before.next.set(codes, piece);
    return piece;
  }

  /** 37 bits, so that the sum for the largest board is exact. @param {number} x @param {number} y */
  #numberAt(x, y) {
    const number = this.#numbers.get(y * ROW + x) ?? Math.floor(Math.random() * 2 ** 37);
    this.#numbers.set(y * ROW + x, number);
    return number;
  }
}
