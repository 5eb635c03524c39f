// A level's history as the text that a browser stores, and what is done when another tab has changed that text.
//
// The other tab's lines are kept as branches before they are written over, as in player/saved_games.py. What it has
// deleted is found by comparing its text with the one that this tab last saw.

import { Branches } from "./branches.js";
import { History } from "./history.js";
import { encode } from "./packed-moves.js";

/** @typedef {import("./branches.js").Branch} Branch */
/** @typedef {import("./branches.js").WholeLine} WholeLine */
/** @typedef {import("./history.js").Lines} Lines */
/** @typedef {import("./packed-moves.js").Level} Level */
/** `origin` is when the game was first saved, and `saves` how often. Both are 0 if unknown. @typedef {Lines & {origin: number, saves: number}} Stored */

export class SavedGame {
  #level;
  /** What the storage held when this tab last read or wrote it. @type {string | null} */
  #text = null;
  #origin = 0;
  #saves = 0;
  #savedRevision = 0;
  /** @type {readonly Branch[]} */
  #savedBranches = [];

  /** @param {Level} level @param {string | null} text */
  constructor(level, text) {
    this.#level = level;
    this.history = new History(level);
    this.takeIn(text);
  }

  get isSaved() { return this.#savedRevision === this.history.revision; }

  /** Goes to move 0, which is not yet worth a save. */
  rewind() {
    this.history.seek(0);
    this.history.isAfresh = true;
    this.#markSaved();
  }

  /** Takes in what the storage holds now, and returns whether that had changed. @param {string | null} text */
  takeIn(text) {
    if (text === this.#text) return false;
    const { history, isSaved } = this, before = parse(this.#level, this.#text), theirs = parse(this.#level, text);
    const wasCleared = text === null || Boolean(before.origin && theirs.origin && before.origin !== theirs.origin);
    // Only a tab that has seen our save can have deleted from it.
    const common = wasCleared || theirs.saves > before.saves ? before : parse(this.#level, null);
    if (!history.revision || (wasCleared && isSaved)) history.load(theirs);
    else merge(history, theirs, common, this.#savedBranches);
    this.#text = text;
    this.#origin = theirs.origin || (wasCleared ? 0 : this.#origin);
    this.#saves = Math.max(this.#saves, theirs.saves);
    if (isSaved) this.#markSaved();
    return true;
  }

  /** Call `takeIn` first. @param {(text: string) => boolean} write Says whether it could. */
  save(write) {
    const { codes, position, isAssisted, branches } = this.history, { all, restarts, undoneRestarts } = branches;
    const text = JSON.stringify({
      origin: (this.#origin ||= Date.now()),
      saves: ++this.#saves,
      ...branches.placeFor(codes), // so that what it shares with a branch is stored once
      position,
      isAssisted,
      branches: all.map((b) => [b.id, b.parent, b.fork, b.codes, b.position, Number(b.isAssisted), b.name, b.lastUsed]),
      restarts: restarts.map((each) => [each.branchId, each.position]),
      undoneRestarts: undoneRestarts.map((each) => [each.branchId, each.position]),
    });
    if (!write(text)) return;
    this.#text = text;
    this.#markSaved();
  }

  #markSaved() {
    this.#savedRevision = this.history.revision;
    this.#savedBranches = this.history.branches.all;
  }
}

/** @type {(value: unknown) => any[]} */
const listed = (value) => (Array.isArray(value) ? value.filter(Boolean) : []);
/** @type {(value: unknown) => number} */
const count = (value) => Math.max(0, Math.floor(Number(value)) || 0);
/** @type {(value: unknown) => string} */
const packed = (value) => (typeof value === "string" ? value.split(/[^0-9a-f]/, 1)[0] : "");

/** Returns as much of a stored game as makes sense. @param {Level} level @param {string | null} text @returns {Stored} */
function parse(level, text) {
  let saved;
  try {
    saved = JSON.parse(text ?? "{}") ?? {};
  } catch {
    saved = {};
  }
  if (typeof saved.line === "string") return parseReleased(level, saved);
  const ids = new Set(/** @type {unknown[]} */ ([null])), all = [];
  for (const [id, parent, fork, codes, position, isAssisted, name, lastUsed] of listed(saved.branches).filter(Array.isArray)) {
    if (!Number.isInteger(id) || ids.has(id) || !ids.has(parent)) continue;
    ids.add(id);
    all.push({
      id, parent, fork: count(fork), codes: packed(codes), position: count(position),
      isAssisted: Boolean(isAssisted), name: String(name ?? ""), lastUsed: count(lastUsed),
    });
  }
  /** @param {unknown} rows */
  const restartsIn = (rows) => listed(rows).filter((row) => ids.has(row[0])).map((row) => ({ branchId: row[0], position: count(row[1]) }));
  const branches = new Branches(all);
  branches.restarts = restartsIn(saved.restarts);
  branches.undoneRestarts = restartsIn(saved.undoneRestarts).filter(({ branchId }) => branchId !== null);
  const { origin, saves, position, isAssisted } = saved;
  const codes = branches.line(saved.parent).slice(0, count(saved.fork)) + packed(saved.codes);
  return { origin: count(origin), saves: count(saves), codes, position: count(position), isAssisted: Boolean(isAssisted), branches };
}

/**
 * Version 0.2.0 stored letters, and each restart with its whole line.
 * @param {Level} level @param {{line: string, moves: unknown, restarts: unknown}} saved @returns {Stored}
 */
function parseReleased(level, { line, moves, restarts }) {
  const codes = encode(level, line), branches = new Branches();
  for (const restart of listed(restarts)) {
    const left = encode(level, String(restart.line));
    branches.restarts.push({ branchId: codes.startsWith(left) ? null : branches.add(left, false), position: count(restart.moves) });
  }
  return { origin: 0, saves: 0, codes, position: count(moves), isAssisted: false, branches };
}

/** Returns a branch, or with null the present line. @param {Lines} lines @param {number | null} id @returns {WholeLine} */
function wholeLine({ codes, position, isAssisted, branches }, id) {
  return id === null ? { codes, position, isAssisted, name: "" } : { ...branches.byId(id), codes: branches.line(id) };
}

/** @param {Lines} lines */
const branchesOf = (lines) => [...lines.branches.all].sort((a, b) => a.lastUsed - b.lastUsed).map(({ id }) => wholeLine(lines, id));
/** Ids differ from tab to tab, so a line is known by what it holds. @param {WholeLine} line */
const keyOf = ({ codes, isAssisted, name, position }) => [codes, isAssisted, name && position, name].join();
/** @param {WholeLine} line @param {WholeLine} start */
const beginsWith = (line, start) => line.isAssisted === start.isAssisted && line.codes.startsWith(start.codes);

/**
 * Makes in our branches the changes that lead from `common` to `theirs`. A branch that we have used since stays.
 * @param {Lines} ours @param {Lines} theirs @param {Lines} common @param {readonly Branch[]} unused
 */
function merge(ours, theirs, common, unused) {
  const { branches } = ours, theirBranches = branchesOf(theirs), theirLine = wholeLine(theirs, null);
  const ourLine = wholeLine(ours, null), commonLine = wholeLine(common, null), known = new Set(branchesOf(common).map(keyOf));
  // They have made a branch of the line that we saved, which needs none while we are on it.
  if (beginsWith(ourLine, commonLine)) known.add(keyOf(commonLine));
  const added = theirBranches.filter((line) => !known.has(keyOf(line)));
  known.add(keyOf(commonLine));
  if (theirLine.codes && !known.has(keyOf(theirLine)) && !beginsWith(ourLine, theirLine)) added.push(theirLine);

  const remaining = new Set([...theirBranches, theirLine].map(keyOf));
  for (const { id } of unused.filter((branch) => branches.all.includes(branch))) {
    const line = wholeLine(ours, id), hasGrown = !line.name && added.some((each) => beginsWith(each, line));
    if (known.has(keyOf(line)) && !remaining.has(keyOf(line)) && !hasGrown) branches.remove(id);
  }
  for (const line of added) branches.adopt(line);

  const knownRestarts = new Set([ours, common].flatMap(restartedLines).map(keyOf));
  branches.restarts.unshift(...restartedLines(theirs).filter((line) => !knownRestarts.has(keyOf(line))).flatMap((line) => {
    const branchId = beginsWith(ourLine, line) ? null : branches.holdersOf(line)[0]?.id;
    return branchId === undefined ? [] : [{ branchId, position: line.codes.length }];
  }));
}

/** Returns the moves that were made before each restart. @param {Lines} lines */
function restartedLines(lines) {
  return lines.branches.restarts.map(({ branchId, position }) => {
    const line = wholeLine(lines, branchId);
    return { ...line, name: "", codes: line.codes.slice(0, position) };
  });
}
