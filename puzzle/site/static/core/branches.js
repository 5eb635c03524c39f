// The lines that were tried on a level, as in history/branches.py.
// Each is stored as its parent, where it forks, and its own moves.

import { commonLength } from "./packed-moves.js";

/**
 * One line that left the stacks. `codes` holds its packed moves from `fork` on, and `position` is the move at which
 * to reopen it. A parent has a lower id than its children. A change makes a new object.
 * @typedef {Readonly<{id: number, parent: number | null, fork: number, codes: string, position: number,
 *   isAssisted: boolean, name: string, lastUsed: number}>} Branch
 */
/**
 * Where the player stood before a restart. `branchId` is null while that is on the present line.
 * @typedef {{branchId: number | null, position: number}} Restart
 */
/** @typedef {{codes: string, isAssisted: boolean, name: string, position: number}} WholeLine */

/** @param {Branch} branch */
export const lengthOf = (branch) => branch.fork + branch.codes.length;

export class Branches {
  /** Oldest first. Each goes when its branch does. @type {Restart[]} */
  restarts = [];
  /** The branch that followed each, and the move from which redo returns to it. @type {Restart[]} */
  undoneRestarts = [];
  /** A change makes a new list. @type {readonly Branch[]} */
  all;

  /** @param {readonly Branch[]} branches In the order of their ids. */
  constructor(branches = []) { this.all = branches; }

  /** @param {number | null} id */
  byId(id) { return /** @type {Branch} */ (this.all.find((branch) => branch.id === id)); }

  /** Returns all of a branch's moves, from the start of the level. @param {number | null} id */
  line(id) {
    let line = "", end = Infinity;
    for (let branch = this.byId(id); branch; branch = this.byId(branch.parent)) {
      line = branch.codes.slice(0, Math.max(0, end - branch.fork)) + line;
      end = Math.min(end, branch.fork);
    }
    return line;
  }

  /**
   * Keeps a line, and returns the id of the branch that holds it. An unnamed line is never held twice.
   * @param {string} codes @param {boolean} isAssisted @param {number} [wantedPosition]
   */
  add(codes, isAssisted, name = "", wantedPosition) {
    const shared = this.sharedLengths(codes), position = wantedPosition ?? codes.length, lastUsed = this.#now;
    for (const branch of this.all.filter((each) => each.isAssisted === isAssisted)) {
      const holdsIt = shared[branch.id] === codes.length, hasName = name === branch.name;
      if (holdsIt && (!name || (hasName && codes.length === lengthOf(branch)))) {
        return this.#change(branch.id, { lastUsed, position: (hasName ? wantedPosition : null) ?? branch.position });
      }
      if (!branch.name && shared[branch.id] === lengthOf(branch)) {
        return this.#change(branch.id, { codes: codes.slice(branch.fork), position, name, lastUsed });
      }
    }
    return this.#attach({ codes, isAssisted, name, position }, lastUsed);
  }

  /** Keeps a line from another tab. Unlike `add`, it moves no branch that is here. @param {WholeLine} line */
  adopt(line) {
    const { codes, isAssisted, name, position } = line, holders = this.holdersOf(line);
    const same = holders.find((branch) => !name || (branch.name === name && branch.position === position));
    if (same) return same.id;
    return holders.some((branch) => branch.name === name) ? this.#attach(line, 0) : this.add(codes, isAssisted, name, position);
  }

  /** Gives the line a branch of its own unless it has one. It is for a copy that is only shown. @param {WholeLine} line */
  addForDisplay(line) {
    const { codes, position } = line;
    const same = this.holdersOf(line).find((each) => lengthOf(each) === codes.length && (!each.name || each.position === position));
    return same ? this.#change(same.id, { position }) : this.#attach(line, 0);
  }

  /** Returns the branches that begin with all of the line. @param {WholeLine} line */
  holdersOf({ codes, isAssisted }) {
    const shared = this.sharedLengths(codes);
    return this.all.filter((branch) => shared[branch.id] === codes.length && branch.isAssisted === isAssisted);
  }

  /** Renames a branch and marks it used. @param {number} id @param {string} name */
  rename(id, name) { this.#change(id, { name, lastUsed: this.#now }); }

  /** Removes a branch. Its children take over the moves that they shared with it. @param {number} id */
  remove(id) {
    const orphans = new Map(this.all.filter(({ parent }) => parent === id).map((each) => [each.id, this.line(each.id)]));
    this.all = this.all.filter((branch) => branch.id !== id);
    this.restarts = this.restarts.filter(({ branchId }) => branchId !== id);
    if (this.undoneRestarts.some(({ branchId }) => branchId === id)) this.undoneRestarts = [];
    for (const [orphanId, line] of orphans) {
      this.#change(orphanId, new Branches(this.all.filter((elder) => elder.id < orphanId)).placeFor(line));
    }
  }

  /** Returns, by each branch's id, how many moves it has in common with the line. @param {string} line */
  sharedLengths(line) {
    /** @type {Record<number, number>} */
    const shared = {};
    for (const { id, parent, fork, codes } of this.all) {
      const withParent = parent === null ? 0 : shared[parent];
      shared[id] = withParent >= fork ? fork + commonLength(codes, line.slice(fork)) : withParent;
    }
    return shared;
  }

  get #now() { return Math.max(0, ...this.all.map((branch) => branch.lastUsed)) + 1; }

  /** @param {number} id @param {Partial<Branch>} changes */
  #change(id, changes) {
    this.all = this.all.map((branch) => (branch.id === id ? { ...branch, ...changes } : branch));
    return id;
  }

  /** @param {WholeLine} line @param {number} lastUsed */
  #attach({ codes, position, isAssisted, name }, lastUsed) {
    const id = (this.all.at(-1)?.id ?? 0) + 1;
    this.all = [...this.all, { id, ...this.placeFor(codes), position, isAssisted, name, lastUsed }];
    return id;
  }

  /** Forks the line off the eldest of the branches that share the most with it. @param {string} line */
  placeFor(line) {
    const shared = this.sharedLengths(line), fork = Math.max(0, ...Object.values(shared));
    const parent = this.all.find(({ id }) => fork && shared[id] === fork)?.id ?? null;
    return { parent, fork, codes: line.slice(fork) };
  }
}
