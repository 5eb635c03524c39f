// The visitor's wins. Each is kept, and sent to the server once there is a name and the server answers.

import { post } from "./forms.js";
import * as storage from "./storage.js";

const PREFIX = "wins:";
const RETRY_MS = 10_000;
let sending = Promise.resolve(), retry;

// Each is { letters, moves, pushes, isSent }.
export function winsOf(levelId) {
  const wins = storage.read(PREFIX + levelId);
  return Array.isArray(wins) ? wins.filter((win) => typeof win?.letters === "string") : [];
}

export function addWin(levelId, win) {
  const wins = winsOf(levelId);
  if (!wins.some(({ letters }) => letters === win.letters)) storage.write(PREFIX + levelId, [...wins, win]);
}

// Each answer is announced as a "win-answered" event on the document.
export function sendWaiting() {
  clearTimeout(retry);
  sending = sending.then(sendAll);
  return sending;
}

async function sendAll() {
  if (!document.body.dataset.name) return;
  const levelIds = storage.keys().filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  for (const levelId of levelIds) {
    for (const { letters } of winsOf(levelId).filter((win) => !win.isSent)) {
      const answer = await post(`/levels/${levelId}`, { solution: letters });
      if (answer.ok || answer.status === 422) {
        const marked = winsOf(levelId).map((win) => (win.letters === letters ? { ...win, isSent: true } : win));
        storage.write(PREFIX + levelId, marked);
      }
      document.dispatchEvent(new CustomEvent("win-answered", { detail: { levelId, letters, answer } }));
      if (answer.isTemporary) retry = setTimeout(sendWaiting, Math.max(RETRY_MS, answer.waitMs));
      // A level that has gone may come back, so its wins wait for the next page.
      if (!answer.ok && ![404, 422].includes(answer.status)) return;
    }
  }
}
