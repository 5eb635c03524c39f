// A solution's page: the string is put on the redo stack, and redone on a timer.

import { element, field, levelOfPage } from "../play/dom.js";
import { Board } from "../play/board.js";
import { Game } from "../core/game.js";
import { onKeys, onSlide, repeatWhileHeld } from "../play/input.js";
import { allowZooming } from "../play/zooming.js";

const MOST_TICKS_A_SECOND = 50;
const level = levelOfPage();
const game = new Game(level);
game.feed(field("solution").value);
const board = new Board(/** @type {HTMLCanvasElement} */ (element("board")), level, game);
let timer = 0;

/** @param {number} moves */
function seek(moves) {
  const isOneStep = Math.abs(moves - game.moves) === 1;
  game.seek(moves);
  if (isOneStep) board.catchUp();
  else board.jump();
  const onGoals = `${level.goals - game.boxesLeft} / ${level.goals}`;
  field("counts").value = `Move ${game.moves} / ${game.length} · Pushes ${game.pushes} · On goals ${onGoals}`;
  field("slider").value = String(game.moves);
  element("back").ariaDisabled = String(!game.moves);
  element("step").ariaDisabled = String(!game.redoStack.length);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  element("play").textContent = "Play";
}

function play() {
  pause();
  if (game.solved) seek(0);
  const speed = Number(field("speed").value), stride = Math.ceil(speed / MOST_TICKS_A_SECOND);
  timer = setInterval(() => {
    seek(game.moves + stride);
    if (game.solved) pause();
  }, (1000 * stride) / speed);
  element("play").textContent = "Pause";
}

/** @param {number} moves */
function pauseAt(moves) {
  pause();
  seek(moves);
}

const back = () => pauseAt(game.moves - 1), step = () => pauseAt(game.moves + 1);
const playOrPause = () => (timer ? pause() : play());
onKeys(element("board"), {
  l: back, undo: back, r: step, redo: step, restart: () => pauseAt(0), redoAll: () => pauseAt(game.length), playOrPause,
  ...allowZooming(board),
});
onSlide(field("slider"), pauseAt);
repeatWhileHeld(element("back"), back);
repeatWhileHeld(element("step"), step);
element("play").addEventListener("click", playOrPause);
element("speed").addEventListener("change", () => timer && play());
// Only the browser knows the site's address behind a proxy.
const frame = `<iframe src="${location.origin}${location.pathname}/embed" width="480" height="560" title="A replay of Pushback"></iframe>`;
for (const [id, text] of Object.entries({ link: location.href, embed: frame })) document.getElementById(id)?.replaceChildren(text);
seek(0);
