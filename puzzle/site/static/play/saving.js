// Keeps the game in the browser's storage.

import { element } from "./dom.js";
import { level, onPlay, played } from "./open-level.js";
import * as storage from "./storage.js";

const SAVE_MS = 200;
let saveTimer = null;

export function save() {
  if (!saveTimer) return;
  clearTimeout(saveTimer);
  saveTimer = null;
  storage.write(`game:${level.id}`, played);
  showIfUnsaved();
}

export function showIfUnsaved() {
  element("unsaved").hidden = storage.keepsAll();
}

onPlay(({ isByMove }) => {
  if (isByMove) saveTimer ??= setTimeout(save, SAVE_MS);
});
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
// Safari evicts a site's data after seven days without a visit. Others do not, and Firefox would put up a question.
if (navigator.vendor.startsWith("Apple")) storage.askToPersist().then((isKept) => (element("evicts").hidden = isKept));
