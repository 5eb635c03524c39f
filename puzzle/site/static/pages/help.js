// Hint and Undo to safety, which the server works out. Play goes on meanwhile, and a push or an undo drops the question.

import { walkTo } from "../core/routes.js";
import { ask } from "../play/dialogs.js";
import { actions, board, changing, game, level, onPlay, played, say } from "../play/open-level.js";
import { pushedLine } from "../play/warning.js";
import { request } from "./page.js";

/** @typedef {{status: "solved" | "unsolvable" | "gave up", push: number[] | null}} Hint */
/** @typedef {{last_winnable: number | null, first_lost: number | null}} Safety */

const COST = "With a hint, a win earns no medal and is not ranked. Your own line is kept, and after a restart you play unassisted again.";
const LOOKING = "The solver is looking. You can play on.";
const HINT = "Hint: make the marked push next.";
/** The question that waits for the server, with the moves that it is about. @type {{letters: string, pushes: number} | null} */
let asked = null;
/** @type {{push: number[], line: string, moves: number} | null} */
let hint = null;

/** Asks about the moves made so far. @template Answer @param {string} question @param {(answer: Answer, moves: number) => void} use */
async function askServer(question, use) {
  if (game.solved) return;
  if (asked) return say(LOOKING, "help");
  const own = (asked = { letters: played.letters, pushes: game.pushes });
  say(LOOKING, "help");
  const body = JSON.stringify({ moves: own.letters }), headers = { "content-type": "application/json" };
  const response = await request(`/api/v1/levels/${level.id}/${question}`, { method: "POST", headers, body }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (asked !== own) return;
  asked = null;
  if (response?.ok && answer) changing(use, { slides: false })(answer, own.letters.length);
  else say(`No help: ${answer?.detail ?? "the server cannot be reached"}. You can play on.`, "warning");
}

/** @param {Hint} answer */
function useHint({ status, push }) {
  if (status === "unsolvable") say(`The level cannot be won from here.${game.moves ? " Undo to safety goes back." : ""}`, "warning");
  else if (!push) say("The solver gave up. There may still be a way on.", "warning");
  else if (!canMake(push)) say("You have walked where the hint no longer holds. Ask again.");
  else {
    played.markAssisted({ nextMoveToo: true });
    hint = { push, line: pushedLine(), moves: game.moves };
  }
}

/** Spikes and drawbridges can cut the player off from a push. @param {number[]} push */
const canMake = ([x, y, dx, dy]) => game.isPlayerAt(x - dx, y - dy) || Boolean(walkTo(game, [x - dx, y - dy]));

/** @param {Safety} answer @param {number} moves */
function useSafety({ last_winnable: winnable, first_lost: lost }, moves) {
  if (lost === 0) return say("This level cannot be won even from its start.", "warning");
  if (winnable === moves) return say(game.moves > moves && level.tiles.length ? "It could still be won when you asked." : "The level can still be won from here.", "help");
  const safe = winnable ?? (lost === null ? null : lost - 1);
  if (safe === null) return say("The solver gave up, and cannot tell whether the level is lost.", "warning");
  played.seek(safe);
  if (winnable === null) say(`The level is lost by move ${lost}, and maybe earlier. You are just before it.`, "warning");
  else if (lost === winnable + 1) say(`Back to safety. Move ${lost}, the next to redo, lost the level.`, "help");
  else say(`Back to move ${winnable}, from which it can be won. The solver gave up on later ones.`, "help");
}

function askForHint() {
  const go = () => askServer("hint", useHint);
  if (played.goesOnAssisted || asked || game.solved) go();
  else ask("Take a hint?", level.idea ? `The level's idea is free: ${level.idea} ${COST}` : COST, [["Show the hint", go]]);
}

onPlay(({ message }) => {
  if (asked && (game.pushes !== asked.pushes || !played.letters.startsWith(asked.letters))) asked = null;
  if (hint && !(hint.line === pushedLine() && game.moves >= hint.moves && played.goesOnAssisted)) hint = null;
  if (hint && level.tiles.length && !canMake(hint.push)) hint = null;
  board.mark("hint", hint ? [hint.push] : []);
  if (!message && (asked || hint)) say(asked ? LOOKING : HINT, "help");
});

for (const [id, action] of Object.entries({ hint: askForHint, safety: () => askServer("safety", useSafety) })) {
  // A contest's level has neither button.
  const button = document.getElementById(id);
  button?.addEventListener("click", action);
  if (button) actions[id] = (isHeld = false) => isHeld || action();
}
