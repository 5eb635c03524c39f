// The slider that goes to any move, with the line's forks and bookmarks, and the rest that it can rejoin.

import { marksOf } from "../core/marks.js";
import { goToMark } from "./branch-list.js";
import { make } from "./dialogs.js";
import { element } from "./dom.js";
import { onSlide } from "./input.js";
import { changing, game, onPlay, played } from "./open-level.js";
import { askBeforeRejoining, shownRest } from "./rejoin.js";

/** @typedef {import("../core/marks.js").Mark} Mark */

// Marks that are closer than a hundredth of the timeline are drawn as one.
const PLACES = 100;
const slider = /** @type {HTMLInputElement} */ (element("timeline"));

/** @param {Mark} mark */
const nameOf = ({ branch, isFork }) => `${isFork ? "fork to" : "bookmark"} ${branch.name ? `“${branch.name}”` : `#${branch.id}`}`;

/** @param {Mark[]} marks @param {import("../core/rejoining.js").Rest | null} rest @param {number} span */
function drawMarks(marks, rest, span) {
  /** @param {HTMLElement} drawn @param {number} position */
  const placed = (drawn, position) => {
    drawn.style.left = `${(100 * position) / Math.max(1, span)}%`;
    return drawn;
  };
  const apart = new Map(marks.map((mark) => [`${mark.isFork} ${Math.round((PLACES * mark.position) / span)}`, mark]));
  element("timeline-marks").replaceChildren(
    rest ? placed(make("i", { className: `rest ${rest.line.isAssisted ? "assisted" : rest.line.wins ? "wins" : ""}` }), game.length) : "",
    ...[...apart.values()].map((mark) => placed(
      make("i", { className: mark.isFork ? "fork" : "bookmark", title: nameOf(mark), onclick: () => goToMark(mark) }), mark.position)),
  );
}

onPlay(() => {
  const marks = marksOf(played), rest = shownRest(), span = game.length + (rest?.codes.length ?? 0);
  slider.max = String(span);
  slider.value = String(game.moves);
  const here = marks.filter(({ position }) => position === game.moves).slice(-3).map(nameOf);
  slider.setAttribute("aria-valuetext", [`Move ${game.moves} of ${game.length}`, ...here].join(", "));
  drawMarks(marks, rest, span);
  element("position").textContent = `${game.moves} / ${game.length}`;
  element("position").style.width = `${2 * String(span).length + 2}ch`; // or a drag would resize the timeline
});

const seek = changing((/** @type {number} */ moves) => {
  played.seek(moves);
  if (moves <= game.length) return;
  played.rejoin(played.findRest());
  played.seek(moves);
}, { slides: false });

onSlide(slider, (/** @type {number} */ moves) => {
  seek(Math.min(moves, game.length));
  if (moves > game.length) askBeforeRejoining(() => seek(moves));
});
