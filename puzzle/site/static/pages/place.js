// A level's page: notes where the home page's Continue leads. That is this level, or once it is won what follows it.

import { element } from "../play/dom.js";
import { game, onPlay } from "../play/open-level.js";
import { note } from "./page.js";

const { dataset } = /** @type {HTMLElement} */ (document.querySelector("[data-pack]"));
/** @type {boolean | null} */
let wasSolved = null;

function place() {
  const number = Number(dataset.number), after = element("go-on").getAttribute("href");
  if (!game.solved) {
    const address = `/levels/${dataset.id}?${new URLSearchParams({ pack: String(dataset.pack) })}`;
    return { address, words: `Level ${number} of ${dataset.packTitle}` };
  }
  const isLast = !document.getElementById("next");
  return { address: after, words: `${isLast ? "After the last level" : `Level ${number + 1}`} of ${dataset.packTitle}` };
}

onPlay(() => {
  // A daily level has its own way in, and leaves the place in a pack alone.
  if (game.solved !== wasSolved && !document.getElementById("daily")) note("latest", place());
  wasSolved = game.solved;
});
// Another tab, or the page that Back came from, may have been played since.
addEventListener("pageshow", () => (wasSolved = null));
document.addEventListener("visibilitychange", () => (wasSolved = null));
