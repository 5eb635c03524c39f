// Shows a win: its counts, its medal and its solution string.

import { counted, element } from "./dom.js";
import { medalBadge, medalFor } from "./medal.js";
import { game, level, onPlay, played } from "./open-level.js";

/** @typedef {{letters: string, moves: number, pushes: number, isAssisted: boolean}} ShownWin */

/** @type {ShownWin | null} */
export let shownWin = null;
/** @type {((win: ShownWin) => void)[]} */
const listeners = [];

/** Calls the listener with each win that a move makes. A reloaded one is only shown. @param {(win: ShownWin) => void} listener */
export function onWin(listener) {
  listeners.push(listener);
}

/** @param {number} moves */
function againstPar(moves) {
  if (!level.par) return "";
  const gap = moves - level.par;
  return gap ? `${counted(Math.abs(gap), "move")} ${gap > 0 ? "over" : "under"} par.` : "On par.";
}

/** @param {ShownWin} win */
function showScore({ moves, pushes, isAssisted }) {
  const medal = isAssisted ? null : medalFor(moves, level.medals);
  element("win-title").replaceChildren("Solved! ", medal ? medalBadge(medal) : "");
  const verdict = isAssisted ? "Assisted, so no medal." : againstPar(moves);
  element("score").textContent = `${counted(moves, "move")}, ${counted(pushes, "push", "pushes")}. ${verdict}`;
}

onPlay(({ isByMove }) => {
  const { moves, pushes } = game;
  const win = game.solved ? { letters: played.letters, moves, pushes, isAssisted: played.isAssisted } : null;
  if (win?.letters === shownWin?.letters && win?.isAssisted === shownWin?.isAssisted) return;
  shownWin = win;
  element("win").hidden = element("after-win").hidden = !win;
  Object.assign(element("idea"), { textContent: win ? level.idea : "", hidden: !(win && level.idea) });
  document.body.classList.toggle("is-won", Boolean(win));
  /** @type {HTMLTextAreaElement} */ (element("solution")).value = win ? game.solution() : "";
  if (!win) return;
  showScore(win);
  if (isByMove) for (const listener of listeners) listener(win);
});
