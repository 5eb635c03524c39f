// Puts each <time> in the visitor's zone.
// Counts down in each element with `data-until`, by the server's clock, and catches up with the server when that runs out.

import { announce, isOldCopy, onChange, refresh } from "./page.js";

const MINUTE_MS = 60_000, TICK_MS = 1000;
// An old copy of a page does not know when it was served, so there the device's clock serves until the server is heard.
let lastHeard = isOldCopy ? document.body.dataset.now : "", aheadMs = 0;
/** The times that have run out. @type {Set<string>} */
const past = new Set();

export function serverNow() {
  const { now } = document.body.dataset;
  if (now && now !== lastHeard) [lastHeard, aheadMs] = [now, Date.parse(now) - Date.now()];
  return Date.now() + aheadMs;
}

/** @param {number} ms @param {boolean} isStart */
function wordsFor(ms, isStart) {
  const all = Math.ceil(ms / MINUTE_MS), days = Math.floor(all / 1440), hours = Math.floor(all / 60) % 24, minutes = all % 60;
  if (ms <= 0) return isStart ? "now" : "time is up";
  const time = days ? `${days} d ${hours} h` : hours ? `${hours} h ${minutes} min` : `${minutes} min`;
  return isStart ? `in ${time}` : `${time} left`;
}

function tick() {
  for (const part of document.querySelectorAll("[data-until]")) {
    const until = String(part.getAttribute("data-until")), ms = Date.parse(until) - serverNow();
    const words = wordsFor(ms, part.hasAttribute("data-is-start"));
    if (part.textContent !== words) part.textContent = words;
    if (ms > 0) past.delete(until);
    else if (!past.has(until)) {
      past.add(until);
      announce();
      refresh();
    }
  }
}

function showLocalTimes() {
  const format = new Intl.DateTimeFormat(undefined, {
    weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short",
  });
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}

serverNow();
onChange(showLocalTimes);
onChange(tick);
setInterval(tick, TICK_MS);
