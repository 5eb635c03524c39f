// Where the branches meet the present line, as in history/marks.py.

import { lengthOf } from "./branches.js";

/**
 * A move of the present line at which a branch forks off, or else at which it is a bookmark.
 * @typedef {{position: number, branch: import("./branches.js").Branch, isFork: boolean}} Mark
 */

/** Returns the marks, with that of the latest used branch last. @param {import("./history.js").History} history */
export function marksOf({ branches, codes, isAssisted }) {
  /** @type {Mark[]} */
  const marks = [];
  const shared = branches.sharedLengths(codes);
  for (const branch of [...branches.all].sort((a, b) => a.lastUsed - b.lastUsed)) {
    const common = shared[branch.id];
    if (branch.isAssisted !== isAssisted) {
      marks.push({ position: Math.min(common, branch.position), branch, isFork: true });
      continue;
    }
    if (branch.name && branch.position <= common) marks.push({ position: branch.position, branch, isFork: false });
    if (common < lengthOf(branch)) marks.push({ position: common, branch, isFork: true });
  }
  return marks;
}
