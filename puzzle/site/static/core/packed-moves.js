// A line of moves at one character each: the form in which lines are searched, kept as branches and saved.
// Each is a hexadecimal digit with the bits of history/packed_moves.py. The two lowest are the direction.

import { Game } from "./game.js";

/** @typedef {import("./game.js").Level} Level */

/** @type {Record<string, number[]>} */
export const STEPS = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0] };
export const PUSH = 4, SAME_SCOPE = 8;
const LETTERS = "udlr";
const STRIDE = 256;

/** Returns a move's bits, or 0 beyond the line. @param {string} codes @param {number} index */
export const codeAt = (codes, index) => parseInt(codes[index] ?? "0", 16);

/** @param {string} letter @param {boolean} isPush @param {boolean} continuesScope */
export const codeOf = (letter, isPush, continuesScope) =>
  (LETTERS.indexOf(letter) | (isPush ? PUSH : 0) | (continuesScope ? SAME_SCOPE : 0)).toString(16);

/** @param {string} codes */
export const lettersOf = (codes) => Array.from(codes, (_, index) => LETTERS[codeAt(codes, index) & 3]).join("");

/** Packs as many of the letters as are legal. A capital continues a scope. @param {Level} level @param {string} letters */
export function encode(level, letters) {
  const game = new Game(level), codes = [];
  for (const each of letters) {
    const letter = each.toLowerCase(), { pushes } = game, step = STEPS[letter];
    if (!step || !game.step(step[0], step[1])) break;
    codes.push(codeOf(letter, game.pushes > pushes, each !== letter));
  }
  return codes.join("");
}

/** Returns the move records of a line that starts on this cell. @param {number[]} player @param {string} codes */
export function decode([x, y], codes) {
  return Array.from(codes, (_, index) => {
    const code = codeAt(codes, index), [dx, dy] = STEPS[LETTERS[code & 3]];
    x += dx;
    y += dy;
    return code & PUSH ? [x, y, dx, dy] : [x - dx, y - dy, dx, dy];
  });
}

/** Returns where the player is after these moves. @param {number[]} player @param {string} codes */
export function cellAfter([x, y], codes) {
  for (const letter of lettersOf(codes)) [x, y] = [x + STEPS[letter][0], y + STEPS[letter][1]];
  return [x, y];
}

/** Returns the index of the first push from `start` on, or the line's length. @param {string} codes */
export function nextPush(codes, start = 0) {
  const offset = codes.slice(start).search(/[4-7c-f]/);
  return offset < 0 ? codes.length : start + offset;
}

/** Returns the index of the last push before `end`, or 0. @param {string} codes */
export function lastPush(codes, end = codes.length) {
  let index = Math.max(0, end - 1);
  while (index && !(codeAt(codes, index) & PUSH)) index--;
  return index;
}

/** Returns how many moves the two lines share at their start. @param {string} first @param {string} second */
export function commonLength(first, second) {
  const length = Math.min(first.length, second.length);
  let at = 0;
  while (at + STRIDE <= length && first.slice(at, at + STRIDE) === second.slice(at, at + STRIDE)) at += STRIDE;
  while (at < length && first[at] === second[at]) at++;
  return at;
}
