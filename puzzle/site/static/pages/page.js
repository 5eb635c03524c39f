// Keeps the page true. The server renders it again, and each part marked `data-live` that has changed is swapped.

import { element } from "../play/dom.js";

export const RETRY_MS = 10_000;
// It is "" for a visitor who has no name.
export const visitorName = () => document.body.dataset.name ?? "";

// What the scripts show is drawn again by each listener of `onChange`.
export const announce = () => document.dispatchEvent(new Event("page-changed"));
export const onChange = (listener) => document.addEventListener("page-changed", listener);

const liveParts = (page) => [...page.querySelectorAll("[data-live]")];
const wording = (part) => `${part.ownerDocument.body.dataset.name} ${part.textContent}`;
// Compared with what was served, not what is shown, so that a form keeps what was typed into it.
const served = new Map(liveParts(document).map((part) => [part.id, wording(part)]));
let refreshing = Promise.resolve(), retry;

export function refresh() {
  return (refreshing = refreshing.then(swapParts).catch(() => (retry = setTimeout(refresh, RETRY_MS))));
}

async function swapParts() {
  clearTimeout(retry);
  const response = await request(location.href, { cache: "no-store" });
  if (isTemporary(response)) throw new Error(response.statusText);
  if (!response.ok) return announce();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  Object.assign(document.body.dataset, page.body.dataset);
  for (const part of liveParts(page).filter((each) => served.get(each.id) !== wording(each))) {
    served.set(part.id, wording(part));
    element(part.id)?.replaceChildren(...part.childNodes);
  }
  announce();
}

export const isTemporary = ({ status }) => status === 408 || status === 429 || status >= 500;

// A `fetch` that gives up after a minute. iOS 15 has no `AbortSignal.timeout`.
export function request(address, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 60_000);
  return fetch(address, { ...options, signal: patience.signal });
}
