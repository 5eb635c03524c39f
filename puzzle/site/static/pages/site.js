// What every page does: its plain forms, Copy buttons, sending wins that wait, and catching up with the server.

import "../play/copying.js";
import { counted, element, field } from "../play/dom.js";
import { handle, submit } from "./forms.js";
import "./offline.js";
import { announce, isOffline, isOldCopy, noteName, onChange, refresh, request, visitorName } from "./page.js";
import "./time-left.js";
import { allWaitingWins, claimWins, delay, isSameName, sendWaiting, waitingWins } from "./wins.js";

const RELEASE_CHECK_MS = 300_000;

handle("[data-leaves-page]", async (form) => {
  const answer = await submit(form);
  if (!answer.ok) return answer.status && refresh();
  if (answer.name && !visitorName() && field("claim").checked) claimWins(answer.name);
  noteName(answer.name);
  location.replace(answer.location);
});

onChange(() => {
  const { length } = waitingWins(visitorName()), cause = delay || (visitorName() ? "" : "you have no name yet");
  /** @param {number} count */
  const wait = (count) => counted(count, "win waits", "wins wait");
  const others = new Set(allWaitingWins().map(([, { name }]) => name).filter((name) => name && !isSameName(name, visitorName())));
  element("waiting").textContent = [
    ...(length && cause ? [`${wait(length)} to be ranked: ${cause}.`] : []),
    ...[...others].map((name) => `${wait(waitingWins(name).length)} for the name ${name}, which is not in use here.`),
  ].join(" ");
});

if (!isOldCopy) noteName(document.body.dataset.name);

// The name and the rankings may have changed while the visitor was on another page, or in another tab.
const catchUp = () => document.hidden || refresh().then(sendWaiting);
addEventListener("pageshow", ({ persisted }) => {
  announce();
  if (persisted || isOldCopy) catchUp();
  else sendWaiting();
});
// Before the pictures have loaded, which on a poor network is long before `pageshow`.
document.addEventListener("DOMContentLoaded", announce);
addEventListener("storage", ({ key }) => key === "name" && isOffline() && announce());
setInterval(() => document.hidden || request("/healthz").catch(() => {}), RELEASE_CHECK_MS);
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);
