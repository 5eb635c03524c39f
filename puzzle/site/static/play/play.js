// All that plays a level with no server.

import "./branch-list.js";
import "./controls.js";
import "./gestures.js";
import "./saving.js";
import "./timeline.js";
import "./win.js";
