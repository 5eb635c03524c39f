// The level that this page plays. The other scripts change it through `changing`, and hear of it by `onPlay`.

import { SavedGame } from "../core/saved-game.js";
import { Board } from "./board.js";
import { element, levelOfPage, navigationType } from "./dom.js";
import { speak } from "./speech.js";
import * as storage from "./storage.js";
import { tipFor } from "./tips.js";

export const level = levelOfPage();
export const savedGame = new SavedGame(level, storage.readGame(level.id));
export const played = savedGame.history;
export const { game } = played;
// A link opens a solved level at its start. A reload, or another page of its rankings, keeps the win.
const isOpenedByLink = navigationType() === "navigate" && !/[?&]page=/.test(location.search);
if (game.solved && isOpenedByLink) savedGame.rewind();
export const board = new Board(/** @type {HTMLCanvasElement} */ (element("board")), level, game);
/** What keys and buttons can do, by the names in input.js. Each script adds its own. @type {import("./input.js").Actions} */
export const actions = {};
/** @typedef {(change: {isByMove: boolean, message: string}) => unknown} Listener */
/** @type {Listener[]} */
const listeners = [];
const ownTip = element("tip").textContent;
let message = "", messageTone = "";

/**
 * Calls the listener now, and after each change. It is given whether a move made the change, and what was said of it.
 * @param {Listener} listener
 */
export function onPlay(listener) {
  listeners.push(listener);
  listener({ isByMove: false, message });
}

/**
 * Puts a message on the status line in place of the level's tip, until the next change or message.
 * The tone is "", "warning" or "help".
 * @param {string} text
 */
export function say(text, tone = "") {
  [message, messageTone] = [text, tone];
  speak("note", text);
  // Only the last word of a change is shown.
  queueMicrotask(() => {
    const line = element("tip"), words = message || tipFor(ownTip, played, level.tiles, board.camera);
    if (line.textContent !== words) line.textContent = words;
    line.parentElement?.setAttribute("data-tone", messageTone);
  });
}

// Brings the page up to date with a change to the kept lines that was not made here.
export function showKeptLines() {
  for (const listener of listeners) listener({ isByMove: false, message });
}

/**
 * Returns an action that changes the game, and then brings the page up to date.
 * @template {unknown[]} Values @param {(...values: Values) => unknown} change @returns {(...values: Values) => void}
 */
export function changing(change, { slides = true } = {}) {
  return (...values) => {
    say("");
    change(...values);
    if (slides) board.catchUp();
    else board.jump();
    for (const listener of listeners) listener({ isByMove: true, message });
  };
}

say("");
