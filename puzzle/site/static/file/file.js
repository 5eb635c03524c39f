// A pack as one file: the game, the wins that this browser keeps of it, and the list of its levels.

import { number, pack } from "./pack.js"; // first, since it fills the page
import "../play/copying.js";
import { answers, button, make, openDialog } from "../play/dialogs.js";
import { element, field } from "../play/dom.js";
import { levelName } from "../play/filling.js";
import { medalBadge, medalFor } from "../play/medal.js";
import { board, game, level, savedGame, showKeptLines } from "../play/open-level.js";
import "../play/play.js";
import { keepSolutions } from "../play/rejoin.js";
import { save, showIfUnsaved } from "../play/saving.js";
import * as storage from "../play/storage.js";
import { onWin } from "../play/win.js";

/** @param {string} levelId @returns {import("../play/win.js").ShownWin[]} */
const winsOf = (levelId) => storage.read(`file-wins:${levelId}`) ?? [];
/** @param {string} levelId */
const bestOf = (levelId) => Math.min(...winsOf(levelId).map(({ moves }) => moves));

function showWins() {
  field("best").value = bestOf(level.id) < Infinity ? String(bestOf(level.id)) : "–";
  keepSolutions(winsOf(level.id));
}

/** @param {Event} event */
function listLevels(event) {
  event.preventDefault();
  const links = pack.levels.map((/** @type {any} */ { id, title, medals }, /** @type {number} */ index) => {
    const best = bestOf(id), medal = medalFor(best, medals), name = levelName(title);
    const mark = best < Infinity ? make("span", { className: "solved" }, medal ? medalBadge(medal) : "Solved") : "";
    const words = make("strong", { dir: "auto" }, name === title ? `${index + 1}. ${title}` : name);
    return make("a", { className: "card plain", href: `#${index + 1}`, onclick: () => close() }, words, mark);
  });
  const solved = pack.levels.filter((/** @type {{id: string}} */ { id }) => winsOf(id).length).length;
  const note = make("p", {}, `${solved.toLocaleString("en")} of ${links.length.toLocaleString("en")} solved.`);
  const close = openDialog(pack.title, [note, make("div", { className: "levels" }, ...links), answers(button("Close", () => close()))], "all-levels");
  links[number - 1].focus();
}

onWin((win) => {
  storage.write(`file-wins:${level.id}`, [...winsOf(level.id).filter(({ letters }) => letters !== win.letters), win]);
  showWins();
  showIfUnsaved();
});
for (const link of document.querySelectorAll('a[href="#"]')) link.addEventListener("click", listLevels);
if (number === pack.levels.length) element("go-on").textContent = "All levels";
addEventListener("beforeunload", (event) => {
  save();
  if (!storage.keepsAll() && game.moves && !game.solved) event.preventDefault();
});
// Every change of level is a reload, so a solved level always opens at its start.
if (game.solved) {
  savedGame.rewind();
  board.jump();
  showKeptLines();
}
showWins();
