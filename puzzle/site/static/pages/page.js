// Keeps the page true. The server renders it again, and each part marked `data-live` that has changed is swapped.

import { element, navigationType } from "../play/dom.js";
import * as storage from "../play/storage.js";
import { noticeRelease } from "./release.js";

export const RETRY_MS = 10_000;
// Whether the service worker made this page, and the server has not been heard since.
export const isOffline = () => "offline" in document.body.dataset;
// Whether the page is a copy, and did not come from the server just now.
export const isOldCopy = isOffline() || navigationType() === "back_forward";
// It is "" for a visitor who has no name. With no server to ask, it is the name that the server last gave any page.
/** @returns {string} */
export const visitorName = () => document.body.dataset.name ?? (isOffline() ? storage.read("name") : "") ?? "";

/** Stores what the page can do without, so a full storage is no cause for a warning. @param {string} key @param {unknown} value */
export function note(key, value) {
  storage.write(key, value);
  if (!storage.keepsAll()) storage.remove(key);
}

/** Notes the name that the server says is in use, for pages with no network. @param {string | undefined} name */
export function noteName(name) {
  if (name === undefined || name === storage.read("name")) return;
  storage.remove("ranked");
  note("name", name);
}

// What the scripts show is drawn again by each listener of `onChange`.
export const announce = () => document.dispatchEvent(new Event("page-changed"));
/** @param {() => void} listener */
export const onChange = (listener) => document.addEventListener("page-changed", listener);

/** @param {Document} page */
const liveParts = (page) => [...page.querySelectorAll("[data-live]")];
/** @param {Element} part */
const wording = (part) => `${part.ownerDocument.body.dataset.name} ${part.textContent}`;
// Compared with what was served, not what is shown, so that a form keeps what was typed into it.
const served = new Map(liveParts(document).map((part) => [part.id, wording(part)]));
/** @type {Promise<unknown>} */
let refreshing = Promise.resolve();
let retry = 0;

export function refresh() {
  return (refreshing = refreshing.then(swapParts).catch(retryLater));
}

function retryLater() {
  retry = setTimeout(refresh, RETRY_MS);
  // The name has changed since this page came, so the service worker's page, which shows none, is the truer.
  const shown = document.body.dataset.name, isOfOtherName = shown && shown !== (storage.read("name") ?? shown);
  if (isOfOtherName && navigator.serviceWorker?.controller && storage.keepsAll()) location.reload();
}

async function swapParts() {
  clearTimeout(retry);
  const response = await request(location.href, { cache: "no-store" });
  if (isTemporary(response)) throw new Error(response.statusText);
  if (!response.ok || noticeRelease(response)) return announce();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  Object.assign(document.body.dataset, page.body.dataset);
  delete document.body.dataset.offline;
  noteName(page.body.dataset.name);
  for (const part of liveParts(page).filter((each) => served.get(each.id) !== wording(each))) {
    served.set(part.id, wording(part));
    element(part.id)?.replaceChildren(...part.childNodes);
  }
  announce();
}

/** @param {Response} response */
export const isTemporary = ({ status }) => status === 408 || status === 429 || status >= 500;

/**
 * A `fetch` that gives up after a minute, and notices a new release. iOS 15 has no `AbortSignal.timeout`.
 * @param {string} address @param {RequestInit} [options]
 */
export async function request(address, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 60_000);
  const response = await fetch(address, { ...options, signal: patience.signal });
  noticeRelease(response);
  return response;
}
