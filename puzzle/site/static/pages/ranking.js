// A level's page: the win, and its way to the ranking.

import { counted, element } from "../play/dom.js";
import { fieldsOf, handle, showAnswer, submit } from "./forms.js";
import { announce, onChange, refresh, visitorName } from "./page.js";
import { claimWins, delay, isSameName, joinAndSend, keepWin, sendWaiting, unrankedWins, wantedName, winsOf } from "./wins.js";

const level = JSON.parse(element("board").dataset.level);
let shownLetters = null;

// Shows the win with these letters, or none. A win that a move made is kept and sent, and a reloaded one only shown.
export function showWin(letters, game, isByMove) {
  if (letters === shownLetters) return;
  shownLetters = letters;
  element("win").hidden = element("after-win").hidden = !letters;
  document.body.classList.toggle("is-won", Boolean(letters));
  element("solution").value = letters ? game.solution() : "";
  if (!letters) return;
  const { moves, pushes } = game;
  element("score").textContent = `${counted(moves, "move")}, ${counted(pushes, "push", "pushes")}. ${againstPar(moves)}`;
  if (isByMove) rank({ letters, moves, pushes, name: visitorName(), isSent: false });
  announce();
}

function againstPar(moves) {
  if (!level.par) return "";
  const gap = moves - level.par;
  return gap ? `${counted(Math.abs(gap), "move")} ${gap > 0 ? "over" : "under"} par.` : "On par.";
}

async function rank(win) {
  const { dataset } = document.body, refusal = dataset.closed;
  if (!refusal || !winsOf(level.id).some(({ letters, name }) => letters === win.letters && name === win.name)) {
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

function rankingOfShownWin() {
  const same = winsOf(level.id).filter(({ letters }) => letters === shownLetters), name = visitorName();
  const win = same.find((each) => each.name === name) ?? same.pop();
  if (!isSameName(win?.name, name)) return `This win was made ${win?.name ? `as ${win.name}` : "with no name"}. Undo and redo to make it yours.`;
  if (win.refusal) return `Not ranked: ${win.refusal}.`;
  if (win.isSent) return element("own-rank")?.textContent ?? "This win is not in the ranking. Undo and redo to send it again.";
  if (!name && !wantedName()) return `This win waits for your name${delay ? `: ${delay}` : ", below, to be ranked"}.`;
  if (!delay) return "Sending it to the ranking…";
  return `${name ? "Your win waits" : "Your win and your name wait"}, and will be sent later: ${delay}.`;
}

onChange(() => {
  element("rank").textContent = shownLetters ? rankingOfShownWin() : "";
  const ranked = Number(element("own-rank")?.dataset.moves ?? Infinity);
  const unranked = unrankedWins(level.id).filter(({ refusal }) => !refusal || ranked === Infinity);
  const best = Math.min(ranked, ...unranked.map(({ moves }) => moves));
  element("best").value = best < Infinity ? best : "–";
});

// Resolves to whether the visitor may go on.
async function join(form) {
  showAnswer(form, {});
  const answer = await joinAndSend(fieldsOf(form));
  if (!answer.isTemporary) showAnswer(form, answer);
  return answer.ok || (answer.isTemporary && answer.status > 0);
}

handle("#name-form", join);
// A name that was typed is meant, even if Join was not pressed.
for (const link of document.querySelectorAll("#go-on, #next, #previous")) {
  link.addEventListener("click", async (event) => {
    const form = element("name-form");
    if (!form?.elements.name.value.trim()) return;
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
