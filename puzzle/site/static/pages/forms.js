// Sending forms without leaving the page, so that reload and Back never send anything again.

import { isTemporary, request, visitorName } from "./page.js";

/**
 * The server's JSON, and how the request went. Its `status` is 0 if the server was not reached.
 * @typedef {{ok: boolean, status: number, waitMs: number, isTemporary: boolean, [key: string]: any}} Answer
 */
/** @typedef {Record<string, FormDataEntryValue>} Fields */

/** @param {string} address @param {Fields} fields @returns {Promise<Answer>} */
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

/**
 * Calls `onSubmit` with each form that matches, even one that came later. A second click meanwhile does nothing.
 * @param {string} selector @param {(form: HTMLFormElement) => unknown} onSubmit
 */
export function handle(selector, onSubmit) {
  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches(selector)) return;
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    await onSubmit(form);
    form.ariaBusy = "false";
  });
}

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

/** Posts a form, and shows in it this answer alone. @param {HTMLFormElement} form */
export async function submit(form) {
  showAnswer(form, {});
  const answer = await post(String(form.getAttribute("action")), fieldsOf(form));
  showAnswer(form, answer);
  return answer;
}

/** @param {Element} form @param {Partial<Answer>} answer */
export function showAnswer(form, { detail, message = "" }) {
  form.querySelector("[role=alert]")?.replaceChildren(detail ? `Not accepted: ${detail}.` : "");
  form.querySelector("[role=status]")?.replaceChildren(message);
}
