// The tip on the status line, in the words of the device in hand.

const touchScreen = matchMedia("(hover: none)");
// As the tutorial has it.
const BY_KEYS = "Walk with the arrow keys";

/**
 * Returns the level's own tip. A level with none says how to play, until the first move.
 * @param {string} ownTip @param {import("../core/game.js").Game} game @param {import("./camera.js").Camera} camera
 */
export function tipFor(ownTip, game, camera) {
  const isTouch = touchScreen.matches, walk = isTouch ? "Swipe to walk" : BY_KEYS;
  if (ownTip || game.moves) return ownTip.replace(BY_KEYS, walk);
  if (camera.isZoomedIn) return isTouch ? "Two fingers zoom and move this large board." : "Press 0 to see all of this large board, and + to zoom in.";
  return `${walk}, or drag a box to where it should go.`;
}
