// Stepping, undo, redo and restart, and the counts and the tip that answer them.

import { STEPS } from "../core/packed-moves.js";
import { explainStep } from "./blocked.js";
import { element, field } from "./dom.js";
import { onKeys, repeatWhileHeld } from "./input.js";
import { actions, board, changing, game, onPlay, played, say } from "./open-level.js";
import { askBeforeRejoining } from "./rejoin.js";
import { allowZooming } from "./zooming.js";

onPlay(({ message }) => {
  field("moves").value = String(game.moves);
  field("pushes").value = String(game.pushes);
  // Not `disabled`, which would take the focus from someone who plays by keyboard.
  element("undo").ariaDisabled = String(!played.canUndo);
  element("redo").ariaDisabled = String(!played.canRedo);
  element("restart").ariaDisabled = String(!played.canRestart);
  if (!message && played.canUndoRestart) say("Back at the start. Undo returns to where you were.");
});

Object.assign(actions, allowZooming(board), {
  undo: changing((/** @type {boolean | undefined} */ isHeld) => {
    const takesRestartBack = played.canUndoRestart;
    played.undo(isHeld);
    if (takesRestartBack) board.jump();
  }),
  redo(isHeld = false) {
    const redo = changing(() => played.redo(isHeld), { slides: !played.canRedoRestart });
    if (isHeld || played.canRedoRestart) redo();
    else askBeforeRejoining(redo);
  },
  undoPush: changing(() => played.undoPush()),
  redoPush(isHeld = false) {
    const redo = changing(() => played.redoPush(isHeld));
    if (isHeld) redo();
    else askBeforeRejoining(redo);
  },
  restart: changing(() => played.restart(), { slides: false }),
  redoAll: () => askBeforeRejoining(changing(() => played.redoAll(), { slides: false })),
  previous: (isHeld = false) => isHeld || element("previous")?.click(),
  next: (isHeld = false) => isHeld || element("next")?.click(),
  goOn: (isHeld = false) => !isHeld && game.solved && element("go-on").click(),
});
for (const letter of Object.keys(STEPS)) {
  actions[letter] = changing(() => {
    if (!played.step(letter)) explainStep(STEPS[letter]);
    board.facing = STEPS[letter];
  });
}

onKeys(element("board"), actions);
repeatWhileHeld(element("undo"), actions.undo);
repeatWhileHeld(element("redo"), actions.redo);
element("restart").addEventListener("click", () => actions.restart());
