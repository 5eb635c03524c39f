// A level's page: the game, and what the server adds to it.

import { game } from "../play/open-level.js";
import "../play/play.js";
import { save, showIfUnsaved } from "../play/saving.js";
import * as storage from "../play/storage.js";
import { onChange, visitorName } from "./page.js";
import "./ranking.js";
import { waitingWins } from "./wins.js";

// Asks before leaving would lose a game in progress, or a win that the server does not have.
function askIfUnsaved(event) {
  save();
  if (!storage.keepsAll() && (!game.solved || waitingWins(visitorName()).length)) event.preventDefault();
}

addEventListener("beforeunload", askIfUnsaved);
onChange(showIfUnsaved);
