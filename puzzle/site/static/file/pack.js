// The file's pack. The number after the # chooses a level, which is filled in before the play area's scripts run.

import { element } from "../play/dom.js";
import { fillPlayArea } from "../play/filling.js";

export const pack = JSON.parse(String(element("pack").textContent));
const wanted = Number(location.hash.slice(1));
export const number = pack.levels[wanted - 1] ? wanted : 1;

/** @param {number} other */
const addressOf = (other) => (pack.levels[other - 1] ? `#${other}` : null);
fillPlayArea(pack, pack.levels[number - 1], number, { all: "#", previous: addressOf(number - 1), next: addressOf(number + 1) });
// One page load plays one level.
addEventListener("hashchange", () => location.reload());
