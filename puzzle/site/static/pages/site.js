// What every page does: its plain forms, Copy buttons, marks on solved levels, and sending wins that wait.

import { counted, element } from "../play/dom.js";
import { handle, submit } from "./forms.js";
import { announce, onChange, refresh, visitorName } from "./page.js";
import { allWaitingWins, claimWins, delay, isSameName, sendWaiting, unrankedWins, waitingWins } from "./wins.js";

const COPIED_MS = 1500;

handle("[data-leaves-page]", async (form) => {
  const answer = await submit(form);
  if (!answer.ok) return answer.status && refresh();
  if (answer.name && !visitorName() && element("claim").checked) claimWins(answer.name);
  location.replace(answer.location);
});

for (const button of document.querySelectorAll("[data-copies]")) {
  const label = button.textContent, source = document.getElementById(button.dataset.copies);
  button.addEventListener("click", async () => {
    button.style.minWidth = `${button.offsetWidth}px`; // or its neighbours would move
    try {
      await navigator.clipboard.writeText(source.value);
      button.textContent = "Copied";
    } catch {
      // Over plain HTTP there is only the older way.
      source.closest("details")?.setAttribute("open", "");
      source.select();
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = label), COPIED_MS);
  });
}

onChange(() => {
  for (const card of document.querySelectorAll("[data-level-id]")) {
    if (unrankedWins(card.dataset.levelId).length) card.querySelector(".solved").hidden = false;
  }
  const { length } = waitingWins(visitorName()), cause = delay || (visitorName() ? "" : "you have no name yet");
  const wait = (count) => counted(count, "win waits", "wins wait");
  const others = new Set(allWaitingWins().map(([, { name }]) => name).filter((name) => name && !isSameName(name, visitorName())));
  element("waiting").textContent = [
    ...(length && cause ? [`${wait(length)} to be ranked: ${cause}.`] : []),
    ...[...others].map((name) => `${wait(waitingWins(name).length)} for the name ${name}, which is not in use here.`),
  ].join(" ");
});

// The name and the rankings may have changed while the visitor was on another page, or in another tab.
const catchUp = () => document.hidden || refresh().then(sendWaiting);
addEventListener("pageshow", ({ persisted }) => {
  announce();
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") catchUp();
  else sendWaiting();
});
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
