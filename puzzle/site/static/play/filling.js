// Fills a blank play area with a level of a pack, as site/playable.py gives them. It must come before open-level.js.

import { make } from "./dialogs.js";
import { element } from "./dom.js";

/** @param {string} title */
export const levelName = (title) => (/^\d+$/.test(title) ? `Level ${title}` : title);
/** @param {string} author */
export const by = (author) => (author ? [" by ", make("bdi", {}, author)] : []);

/** @param {string} title @param {(Node | string)[]} line What stands under it. */
export function setTitle(title, ...line) {
  document.querySelector("h1")?.replaceChildren(title);
  document.querySelector("h1 + p")?.replaceChildren(...line);
  document.title = `${title} · ${document.title.replace(/^· /, "")}`;
}

/**
 * @param {any} pack @param {any} level @param {number} number
 * @param {{all: string, previous: string | null, next: string | null}} addresses
 */
export function fillPlayArea(pack, level, number, { all, previous, next }) {
  const author = level.author || pack.author;
  setTitle(levelName(level.title), `Level ${number} of `, make("a", { href: all }, pack.title), author ? "," : "", ...by(author));
  for (const [id, address] of Object.entries({ "all-levels": all, previous, next, "go-on": next ?? all })) {
    if (address) element(id).setAttribute("href", address);
    else element(id).remove();
  }
  element("board").dataset.level = JSON.stringify({ ...pack.looks[level.look], ...level });
  element("tip").textContent = level.tip;
  if (level.par) element("par").textContent = level.par;
  else element("par").closest("label")?.remove();
  element("tile-rules").hidden = !level.tiles.length;
}
