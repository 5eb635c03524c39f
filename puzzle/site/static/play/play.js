// All that plays a level with no server.

import "./controls.js";
import "./gestures.js";
import "./saving.js";
import "./timeline.js";
import "./win.js";
