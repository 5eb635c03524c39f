// Clearing the progress that this browser keeps. A win that waits to be ranked goes only if the visitor ticks that too.

import { counted, element, field } from "../play/dom.js";
import * as storage from "../play/storage.js";
import { onChange, visitorName } from "./page.js";
import { allWaitingWins, allWins, isSameWin, removeWins } from "./wins.js";

const alsoWaiting = () => field("clear-waiting");
/** The waiting wins that the question counts. @type {ReturnType<typeof allWaitingWins>} */
let asked = [];

function ask() {
  if (!document.getElementById("clear")) return;
  const waiting = allWaitingWins(), name = visitorName();
  if (waiting.length !== asked.length) alsoWaiting().checked = false;
  asked = waiting;
  const unranked = allWins().filter(([, win]) => win.refusal).length;
  element("clear-goes").textContent = [
    `Your moves on ${counted(storage.savedLevelIds().length, "level")}, with all branches and bookmarks.`,
    unranked ? `${counted(unranked, "win")} that cannot be ranked.` : "",
    storage.read("days") ? "The days of a streak that were won with no name." : "",
    "Where Continue leads.",
  ].join(" ");
  element("clear-stays").textContent = [
    name ? "Your name and its ranked wins, so those levels stay solved, with their medals." : "All that the server has ranked.",
    asked.length ? `${counted(asked.length, "win that waits", "wins that wait")} to be ranked, unless you tick the box.` : "",
  ].join(" ");
  element("clear-choice").hidden = !asked.length;
  element("clear-count").textContent = counted(asked.length, "waiting win");
}

function clear() {
  const given = alsoWaiting().checked ? asked : [];
  removeWins((levelId, win) => win.isSent || win.refusal || given.some(([id, each]) => id === levelId && isSameWin(each, win)));
  storage.removeGames();
  storage.remove("latest");
  storage.remove("days");
  location.replace("/");
}

onChange(ask);
addEventListener("storage", ask);
// On the document, since the page's parts may be swapped.
document.addEventListener("click", ({ target }) => {
  const { id } = /** @type {HTMLElement} */ (target);
  if (id === "clear-now") clear();
  if (id === "clear-not") element("clear").removeAttribute("open");
});
