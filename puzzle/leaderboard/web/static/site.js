// What every page does: its plain forms, Copy buttons, marks on solved levels, and sending wins that wait.

import { handle } from "./forms.js";
import * as storage from "./storage.js";
import { sendWaiting, winsOf } from "./wins.js";

const COPIED_MS = 1500;

for (const form of document.querySelectorAll("form[data-leaves-page]")) {
  handle(form, (answer) => location.replace(answer.location));
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const label = button.textContent, source = document.getElementById(button.dataset.copies);
  button.addEventListener("click", async () => {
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

// Back shows a page as it was, perhaps from before the visitor joined or signed out.
function followName(isFromHistory) {
  const { name } = document.body.dataset;
  if (name === undefined) return;
  if (!isFromHistory) storage.write("name", name);
  else if ((storage.read("name") ?? name) !== name) location.reload();
}

addEventListener("pageshow", ({ persisted }) => {
  followName(persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward");
  for (const card of document.querySelectorAll("[data-level-id]")) {
    if (winsOf(card.dataset.levelId).length) card.querySelector(".solved").hidden = false;
  }
  sendWaiting();
});
addEventListener("online", sendWaiting);
