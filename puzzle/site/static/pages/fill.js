// Fills a blank page that the service worker has sent in place of the server's. It runs before the other scripts.

import { make } from "../play/dialogs.js";
import { counted, element } from "../play/dom.js";
import { by, fillPlayArea, levelName, setTitle } from "../play/filling.js";

/** @param {string} selector */
const first = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} name */
const packAddress = (name) => `/packs/${encodeURIComponent(name)}`;
/** @param {string} id @param {string} pack */
const levelAddress = (id, pack) => `/levels/${id}?${new URLSearchParams({ pack })}`;

/** @param {{name: string, title: string}[]} packs */
function listPacks(packs) {
  const links = packs.map(({ name, title }) => make("a", { className: "button", href: packAddress(name) }, title));
  element("kept-packs").replaceChildren(...(links.length ? links : ["None yet."]));
}

/** @param {any} pack */
function fillPack({ name, title, author, total, levels }) {
  setTitle(title, counted(total, "level"), ...by(author));
  first(".levels").dataset.pack = name;
  first(".progress").dataset.total = total;
  first(".progress script").textContent = JSON.stringify(levels.map((/** @type {any} */ { id, medals }) => [id, medals, null]));
  for (const [index, level] of levels.entries()) {
    const words = /^\d+$/.test(level.title) ? levelName(level.title) : `${index + 1}. ${level.title}`;
    const mark = make("span", { className: "solved", hidden: true }, "Solved");
    const card = make("a", { className: "card plain", href: levelAddress(level.id, name) }, make("strong", {}, words), mark);
    card.dataset.levelId = level.id;
    first(".levels").append(card);
  }
}

/** @param {any} data */
function fillLevel({ pack, level, number, previous, next }) {
  const addresses = { all: packAddress(pack.name), previous: previous && levelAddress(previous, pack.name), next: next && levelAddress(next, pack.name) };
  fillPlayArea(pack, level, number, addresses);
  Object.assign(first("[data-pack]").dataset, { pack: pack.name, packTitle: pack.title, number, id: level.id });
  if (!next) {
    const [href, textContent] = number === pack.total ? pack.after : [packAddress(pack.name), "Back to the pack"];
    Object.assign(element("go-on"), { href, textContent });
  }
  element("board-text").textContent = level.rows.join("\n");
}

/** @type {Record<string, (data: any) => void>} */
const FILLERS = { home: listPacks, other: listPacks, pack: fillPack, level: fillLevel };
FILLERS[String(document.body.dataset.offline)](JSON.parse(String(element("offline-data").textContent)));
