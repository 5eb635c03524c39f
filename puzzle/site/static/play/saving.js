// Keeps the game in the browser's storage, which other tabs share.

import { element } from "./dom.js";
import { board, level, onPlay, played, savedGame, say, showKeptLines } from "./open-level.js";
import * as storage from "./storage.js";

const SAVE_MS = 200;
let saveTimer = 0;

/** Takes in what other tabs have stored, and then stores any change that was made here. */
export function save() {
  clearTimeout(saveTimer);
  saveTimer = 0;
  const { codes, position } = played, isNews = savedGame.takeIn(storage.readGame(level.id));
  if (!savedGame.isSaved) savedGame.save((text) => storage.writeGame(level.id, text));
  showIfUnsaved();
  if (codes !== played.codes || position !== played.position) {
    say("");
    board.jump();
  }
  if (isNews) showKeptLines();
}

export function showIfUnsaved() {
  element("unsaved").hidden = storage.keepsAll();
}

onPlay(({ isByMove }) => {
  if (isByMove) saveTimer ||= setTimeout(save, SAVE_MS);
});
for (const name of ["pagehide", "pageshow", "focus"]) addEventListener(name, save);
document.addEventListener("visibilitychange", save);
// Progress was cleared. Another tab's moves can wait until the player comes back.
addEventListener("storage", ({ newValue }) => newValue === null && save());
// Safari evicts a site's data after seven days without a visit. Others do not, and Firefox would put up a question.
if (navigator.vendor.startsWith("Apple")) storage.askToPersist().then((isKept) => (element("evicts").hidden = isKept));
