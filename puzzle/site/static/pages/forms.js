// Sending forms without leaving the page, so that reload and Back never send anything again.

import { isTemporary, request, visitorName } from "./page.js";

// Returns the server's JSON, with `ok`, `status`, and for a refusal `detail`, `isTemporary` and `waitMs`.
export async function post(address, fields) {
  const body = new FormData();
  // Another tab may have changed the cookie, so the server is told whom this page is acting as.
  for (const [name, value] of Object.entries({ as: visitorName(), ...fields })) body.set(name, value);
  try {
    const response = await request(address, { method: "POST", body, headers: { Accept: "application/json" } });
    const { ok, status } = response, waitMs = 1000 * Number(response.headers.get("Retry-After"));
    return { ...(await response.json()), ok, status, waitMs, isTemporary: isTemporary(response) };
  } catch {
    return { ok: false, status: 0, detail: "the server cannot be reached", waitMs: 0, isTemporary: true };
  }
}

// Calls `onSubmit` with each form that matches, even one that came later. A second click meanwhile does nothing.
export function handle(selector, onSubmit) {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches(selector)) return;
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    await onSubmit(form);
    form.ariaBusy = "false";
  });
}

export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

// Posts a form, and shows in it this answer alone.
export async function submit(form) {
  showAnswer(form, {});
  const answer = await post(form.getAttribute("action"), fieldsOf(form));
  showAnswer(form, answer);
  return answer;
}

export function showAnswer(form, { detail, message = "" }) {
  form.querySelector("[role=alert]").textContent = detail ? `Not accepted: ${detail}.` : "";
  form.querySelector("[role=status]")?.replaceChildren(message);
}
