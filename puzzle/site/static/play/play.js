// All that plays a level with no server.

import "./warning.js"; // first, so that it has the status line before any lesser news
import "./board-in-words.js";
import "./branch-list.js";
import "./controls.js";
import "./gestures.js";
import "./saving.js";
import "./timeline.js";
import "./win.js";
