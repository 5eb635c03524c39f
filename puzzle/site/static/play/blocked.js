// Says why something cannot be done, and marks the cell that is the cause.

import { BOX, FLOOR, SPIKES } from "../core/game.js";
import { obstacleTo } from "../core/routes.js";
import { board, game, onPlay, say } from "./open-level.js";

const MARK_MS = 1500;
/** @type {number | undefined} */
let timer;
let lastReason = "";

/** @param {number[]} cell @param {string} reason */
export function refuse(cell, reason) {
  say((lastReason = reason));
  board.mark("blocked", [cell]);
  clearTimeout(timer);
  timer = setTimeout(() => board.mark("blocked"), MARK_MS);
}

/** @param {number[]} cell */
function whatBlocks([x, y]) {
  if (!game.has(FLOOR, x, y)) return "A wall is in the way.";
  if (game.has(BOX, x, y)) return "A box is in the way.";
  return (game.tileAt(x, y) ?? "") in SPIKES ? "Those spikes point the other way." : "That drawbridge is up.";
}

/** Explains a step that was refused. @param {number[]} step */
export function explainStep([dx, dy]) {
  if (game.solved) return;
  const [x, y] = game.moveFor(dx, dy), beyond = [x + dx, y + dy];
  if (!game.isPlayerAt(x, y) && game.closedTile(x, y, dx, dy)) refuse([x, y], "The spikes under that box point the other way.");
  else refuse(beyond, game.has(BOX, x + dx, y + dy) ? "Two boxes in a row are too heavy." : whatBlocks(beyond));
}

/** Explains why no walk leads to a cell of the floor. @param {number[]} cell */
export function explainWalk(cell) {
  const obstacle = obstacleTo(game, cell);
  refuse(obstacle, `There is no way to walk there. ${whatBlocks(obstacle)}`);
}

onPlay(({ message }) => message === lastReason || board.mark("blocked"));
