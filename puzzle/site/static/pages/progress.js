// Shows how far the visitor has come: each pack's count and medals, the marks on its levels, and where to continue.
// It joins the bests that the server has ranked under their name with the wins that this browser keeps.

import { element } from "../play/dom.js";
import { MEDALS, medalBadge, medalFor } from "../play/medal.js";
import * as storage from "../play/storage.js";
import { isOffline, onChange } from "./page.js";
import { keepBests, keptBests, unrankedWins } from "./wins.js";

/** @typedef {{id: string, isSolved: boolean, medal: import("../play/medal.js").Medal | null}} Result */

const OPEN_AHEAD = 3;

/** @param {ParentNode} parent @param {string} selector */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** Returns how each of a pack's levels stands. @param {HTMLElement} part @returns {Result[]} */
function resultsOf(part) {
  /** @type {[id: string, medalLimits: number[] | null, rankedMoves: number | null][]} */
  const levels = JSON.parse(String(all(part, "script")[0].textContent));
  if (!isOffline()) keepBests(levels.map(([id, , moves]) => [id, moves]));
  const kept = isOffline() ? keptBests() : {};
  return levels.map(([id, limits, ranked]) => {
    const wins = unrankedWins(id);
    const best = wins.reduce((least, win) => (win.isAssisted ? least : Math.min(least, win.moves)), ranked ?? kept[id] ?? Infinity);
    return { id, isSolved: best < Infinity || wins.length > 0, medal: best < Infinity ? medalFor(best, limits) : null };
  });
}

/** @param {HTMLElement} part @param {Result[]} results */
function showCounts(part, results) {
  const solved = results.filter(({ isSolved }) => isSolved).length, { length } = results;
  Object.assign(all(part, "progress")[0], { max: length, value: solved });
  const of = length < Number(part.dataset.total) ? "of the first" : "of";
  all(part, ".counts")[0].replaceChildren(`${solved.toLocaleString("en")} ${of} ${length.toLocaleString("en")} solved`);
  showMedals(part, results);
}

/** @param {HTMLElement} part @param {Result[]} results */
function showMedals(part, results) {
  const badges = MEDALS.flatMap((medal) => {
    const count = results.filter((result) => result.medal === medal).length;
    return count ? [" ", medalBadge(medal, `${count} ${medal.toLowerCase()}`)] : [];
  });
  all(part, ".medals")[0].replaceChildren(...badges);
}

/** Opens the map's levels by the rule of `reach` in library/journey.py, and marks its finished chapters. @param {Result[]} results */
function showJourney(results) {
  const cards = all(document, "[data-level-id]");
  let unsolved = 0;
  for (const [index, { id, isSolved }] of results.entries()) {
    const card = cards[index], isOpen = isSolved || unsolved < OPEN_AHEAD;
    if (unsolved < OPEN_AHEAD) unsolved = isSolved ? 0 : unsolved + 1;
    card.classList.toggle("closed", !isOpen);
    card.classList.toggle("next", isOpen && !isSolved);
    if (isOpen) card.setAttribute("href", `/levels/${id}?pack=${element("map").dataset.pack}`);
    else card.removeAttribute("href");
  }
  for (const chapter of all(document, ".chapter")) {
    const indexes = all(chapter, "[data-level-id]").map((card) => cards.indexOf(card)), own = indexes.map((index) => results[index]);
    const next = [...cards.slice(indexes[0]), ...cards].find((card) => card.matches(".next")), [button] = all(chapter, ".button");
    all(chapter, ".complete")[0].hidden = !own.every(({ isSolved }) => isSolved);
    showMedals(chapter, own);
    button.setAttribute("href", next?.getAttribute("href") ?? "/#packs");
    button.textContent = next ? `On to ${next.closest(".chapter")?.querySelector("h2")?.textContent}` : "The journey is done. See the packs";
  }
}

/** @param {Result[]} results */
function markLevels(results) {
  const byId = new Map(results.map((result) => [result.id, result]));
  for (const card of all(document, "[data-level-id]")) {
    const id = String(card.dataset.levelId), result = byId.get(id), [mark] = all(card, ".solved");
    if (result) mark.hidden = !result.isSolved;
    else if (unrankedWins(id).length) mark.hidden = false;
    mark.replaceChildren(result?.medal ? medalBadge(result.medal) : "Solved");
  }
}

/** Returns the first unsolved level of a pack that is begun. @param {HTMLElement} part @param {Result[]} results */
function firstUnsolved({ dataset }, results) {
  const index = results.findIndex(({ isSolved }) => !isSolved);
  if (index < 0 || !results.some(({ isSolved }) => isSolved)) return null;
  const address = `/levels/${results[index].id}?${new URLSearchParams({ pack: String(dataset.pack) })}`;
  return { address, words: `Level ${index + 1} of ${dataset.packTitle}` };
}

/** @param {{address: string, words: string}} place */
function offerToContinue({ address, words }) {
  Object.assign(element("start"), { href: address, textContent: "Continue" });
  element("start-place").textContent = words;
  const [picture] = all(document, ".hero img"), level = /^\/levels\/\w+/.exec(address);
  picture?.parentElement?.setAttribute("href", address);
  if (level) picture?.setAttribute("src", `${level[0]}/thumbnail.png`);
}

onChange(() => {
  const packs = all(document, ".progress").map((part) => ({ part, results: resultsOf(part) }));
  for (const { part, results } of packs) showCounts(part, results);
  if (document.querySelector("[data-level-id]")) markLevels(packs[0]?.results ?? []);
  if (document.getElementById("map")) showJourney(packs[0].results);
  if (!document.getElementById("start")) return;
  // On a device that has not played yet, the name's wins say where to go on.
  const place = storage.read("latest") ?? packs.map(({ part, results }) => firstUnsolved(part, results)).find(Boolean);
  if (place) offerToContinue(place);
});
