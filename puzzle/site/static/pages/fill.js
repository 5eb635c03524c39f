// Fills a blank page that the service worker has sent in place of the server's. It runs before the other scripts.

import { counted, element } from "../play/dom.js";

/** @param {string} selector */
const first = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} name */
const packAddress = (name) => `/packs/${encodeURIComponent(name)}`;
/** @param {string} id @param {string} pack */
const levelAddress = (id, pack) => `/levels/${id}?${new URLSearchParams({ pack })}`;
/** @param {string} title */
const levelName = (title) => (/^\d+$/.test(title) ? `Level ${title}` : title);
/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
/** @param {string} author */
const by = (author) => (author ? [" by ", make("bdi", {}, author)] : []);

/** @param {string} title */
function setTitle(title) {
  first("h1").textContent = title;
  document.title = `${title} ${document.title}`;
}

/** @param {{name: string, title: string}[]} packs */
function listPacks(packs) {
  const links = packs.map(({ name, title }) => make("a", { className: "button", href: packAddress(name) }, title));
  element("kept-packs").replaceChildren(...(links.length ? links : ["None yet."]));
}

/** @param {any} pack */
function fillPack({ name, title, author, total, levels }) {
  setTitle(title);
  first("h1 + p").replaceChildren(counted(total, "level"), ...by(author));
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
  setTitle(levelName(level.title));
  const link = make("a", { href: packAddress(pack.name) }, pack.title), author = level.author || pack.author;
  first("h1 + p").replaceChildren(`Level ${number} of `, link, author ? "," : "", ...by(author));
  Object.assign(first("[data-pack]").dataset, { pack: pack.name, packTitle: pack.title, number, id: level.id });
  element("all-levels").setAttribute("href", packAddress(pack.name));
  for (const [id, levelId] of Object.entries({ previous, next })) {
    if (levelId) element(id).setAttribute("href", levelAddress(levelId, pack.name));
    else element(id).remove();
  }
  if (next) element("go-on").setAttribute("href", levelAddress(next, pack.name));
  else {
    const [href, textContent] = number === pack.total ? pack.after : [packAddress(pack.name), "Back to the pack"];
    Object.assign(element("go-on"), { href, textContent });
  }
  element("board").dataset.level = JSON.stringify({ ...pack.looks[level.look], ...level });
  element("tip").textContent = level.tip;
  if (level.par) element("par").textContent = level.par;
  else element("par").closest("label")?.remove();
  element("tile-rules").hidden = !level.tiles.length;
  element("board-text").textContent = level.rows.join("\n");
}

/** @type {Record<string, (data: any) => void>} */
const FILLERS = { home: listPacks, other: listPacks, pack: fillPack, level: fillLevel };
FILLERS[String(document.body.dataset.offline)](JSON.parse(String(element("offline-data").textContent)));
