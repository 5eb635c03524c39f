// The sign-in link. Its token is after the #, so no server's log ever holds it.

// Only the browser knows the site's address behind a proxy.
const ownLink = document.getElementById("sign-in-link");
if (ownLink) ownLink.value = `${location.origin}/join#token=${ownLink.dataset.token}`;

// Offers to sign in with the link that opened the page.
async function offer() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("sign-in");
  form.elements.link.value = token;
  form.closest("details").open = true;
  form.querySelector("button").focus();
  const response = await fetch("/api/v1/me", { headers: { Authorization: `Bearer ${encodeURIComponent(token)}` } });
  if (response.ok) form.querySelector("button").textContent = `Sign in as ${(await response.json()).name}`;
}

addEventListener("hashchange", offer);
offer();
