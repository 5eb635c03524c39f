// The page that stands in for one that needs the server. A reload keeps what follows the #, as a link would not.

import { element } from "../play/dom.js";

element("try-again").addEventListener("click", () => location.reload());
addEventListener("online", () => location.reload());
