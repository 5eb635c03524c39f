// Starts the service worker, and has it keep the pack that this page shows.

import { onChange } from "./page.js";

const REMINDER_MS = 2000;
// There is none over plain HTTP, except on this computer.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const opened = /** @type {HTMLElement | null} */ (document.querySelector("[data-opens-pack]"))?.dataset;
let note = "";

async function keepPack() {
  if (opened) (await workers?.ready)?.active?.postMessage({ name: opened.pack, levelId: opened.id });
}

/**
 * Chromium leaves a new worker waiting for minutes if a request reaches the old one as it stops, unless it asks again.
 * @param {ServiceWorkerRegistration} registration
 */
function remindSuccessor(registration) {
  setInterval(() => registration.waiting?.postMessage("take over"), REMINDER_MS);
}

function showNote() {
  if (note) document.getElementById("kept-note")?.replaceChildren(note);
}

workers?.addEventListener("message", ({ data: { kept, total } }) => {
  note = `${kept < total ? `The first ${kept.toLocaleString("en")} levels play` : "This pack plays"} with no network on this device.`;
  showNote();
});
// The release before cannot keep this one's packs, so its successor is asked again.
if (workers?.controller) workers.addEventListener("controllerchange", keepPack);
addEventListener("online", keepPack);
onChange(showNote);
// After the page's own files, which it then finds in the browser's cache. A browser that keeps no data refuses.
addEventListener("load", () => {
  workers?.register("/service-worker.js").then(remindSuccessor, () => {});
  keepPack();
});
