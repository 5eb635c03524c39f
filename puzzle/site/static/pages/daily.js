// A daily level's page: the streak on a win, the visitor's place in the histogram, and the line to share.

import { shareLine } from "../core/share-line.js";
import { element } from "../play/dom.js";
import { level } from "../play/open-level.js";
import { onWin } from "../play/win.js";
import { announce, onChange, visitorName } from "./page.js";
import { noteToday, streak, today } from "./streak.js";

const date = String(element("daily").dataset.date);
const line = /** @type {HTMLTextAreaElement} */ (element("share-line"));

// Tomorrow /daily is another level, and a reload or a refresh must find this one.
history.replaceState(null, "", `/levels/${level.id}${location.search}${location.hash}`);

onWin(() => {
  if (today() === date && !visitorName()) noteToday(level.id);
  announce();
});

/** The server marks the bar of a ranked best only. @param {number} moves */
function markUnranked(moves) {
  const mark = document.querySelector("#unranked-best");
  if (!(mark instanceof SVGLineElement)) return;
  const bar = Math.floor((moves - Number(mark.dataset.from)) / Number(mark.dataset.step));
  const x = Math.max(0, Math.min(bar, Number(mark.ownerSVGElement?.viewBox.baseVal.width) - 1)) + 0.5;
  for (const end of ["x1", "x2"]) mark.setAttribute(end, String(x));
  mark.removeAttribute("hidden");
}

onChange(() => {
  const best = Number(element("best").textContent), days = today() === date ? streak() : 0;
  element("sharing").hidden = !best;
  line.value = best ? shareLine(location.origin, date, best, level, days) : "";
  element("go-on").dataset.note = days ? `${days}-day streak` : "";
  element("reload-for-hints").hidden = Boolean(document.querySelector("#streak, #hint"));
  if (best) markUnranked(best);
});

// There is no share sheet over plain HTTP, or in some desktop browsers. Closing it is no fault.
element("share").hidden = !navigator.share;
element("share").addEventListener("click", () => navigator.share({ text: line.value }).catch(() => {}));
