// A shared pack's link. Its secret is after the #, so only the browser can fill it in.

import { element, field } from "../play/dom.js";

function show() {
  // The command is pasted into a shell, so it takes nothing but a secret's own characters.
  const hasSecret = /^#[0-9a-f]{48}$/.test(location.hash);
  const link = hasSecret ? `${location.origin}/edit${location.hash}` : "";
  field("link").value = link;
  field("command").value = `puzzle edit "${link}"`;
  element("ways").hidden = !hasSecret;
  element("no-secret").hidden = hasSecret;
}

addEventListener("hashchange", show);
show();
