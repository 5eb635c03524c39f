// A level's page: the game, and what the server adds to it.

import { game, level } from "../play/open-level.js";
import "../play/play.js";
import { keepSolutions } from "../play/rejoin.js";
import { save, showIfUnsaved } from "../play/saving.js";
import * as storage from "../play/storage.js";
import "./help.js";
import { onChange, visitorName } from "./page.js";
import "./place.js";
import "./ranking.js";
import "./starts.js";
import { isSameName, waitingWins, winsOf } from "./wins.js";

/** Asks before leaving would lose a game in progress, or a win that the server does not have. @param {Event} event */
function askIfUnsaved(event) {
  save();
  if (!storage.keepsAll() && (!game.solved || waitingWins(visitorName()).length)) event.preventDefault();
}

addEventListener("beforeunload", askIfUnsaved);
onChange(showIfUnsaved);
onChange(() => keepSolutions(winsOf(level.id).filter(({ name }) => !name || isSameName(name, visitorName()))));
