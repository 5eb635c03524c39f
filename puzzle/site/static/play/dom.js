// Short words for writing on a page.

/** Returns an element that the page's template has. @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** The same for an input, an output or any other that has a value. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));
/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** Returns the level as site/playable.py gives it. */
export const levelOfPage = () => JSON.parse(String(element("board").dataset.level));
/** Returns how the page was come to: "navigate", "reload" or "back_forward". */
export const navigationType = () => /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type;
