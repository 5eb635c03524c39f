// The list of the lines tried on this level, and going to one, bookmarking it or deleting it.

import { Story } from "../core/branch-story.js";
import { Branches, lengthOf } from "../core/branches.js";
import { BOX } from "../core/game.js";
import { answers, ask, button, make, openDialog } from "./dialogs.js";
import { counted, element } from "./dom.js";
import { actions, board, changing, game, level, played, say } from "./open-level.js";
import { isStuck } from "./warning.js";
import { save } from "./saving.js";

/** @typedef {import("../core/branches.js").Branch} Branch */
/** `id` is null for the present line, unless it stands at a bookmark. @typedef {{branch: Branch, id: number | null, depth: number, isCurrent: boolean}} Row */

const DEEPEST = 3;
// Each row is played through, so a long list is shown in parts.
const ROWS_AT_A_TIME = 20;
const PICTURE_PIXELS = 480;
const LONGEST_NAME = 60;
const NO_BRANCHES = "When you undo a push and play on differently, the line that you left appears here.";
const LEGEND = "Blue rings mark the boxes that differ from your board. Empty squares show where yours stand.";

/** @param {Branches} branches @param {Branch} branch */
const storyOf = (branches, branch) => new Story(level, branch, branches.line(branch.id), isStuck);

const switchTo = changing((/** @type {number} */ id) => {
  const { title } = storyOf(played.branches, played.branches.byId(id)), hadLine = Boolean(played.codes);
  played.switchTo(id);
  say(`Now on ${title}.${hadLine ? " The line that you left is kept." : ""}`);
}, { slides: false });

/** @param {import("../core/marks.js").Mark} mark */
export function goToMark({ position, branch, isFork }) {
  if (isFork) switchTo(branch.id);
  else changing(() => played.seek(position), { slides: false })();
}

/** Returns the rows in the order of their tree. The present line is no branch, so it is added to a copy of them. */
function listRows() {
  const branches = new Branches(played.branches.all), { codes, isAssisted, position } = played;
  const current = branches.addForDisplay({ codes, isAssisted, position, name: "" });
  const sorted = [...branches.all].sort((a, b) => a.fork - b.fork);
  /** @type {(parent: number | null, depth: number) => Row[]} */
  const under = (parent, depth) => sorted.filter((branch) => branch.parent === parent).flatMap((branch) => {
    const isCurrent = branch.id === current;
    return [{ branch, id: isCurrent && !branch.name ? null : branch.id, depth, isCurrent }, ...under(branch.id, depth + 1)];
  });
  return { branches, rows: under(null, 0) };
}

/** @param {Story} story @param {Branch} branch */
function factsOf({ game: told, fork, events }, { name, isAssisted }) {
  const boxes = told.boxes.length;
  return [
    name && events, `${boxes - told.boxesLeft} of ${boxes} home`, counted(told.moves, "move"), counted(told.pushes, "push", "pushes"),
    fork && `forks at move ${fork.toLocaleString("en")}`,
    told.redoStack.length && `${told.redoStack.length.toLocaleString("en")} to redo`,
    isAssisted && "assisted",
  ].filter(Boolean).join(" · ");
}

/** @param {Story} story */
function pictureOf(story) {
  const columns = level.cells[0].length, rows = level.cells.length, tile = PICTURE_PIXELS / Math.max(columns, rows);
  const canvas = make("canvas", { width: Math.ceil(columns * tile), height: Math.ceil(rows * tile) });
  const moved = story.game.boxes.filter(([x, y]) => !game.has(BOX, x, y));
  const vacated = game.boxes.filter(([x, y]) => !story.game.has(BOX, x, y));
  canvas.setAttribute("aria-hidden", "true");
  board.drawStill(canvas, story.game, { moved, vacated }).then(() => {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(context, { font: `bold ${tile * 0.7}px sans-serif`, fillStyle: "#111", textAlign: "center" });
    for (const [x, y, letter] of story.letters(moved)) context.fillText(letter, (x + 0.5) * tile, (y + 0.75) * tile, tile * 0.8);
  });
  return canvas;
}

/** @param {number | null} id */
function askName(id, then = () => {}) {
  const oldName = id === null ? "" : played.branches.byId(id).name;
  const field = make("input", { value: oldName, required: !oldName });
  field.setAttribute("autocomplete", "off");
  field.pattern = `.{0,${LONGEST_NAME}}`;
  field.title = `At most ${LONGEST_NAME} characters`;
  const form = make("form", {}, make("label", {}, "Name", field),
    answers(button("Cancel", () => close()), make("button", { className: "primary" }, "Keep")));
  form.addEventListener("submit", changing((/** @type {Event} */ event) => {
    event.preventDefault();
    const name = field.value.trim();
    field.value = name;
    if (!form.reportValidity()) return;
    played.nameLine(name, id);
    if (name) say(`Bookmarked as “${name}”.`);
    close();
    then();
  }));
  const note = "A bookmark names a line and a place in it, and shows as a flag over the timeline.";
  const close = openDialog("Bookmark", [make("p", {}, note), form]);
  field.select();
}

function openList() {
  save(); // which takes in other tabs' lines
  const list = make("ol", {}), note = make("p", { className: "muted" }), status = make("output", {});
  const close = openDialog("Branches", [note, list, answers(status, button("Close", () => close()))], "branch-list");
  const focus = (/** @type {Element | null | undefined} */ item) => item?.querySelector("button")?.focus();

  /** Lists the rows around one, by default the present line's, and gives it the focus. @param {number} [wanted] */
  function show(wanted) {
    const { branches, rows } = listRows();
    const chosen = Math.min(wanted ?? rows.findIndex((row) => row.isCurrent), rows.length - 1);
    const start = chosen - (chosen % ROWS_AT_A_TIME), end = start + ROWS_AT_A_TIME;
    const items = rows.slice(start, end).map((row, index) => itemFor(row, storyOf(branches, row.branch), () => show(start + index)));
    /** @param {number} count @param {string} word @param {number} index */
    const more = (count, word, index) => (count > 0 ? make("li", {}, button(`${counted(count, "line")} ${word}`, () => show(index))) : "");
    note.textContent = rows.length > 1 ? LEGEND : NO_BRANCHES;
    list.replaceChildren(more(start, "before", start - 1), ...items, more(rows.length - end, "after", end));
    focus(items[chosen - start]);
    items[chosen - start].scrollIntoView({ block: "nearest" });
  }

  /** @param {Row} row @param {Story} story @param {() => void} showAgain */
  function itemFor({ branch, id, depth, isCurrent }, story, showAgain) {
    const title = isCurrent ? `You are here · ${story.title}` : story.title;
    const go = button("", () => {
      close();
      if (id !== null) switchTo(id);
    }, "go");
    go.append(pictureOf(story), make("span", {}, make("b", {}, title), " ", make("small", {}, factsOf(story, branch))));
    const name = button(branch.name ? "Rename" : "Bookmark", () => askName(id, showAgain));
    const remove = id === null ? null : button("Delete", () => ask(
      "Delete this line?", `${story.title} (${counted(lengthOf(branch), "move")}). All else is kept.`,
      [["Delete it", changing(() => {
        played.deleteBranch(id);
        showAgain();
        status.value = `Deleted ${story.title}`;
      })]]));
    for (const each of [name, remove]) each?.setAttribute("aria-label", `${each.textContent} ${story.title}`);
    const item = make("li", { className: `${isCurrent ? "current" : ""} ${branch.name ? "named" : ""}` }, go, name, remove ?? "");
    item.style.marginLeft = `${Math.min(depth, DEEPEST) / 2}rem`;
    item.addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey || event.altKey ? "" : event.key.toLowerCase();
      if (key === "n" || key === "f2") name.click();
      else if (key === "delete" || key === "backspace") remove?.click();
      else if (key !== "b") return;
      else if (!event.repeat) close();
      event.preventDefault();
    });
    return item;
  }

  list.addEventListener("keydown", (event) => {
    const item = document.activeElement?.closest("li");
    if (event.key === "ArrowUp") focus(item?.previousElementSibling);
    else if (event.key === "ArrowDown") focus(item?.nextElementSibling);
    else return;
    event.preventDefault();
  });
  show();
}

Object.assign(actions, {
  branches: (isHeld = false) => isHeld || openList(),
  bookmark: (isHeld = false) => isHeld || askName(null),
});
element("branches").addEventListener("click", openList);
