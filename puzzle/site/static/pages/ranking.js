// A level's page: the win, and its way to the ranking.

import { make } from "../play/dialogs.js";
import { element, field } from "../play/dom.js";
import { level } from "../play/open-level.js";
import { onWin, shownWin } from "../play/win.js";
import { fieldsOf, handle, showAnswer, submit } from "./forms.js";
import { announce, isOffline, onChange, refresh, visitorName } from "./page.js";
import { isOutdated } from "./release.js";
import { claimWins, delay, isSameName, isSameWin, joinAndSend, keepWin, keptBests, sendWaiting, unrankedWins, wantedName, winsOf } from "./wins.js";

const ASSISTED = "the solver helped with this line";

onWin((win) => {
  const kept = { ...win, name: visitorName(), isSent: false };
  if (!win.isAssisted) rank(kept);
  // The same moves may have been found before without help.
  else if (!winsOf(level.id).some((each) => isSameWin(each, kept))) keepWin(level.id, { ...kept, refusal: ASSISTED });
  announce();
});

/** @param {import("./wins.js").Win} win */
async function rank(win) {
  const { dataset } = document.body, refusal = dataset.closed;
  if (!refusal || !winsOf(level.id).some((each) => isSameWin(each, win) && !each.isAssisted)) {
    keepWin(level.id, { ...win, refusal });
  }
  if (element("paste-form")) showAnswer(element("paste-form"), {});
  if (win.name && !refusal) return sendWaiting();
  // Nothing is sent, so only a new copy of the page can say that submissions have since been closed or opened.
  await refresh();
  if (dataset.closed === refusal) return;
  keepWin(level.id, { ...win, refusal: dataset.closed });
  announce();
  sendWaiting();
}

// On a phone the form is below the screen, so the card leads to it.
function askingForName() {
  const words = element("contest-left") ? "Not entered yet. This win waits for your name" : "This win waits for your name";
  const link = make("a", { href: "/join" }, "Join now");
  link.addEventListener("click", (event) => {
    const input = element("name-form")?.querySelector("label input");
    if (!(input instanceof HTMLElement)) return;
    event.preventDefault();
    input.scrollIntoView({ block: "center" });
    input.focus();
  });
  return make("span", {}, `${words}${delay ? ` (${delay})` : ""}. `, link);
}

/** @param {{letters: string, isAssisted?: boolean}} shown */
function rankingOf(shown) {
  if (shown.isAssisted) return `Not ranked: ${ASSISTED}.`;
  const same = winsOf(level.id).filter(({ letters }) => letters === shown.letters), name = visitorName();
  const win = same.find((each) => each.name === name) ?? same.pop();
  if (!win || !isSameName(win.name, name)) return `This win was made ${win?.name ? `as ${win.name}` : "with no name"}. Undo and redo to make it yours.`;
  if (win.refusal) return `Not ranked: ${win.refusal}.`;
  if (win.isSent && (isOffline() || isOutdated())) return "This win has been sent to the ranking.";
  if (win.isSent) return element("own-rank")?.textContent ?? "This win is not in the ranking. Undo and redo to send it again.";
  if (!name && !wantedName() && isOffline()) return "This win is kept. It can be ranked when the server is back.";
  if (!name && !wantedName()) return askingForName();
  if (!delay) return "Sending it to the ranking…";
  return `${name ? "Your win waits" : "Your win and your name wait"}, and will be sent later: ${delay}.`;
}

onChange(() => {
  const rank = make("p", {}, shownWin ? rankingOf(shownWin) : "");
  // The same words stay as they are, or a finger on the link would lose it.
  if (rank.textContent !== element("rank").textContent) element("rank").replaceChildren(...rank.childNodes);
  const ranked = Number((isOffline() ? keptBests()[level.id] : element("own-rank")?.dataset.moves) ?? Infinity);
  const unranked = unrankedWins(level.id).filter(({ refusal, isAssisted }) => !isAssisted && (!refusal || ranked === Infinity));
  const best = Math.min(ranked, ...unranked.map(({ moves }) => moves));
  field("best").value = best < Infinity ? String(best) : "–";
});

/** Resolves to whether the visitor may go on. @param {HTMLFormElement} form */
async function join(form) {
  showAnswer(form, {});
  const answer = await joinAndSend(fieldsOf(form));
  if (!answer.isTemporary) showAnswer(form, answer);
  return answer.ok || (answer.isTemporary && answer.status > 0);
}

handle("#name-form", join);
// A name that was typed is meant, even if Join was not pressed.
for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("#go-on, #next, #previous"))) {
  link.addEventListener("click", async (event) => {
    const form = /** @type {HTMLFormElement | null} */ (element("name-form"));
    if (!form || !String(fieldsOf(form).name).trim()) return;
    event.preventDefault();
    if (await join(form)) location.assign(link.href);
    else form.scrollIntoView({ block: "nearest" });
  });
}

handle("#paste-form", async (form) => {
  const { name, status } = await submit(form);
  if (name && !visitorName()) claimWins(name);
  if (status) await refresh().then(sendWaiting);
});
