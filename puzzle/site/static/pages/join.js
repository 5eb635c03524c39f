// The page of the visitor's name. A sign-in link's token is after the #, so no server's log ever holds it.

import { counted, element, field } from "../play/dom.js";
import { showAnswer } from "./forms.js";
import { announce, onChange, visitorName } from "./page.js";
import { claimWins, sendWaiting, waitingWins } from "./wins.js";

const name = visitorName(), ownLink = field("sign-in-link");
// Only the browser knows the site's address behind a proxy.
if (ownLink) ownLink.value = `${location.origin}/join#token=${ownLink.dataset.token}`;

// Makes signing in with the link that opened the page the one thing on offer.
async function offer() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  if (token === ownLink?.dataset.token) return;
  const form = /** @type {HTMLFormElement} */ (element("offer")), [button] = form.querySelectorAll("button");
  form.link.value = token;
  form.hidden = false;
  element("usual").hidden = true;
  if (!name) document.querySelector("h1")?.replaceChildren("Sign in");
  button.textContent = "Sign in";
  button.focus();
  const response = await fetch("/api/v1/me", { headers: { Authorization: `Bearer ${encodeURIComponent(token)}` } }).catch(() => null);
  if (response?.ok) button.textContent = `Sign in as ${(await response.json()).name}`;
  showAnswer(form, response?.status === 401 ? { detail: "this server does not know that sign-in link" } : {});
}

onChange(() => {
  if (visitorName() !== name) return location.reload();
  const { length } = waitingWins("");
  element("nameless").hidden = !length;
  element("nameless-count").textContent = counted(length, "win");
});
if (name) {
  element("claim").addEventListener("click", () => {
    claimWins(name);
    announce();
    sendWaiting();
  });
}
addEventListener("hashchange", offer);
offer();
announce();
