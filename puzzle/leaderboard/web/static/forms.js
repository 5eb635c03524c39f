// Sending forms without leaving the page, so that reload and Back never send anything again.

import * as storage from "./storage.js";

const PATIENCE_MS = 60_000;

// Returns the server's JSON, with `ok`, `status`, and for a refusal `detail`, `isTemporary` and `waitMs`.
export async function post(address, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const headers = { Accept: "application/json" };
  try {
    const response = await fetch(address, { method: "POST", body, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const { ok, status } = response, waitMs = 1000 * Number(response.headers.get("Retry-After"));
    return { ...(await response.json()), ok, status, waitMs, isTemporary: status === 429 || status >= 500 };
  } catch {
    return { ok: false, status: 0, detail: "the server cannot be reached", waitMs: 0, isTemporary: true };
  }
}

// Calls `onAccepted` with the answer. A refusal is shown in the form, and a second click meanwhile does nothing.
export function handle(form, onAccepted) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    const answer = await post(form.getAttribute("action"), Object.fromEntries(new FormData(form)));
    form.querySelector("[role=alert]").textContent = answer.ok ? "" : `Not accepted: ${answer.detail}.`;
    form.ariaBusy = "false";
    if (answer.name) showName(answer.name);
    if (answer.ok) onAccepted(answer);
  });
}

function showName(name) {
  document.body.dataset.name = name;
  storage.write("name", name);
  document.getElementById("account").textContent = name;
  for (const part of document.querySelectorAll(".without-name")) part.remove();
}
