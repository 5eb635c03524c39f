// A level's page: playing the game, and keeping it.

import { Board } from "./board.js";
import { BOX } from "./game.js";
import { History, STEPS } from "./history.js";
import { onKeys, onSlide, onSwipeOrTap, repeatWhileHeld } from "./input.js";
import { element, onChange, visitorName } from "./page.js";
import { showWin } from "./ranking.js";
import * as storage from "./storage.js";
import { waitingWins } from "./wins.js";

const SAVE_MS = 200;

const level = JSON.parse(element("board").dataset.level);
const played = new History(level, storage.read(`game:${level.id}`));
const { game } = played;
// A link opens a solved level at its start. A reload, or another page of its rankings, keeps the win.
const isOpenedByLink = performance.getEntriesByType("navigation")[0]?.type === "navigate" && !/[?&]page=/.test(location.search);
if (game.solved && isOpenedByLink) game.seek(0);
const board = new Board(element("board"), level, game);
const tip = element("tip").textContent;
let saveTimer = null, refusal = "";

function save() {
  if (!saveTimer) return;
  clearTimeout(saveTimer);
  saveTimer = null;
  storage.write(`game:${level.id}`, played);
  showIfUnsaved();
}

function showIfUnsaved() {
  element("unsaved").hidden = storage.keepsAll();
}

// Asks before leaving would lose a game in progress, or a win that the server does not have.
function askIfUnsaved(event) {
  save();
  if (!storage.keepsAll() && (!game.solved || waitingWins(visitorName()).length)) event.preventDefault();
}

// Returns an action that changes the game, and then brings the page up to date.
function changing(change, { slides = true } = {}) {
  return (...values) => {
    refusal = "";
    change(...values);
    if (slides) board.catchUp();
    else board.jump();
    saveTimer ??= setTimeout(save, SAVE_MS);
    show({ isByMove: true });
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

function show({ isByMove }) {
  element("moves").value = game.moves;
  element("pushes").value = game.pushes;
  element("timeline").max = game.length;
  element("timeline").value = game.moves;
  element("position").value = `${game.moves} / ${game.length}`;
  element("position").style.width = `${2 * String(game.length).length + 2}ch`; // or a drag would resize the timeline
  // Not `disabled`, which would take the focus from someone who plays by keyboard.
  element("undo").ariaDisabled = !played.canUndo;
  element("redo").ariaDisabled = !played.canRedo;
  element("restart").ariaDisabled = !game.moves;
  const usual = played.canUndoRestart ? "Back at the start. Undo returns to where you were." : tip;
  element("tip").textContent = refusal || usual;
  showWin(game.solved ? played.letters : null, game, isByMove);
}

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
  goOn: (isHeld) => !isHeld && game.solved && element("go-on").click(),
};
for (const letter of Object.keys(STEPS)) {
  actions[letter] = changing(() => {
    if (!played.step(letter)) explainTiles(STEPS[letter]);
    board.facing = STEPS[letter];
  });
}

onKeys(element("board"), actions);
onSwipeOrTap(element("board"), (letter) => actions[letter](), changing((event) => goTo(...board.cellAt(event))));
onSlide(element("timeline"), changing((moves) => played.seek(moves), { slides: false }));
repeatWhileHeld(element("undo"), actions.undo);
repeatWhileHeld(element("redo"), actions.redo);
element("restart").addEventListener("click", () => actions.restart());
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", askIfUnsaved);
onChange(showIfUnsaved);
// Safari evicts a site's data after seven days without a visit. Others do not, and Firefox would put up a question.
if (navigator.vendor.startsWith("Apple")) storage.askToPersist().then((isKept) => (element("evicts").hidden = isKept));
show({ isByMove: false });
