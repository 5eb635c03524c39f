// How the visitor stands with the daily levels. The server counts a name's streak, and this browser adds the days
// that were solved here with no name, for as long as those wins are the visitor's.

import { counted } from "../play/dom.js";
import * as storage from "../play/storage.js";
import { note, onChange, visitorName } from "./page.js";
import { serverNow } from "./time-left.js";
import { isSameName, unrankedWins, winsOf } from "./wins.js";

const DAY_MS = 86_400_000;
/** @param {number} ms */
const dateOf = (ms) => new Date(ms).toISOString().slice(0, 10);
export const today = () => dateOf(serverNow());
/** Returns, by level, the day on which it was both open and won with no name. @returns {Record<string, string>} */
const notedDays = () => storage.read("days") ?? {};
const part = () => document.getElementById("streak");

/** @param {string} levelId */
export const noteToday = (levelId) => note("days", { ...notedDays(), [levelId]: today() });

/** Returns how many days in a row are solved, up to today, or to yesterday while today's is unsolved. */
export function streak() {
  const own = Object.entries(notedDays()).filter(([id]) => winsOf(id).some(({ name }) => isSameName(name, visitorName())));
  const solved = new Set(own.map(([, date]) => date));
  const { date = "", days = "0", ownsDate } = part()?.dataset ?? {};
  for (let back = 0; back < Number(days); back++) solved.add(dateOf(Date.parse(date) - (ownsDate ? back : back + 1) * DAY_MS));
  const last = Date.parse(today()) - (solved.has(today()) ? 0 : DAY_MS);
  let length = 0;
  while (solved.has(dateOf(last - length * DAY_MS))) length++;
  return length;
}

onChange(() => {
  const line = part();
  if (!line) return;
  const waiting = unrankedWins(String(line.dataset.id)).filter(({ isAssisted }) => !isAssisted).map(({ moves }) => moves);
  const best = Math.min(Number(line.dataset.moves || Infinity), ...waiting);
  line.textContent = `${best < Infinity ? `Solved in ${counted(best, "move")}.` : "Not solved yet."} Streak: ${counted(streak(), "day")}.`;
});
