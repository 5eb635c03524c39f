// Playing without sight: each move's result, the board read by rows, and buttons for steps, since a screen reader takes swipes.

import { BOX, BRIDGE_DOWN, BRIDGE_UP, FLOOR, GOAL, SPIKES, SWITCH } from "../core/game.js";
import { answers, button, make, openDialog } from "./dialogs.js";
import { counted, element } from "./dom.js";
import { actions, game, level, onPlay } from "./open-level.js";
import { speak } from "./speech.js";

/** @param {number[]} step */
const wayOf = ([dx, dy]) => (dx ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up");
/** @param {number[]} cell */
const placeOf = ([x, y]) => `row ${y + 1}, column ${x + 1}`;

/** Names what lies on the floor of a cell, if anything. @param {number} x @param {number} y */
function groundAt(x, y) {
  const tile = game.tileAt(x, y) ?? "";
  if (tile in SPIKES) return `spikes pointing ${wayOf(SPIKES[tile])}`;
  if (tile === SWITCH) return "switch";
  if (tile !== BRIDGE_DOWN && tile !== BRIDGE_UP) return game.has(GOAL, x, y) ? "goal" : "";
  return game.closedTile(x, y, 0, 0) && !game.isPlayerAt(x, y) ? "raised drawbridge" : "lowered drawbridge";
}

/** @param {number} x @param {number} y */
function cellAt(x, y) {
  if (!game.has(FLOOR, x, y)) return "wall";
  const thing = game.isPlayerAt(x, y) ? "you" : game.has(BOX, x, y) ? "box" : "";
  return [thing, groundAt(x, y)].filter(Boolean).join(" on ") || "floor";
}

/** Reads a row from the left: "wall, 3 times floor, box". @param {string} cells @param {number} y */
function rowInWords(cells, y) {
  /** @type {{name: string, count: number}[]} */
  const runs = [];
  for (let x = 0; x < cells.length; x++) {
    const name = cellAt(x, y), last = runs.at(-1);
    if (last?.name === name) last.count++;
    else runs.push({ name, count: 1 });
  }
  return `Row ${y + 1}: ${runs.map(({ name, count }) => (count > 1 ? `${count} times ${name}` : name)).join(", ")}.`;
}

function readBoard() {
  const [x, y] = game.player;
  const around = [[0, -1], [1, 0], [0, 1], [-1, 0]].map(([dx, dy]) => `${wayOf([dx, dy])}, ${cellAt(x + dx, y + dy)}`);
  const summary = `You are at ${placeOf(game.player)}. Beside you: ${around.join("; ")}. ${counted(game.boxesLeft, "box is", "boxes are")} not on a goal.`;
  const rows = make("ol", { tabIndex: 0, ariaLabel: "Rows" }, ...level.cells.map((/** @type {string} */ cells, /** @type {number} */ row) => make("li", {}, rowInWords(cells, row))));
  const close = openDialog("The board in words", [make("p", {}, summary), rows, answers(button("Close", () => close()))], "in-words");
}

/** Says how the game differs from how it was. @param {{moves: number, pushes: number, pressed: boolean}} before */
function resultSince(before) {
  const moves = game.moves - before.moves, [x, y, dx, dy] = game.undoStack.at(-1) ?? [];
  const ground = groundAt(game.player[0], game.player[1]), parts = [];
  if (moves < 0) parts.push(`Back ${counted(-moves, "move")}.`);
  else if (moves > 1 || !moves) parts.push(`Move ${game.moves}.`);
  else if (game.pushes > before.pushes) parts.push(`Pushed ${wayOf([dx, dy])}: ${cellAt(x + dx, y + dy)}.`);
  else parts.push(`Walked ${wayOf([dx, dy])}.`);
  if (Boolean(game.pressedSwitches) !== before.pressed) parts.push("The drawbridges swing.");
  if (game.pushes !== before.pushes) parts.push(`${counted(game.boxesLeft, "box", "boxes")} to go.`);
  return `${parts.join(" ")} At ${placeOf(game.player)}${ground && `, on ${ground}`}.`;
}

const state = () => ({ moves: game.moves, pushes: game.pushes, pressed: Boolean(game.pressedSwitches), player: String(game.player) });
let told = state();

onPlay(() => {
  if (game.moves !== told.moves || String(game.player) !== told.player) speak("move", resultSince(told));
  told = state();
});
actions.readBoard = readBoard;
element("without-sight").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) actions[target.value]();
});
