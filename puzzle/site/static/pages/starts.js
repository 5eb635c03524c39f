// Tells the server, once, that a published level was started in this browser. Nothing waits for the answer.

import { game, level, onPlay } from "../play/open-level.js";
import * as storage from "../play/storage.js";

const key = document.querySelector("[data-start-key]")?.getAttribute("data-start-key");
let hasTried = false;

onPlay(({ isByMove }) => {
  if (!key || hasTried || !isByMove || !game.moves) return;
  hasTried = true;
  const mark = `started:${key}`;
  if (storage.read(mark)) return;
  storage.write(mark, true);
  // With no cookie, so the server cannot tell who it was. If it is out of reach, the next visit tries again.
  fetch(`/api/v1/levels/${level.id}/starts`, { method: "POST", credentials: "omit", keepalive: true })
    .catch(() => storage.remove(mark));
});
