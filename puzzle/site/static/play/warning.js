// Marks the boxes that are stuck, and says so.

import { lastPush } from "../core/packed-moves.js";
import { StuckBoxes } from "../core/stuck.js";
import { board, game, level, onPlay, played, say } from "./open-level.js";

const stuckBoxes = new StuckBoxes(level);
/** @type {string | undefined} */
let checkedLine;
let warning = "";

/** @param {import("../core/game.js").Game} other */
export const isStuck = (other) => stuckBoxes.in(other).cells.length > 0;

/** The line as far as its latest push, which settles where the boxes are. */
export const pushedLine = () => (game.pushes ? played.codes.slice(0, lastPush(played.codes, game.moves) + 1) : "");

onPlay(({ message }) => {
  const isOwnMessage = message === warning;
  if (checkedLine !== pushedLine()) {
    checkedLine = pushedLine();
    const { cells, areFrozen } = stuckBoxes.in(game);
    const cause = areFrozen ? "cannot get free" : "can never reach a goal";
    board.mark("stuck", cells);
    warning = cells.length ? `Stuck: the marked ${cells.length > 1 ? "boxes" : "box"} ${cause}.${game.pushes ? " Undo to go on." : ""}` : "";
  }
  if (message ? isOwnMessage : warning) say(warning, warning && "warning");
});
