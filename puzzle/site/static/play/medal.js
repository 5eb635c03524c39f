// Medals. The limits come with the level, from the same rule as the desktop game's.

/** @typedef {"Gold" | "Silver" | "Bronze"} Medal */

/** @type {Medal[]} */
export const MEDALS = ["Gold", "Silver", "Bronze"];
// Each has its own number of stars, so that colour is not the only sign.
const STARS = { Gold: "★★★", Silver: "★★", Bronze: "★" };

/**
 * Returns the medal of an unassisted win. A level with no par has no limits, and gives none.
 * @param {number} moves @param {number[] | null} limits The most moves for gold, and for silver.
 */
export function medalFor(moves, limits) {
  return limits ? MEDALS[limits.filter((most) => moves > most).length] : null;
}

/** Returns a medal's stars, followed by its name or by other words. @param {Medal} medal @param {string} words */
export function medalBadge(medal, words = medal) {
  const badge = document.createElement("span"), stars = document.createElement("span");
  badge.className = `medal ${medal.toLowerCase()}`;
  stars.setAttribute("aria-hidden", "true");
  stars.textContent = `${STARS[medal]} `;
  badge.append(stars, words);
  return badge;
}
