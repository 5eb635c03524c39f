// The slider that goes to any move.

import { element } from "./dom.js";
import { onSlide } from "./input.js";
import { changing, game, onPlay, played } from "./open-level.js";

onPlay(() => {
  element("timeline").max = game.length;
  element("timeline").value = game.moves;
  element("position").value = `${game.moves} / ${game.length}`;
  element("position").style.width = `${2 * String(game.length).length + 2}ch`; // or a drag would resize the timeline
});
onSlide(element("timeline"), changing((moves) => played.seek(moves), { slides: false }));
