// A shared pack's link. Its secret is after the #, so only the browser can fill it in.

function show() {
  // The command is pasted into a shell, so it takes nothing but a secret's own characters.
  const hasSecret = /^#[0-9a-f]{48}$/.test(location.hash);
  const link = hasSecret ? `${location.origin}/edit${location.hash}` : "";
  document.getElementById("link").value = link;
  document.getElementById("command").value = `puzzle edit "${link}"`;
  document.getElementById("ways").hidden = !hasSecret;
  document.getElementById("no-secret").hidden = hasSecret;
}

addEventListener("hashchange", show);
show();
