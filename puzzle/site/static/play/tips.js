// The tip on the status line, in the words of the device in hand.

import { SPIKES, SWITCH } from "../core/game.js";

const touchScreen = matchMedia("(hover: none)");
// As the tutorial has it.
const BY_KEYS = "Walk with the arrow keys";

/**
 * Returns the level's own tip. A level with none says how to play, until the first move.
 * @param {string} ownTip @param {import("../core/history.js").History} played @param {string[]} tiles
 * @param {import("./camera.js").Camera} camera
 */
export function tipFor(ownTip, { game, isAssisted }, tiles, camera) {
  if (isAssisted && game.moves) return "This line is assisted, so its win earns no medal. Restart to play unassisted.";
  const isTouch = touchScreen.matches, walk = isTouch ? "Swipe to walk" : BY_KEYS;
  if (ownTip || game.moves) return ownTip.replace(BY_KEYS, walk);
  if (camera.isZoomedIn) return isTouch ? "Two fingers zoom and move this large board." : "Press 0 to see all of this large board, and + to zoom in.";
  if (tiles.includes(SWITCH)) return "A box on a purple switch swings every drawbridge. You are too light to press one.";
  if (tiles.some((tile) => tile in SPIKES)) return "Nothing moves on to spikes against their points. They can be crossed sideways.";
  return `${walk}, or drag a box to where it should go.`;
}
