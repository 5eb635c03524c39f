// The offer to rejoin a kept line, and the question before one that would make the player's own line assisted.

import { decode, nextPush } from "../core/packed-moves.js";
import { ask } from "./dialogs.js";
import { counted } from "./dom.js";
import { board, game, onPlay, played, say, showKeptLines } from "./open-level.js";

/** @typedef {import("../core/rejoining.js").Rest} Rest */

const COST = "It makes yours assisted, so a win earns no medal and is not ranked. Your own line is kept.";
let keptWins = "[]", offer = "";

/** Makes these the player's solutions, as lines to rejoin. @param {{letters: string, isAssisted?: boolean}[]} wins */
export function keepSolutions(wins) {
  const listed = JSON.stringify(wins, ["letters", "isAssisted"]);
  if (listed === keptWins) return;
  keptWins = listed;
  played.keptLines.keepSolutions(wins);
  showKeptLines();
}

/** @param {Rest} rest */
const totalWith = (rest) => played.codes.length + rest.codes.length;

/** Returns the rest to show. Starting afresh spoils nothing: there is none before a push, nor unless it beats the best. */
export function shownRest() {
  if (!played.isAfresh) return played.rest;
  const rest = game.pushes ? played.rest : null, best = played.keptLines.solutions.find((line) => !line.isAssisted);
  return rest && (!best || (rest.line.wins && totalWith(rest) < best.codes.length)) ? rest : null;
}

/** Says what the line would come to: "your best, 12 moves shorter: a win in 831". @param {Rest} rest */
function outcome(rest) {
  const { name, wins, codes, isAssisted } = rest.line, saved = codes.length - totalWith(rest);
  const change = saved ? `${counted(Math.abs(saved), "move")} ${saved > 0 ? "shorter" : "longer"}` : "just as long";
  const text = wins
    ? `${name}, ${change}: a win in ${totalWith(rest).toLocaleString("en")}`
    : `${name}, which goes on for ${counted(rest.codes.length, "move")} and is unfinished`;
  return isAssisted ? `${text} (assisted)` : text;
}

/** Calls `go`, which may rejoin. Where that has a cost, the player first chooses which line, if any. @param {() => void} go */
export function askBeforeRejoining(go) {
  const rest = played.goesOnAssisted ? null : played.findRest();
  if (!rest?.line.isAssisted) return go();
  if (document.querySelector("dialog[open]")) return; // a drag along the timeline asks once
  /** @param {string} kind @param {Rest} chosen @returns {[string, () => void]} */
  const choice = (kind, chosen) => [
    chosen.line.wins
      ? `${kind}: a win in ${counted(totalWith(chosen), "move")}`
      : `${kind}: goes on for ${counted(chosen.codes.length, "move")}, unfinished`,
    () => {
      played.rejoin(chosen);
      go();
    },
  ];
  const own = played.findRest(true), assisted = choice("Assisted", rest), title = "Rejoin an assisted line?";
  if (own) ask(title, `${COST} You can follow a line of your own instead.`, [choice("Your own", own), assisted]);
  else ask(title, COST, [assisted]);
}

onPlay(({ message }) => {
  const rest = game.redoStack.length || played.canRedoRestart ? null : shownRest();
  const walk = rest ? decode(game.player, rest.codes.slice(0, nextPush(rest.codes))) : [];
  board.mark("route", walk.map(([x, y, dx, dy]) => [x + dx, y + dy]));
  if (message && message !== offer) return;
  offer = rest ? `Redo rejoins ${outcome(rest)}.` : "";
  if (offer || message) say(offer);
});
