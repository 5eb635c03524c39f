// A level's page: the game, the win, and its way to the ranking.

import { Board } from "./board.js";
import { handle } from "./forms.js";
import { BOX } from "./game.js";
import { History, STEPS } from "./history.js";
import { onKeys, onSlide, onSwipeOrTap, repeatWhileHeld } from "./input.js";
import * as storage from "./storage.js";
import { addWin, sendWaiting, winsOf } from "./wins.js";

const SAVE_MS = 200;
const element = (id) => document.getElementById(id);
const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

const level = JSON.parse(element("board").dataset.level);
const played = new History(level, storage.read(`game:${level.id}`));
const { game } = played;
// A link opens a solved level at its start. A reload, or another page of its rankings, keeps the win.
if (game.solved && !location.search && performance.getEntriesByType("navigation")[0]?.type === "navigate") game.seek(0);
const board = new Board(element("board"), level, game);
const tip = element("tip").textContent;
let saveTimer = null, shownWin = null, refusal = "";

function save() {
  if (!saveTimer) return;
  clearTimeout(saveTimer);
  saveTimer = null;
  element("unsaved").hidden = storage.write(`game:${level.id}`, played);
}

// Returns an action that changes the game, and then brings the page up to date.
function changing(change, { slides = true } = {}) {
  return (...values) => {
    refusal = "";
    change(...values);
    if (slides) board.catchUp();
    else board.jump();
    saveTimer ??= setTimeout(save, SAVE_MS);
    show();
  };
}

function explainTiles([dx, dy]) {
  const [x, y] = game.moveFor(dx, dy);
  const cause = (!game.isPlayerAt(x, y) && game.closedTile(x, y, dx, dy)) || game.closedTile(x + dx, y + dy, dx, dy);
  if (cause && !game.solved) refusal = `Blocked: ${cause}.`;
}

function goTo(x, y) {
  if (played.goTo(x, y) || game.solved || !game.has(BOX, x, y)) return;
  const [playerX, playerY] = game.player, isBeside = Math.abs(x - playerX) + Math.abs(y - playerY) === 1;
  refusal = isBeside ? "That box cannot go that way." : "To push a box, stand beside it first.";
}

function show() {
  element("moves").value = game.moves;
  element("pushes").value = game.pushes;
  element("timeline").max = game.length;
  element("timeline").value = game.moves;
  element("position").value = `${game.moves} / ${game.length}`;
  // Not `disabled`, which would take the focus from someone who plays by keyboard.
  element("undo").ariaDisabled = !game.moves && !played.canUndoRestart;
  element("redo").ariaDisabled = !game.redoStack.length && !played.canRedoRestart;
  element("restart").ariaDisabled = !game.moves;
  const usual = played.canUndoRestart ? "Back at the start. Undo returns to where you were." : tip;
  element("tip").textContent = refusal || usual;
  const win = game.solved ? played.letters : null;
  if (win !== shownWin) showWin((shownWin = win));
}

function showWin(letters) {
  element("win").hidden = !letters;
  element("solution").value = letters ? game.solution() : "";
  if (letters) {
    addWin(level.id, { letters, moves: game.moves, pushes: game.pushes, isSent: false });
    const counts = `${counted(game.moves, "move", "moves")}, ${counted(game.pushes, "push", "pushes")}.`;
    element("score").textContent = `${counts} ${againstPar()}`;
    element("win").scrollIntoView({ block: "nearest" });
    showRank();
    sendWaiting();
  }
  const best = Math.min(...winsOf(level.id).map((each) => each.moves));
  if (best < Infinity) element("best").value = Math.min(best, Number(element("best").value) || Infinity);
}

function againstPar() {
  if (!level.par) return "";
  const gap = game.moves - level.par;
  return gap ? `${counted(Math.abs(gap), "move", "moves")} ${gap > 0 ? "over" : "under"} par.` : "On par.";
}

function showRank() {
  const isSent = winsOf(level.id).some((win) => win.letters === shownWin && win.isSent);
  const waiting = document.body.dataset.name ? "Sending it to the ranking…" : "";
  element("rank").textContent = isSent ? element("own-rank")?.textContent ?? "" : waiting;
}

async function refreshRankings() {
  const response = await fetch(`/levels/${level.id}/rankings${location.search}`).catch(() => null);
  if (response?.ok) element("rankings").innerHTML = await response.text();
}

document.addEventListener("win-answered", ({ detail: { levelId, letters, answer } }) => {
  if (answer.ok && levelId === level.id) refreshRankings();
  if (answer.isTemporary) element("rank").textContent = `Your win is kept, and will be sent later: ${answer.detail}.`;
  else if (levelId === level.id && letters === shownWin) {
    element("rank").textContent = answer.ok ? answer.rank : `Not ranked: ${answer.detail}.`;
  }
});

const actions = {
  undo: changing((isHeld) => {
    const takesRestartBack = played.canUndoRestart;
    played.undo(isHeld);
    if (takesRestartBack) board.jump();
  }),
  redo: changing((isHeld) => {
    const restartsAgain = played.canRedoRestart;
    played.redo(isHeld);
    if (restartsAgain) board.jump();
  }),
  undoPush: changing(() => played.passPush(-1)),
  redoPush: changing(() => played.passPush(1)),
  restart: changing(() => played.restart(), { slides: false }),
  redoAll: changing(() => played.seek(Infinity), { slides: false }),
  previous: (isHeld) => isHeld || element("previous")?.click(),
  next: (isHeld) => isHeld || element("next")?.click(),
  goOn: () => game.solved && element("go-on").click(),
};
for (const letter of Object.keys(STEPS)) {
  actions[letter] = changing(() => {
    if (!played.step(letter)) explainTiles(STEPS[letter]);
    board.facing = STEPS[letter];
  });
}

onKeys(actions);
onSwipeOrTap(element("board"), (letter) => actions[letter](), changing((event) => goTo(...board.cellAt(event))));
onSlide(element("timeline"), changing((moves) => played.seek(moves), { slides: false }));
repeatWhileHeld(element("undo"), actions.undo);
repeatWhileHeld(element("redo"), actions.redo);
element("restart").addEventListener("click", () => actions.restart());
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);

if (element("name-form")) {
  handle(element("name-form"), () => {
    element("go-on").focus();
    showRank();
    sendWaiting();
  });
}
if (element("paste-form")) {
  handle(element("paste-form"), (answer) => {
    element("paste-result").textContent = answer.message;
    refreshRankings();
    sendWaiting();
  });
}
showWin(null);
show();
