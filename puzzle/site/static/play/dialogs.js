// Dialogs over the game. The browser keeps the focus in each, closes it on Escape, and then gives the focus back.

let opened = 0;

/**
 * Returns a new element. Strings among the children are only ever text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => void} onclick */
export const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);
/** @param {Node[]} buttons */
export const answers = (...buttons) => make("div", { className: "answers" }, ...buttons);

/** Opens a dialog, and returns a function that closes it. @param {string} title @param {Node[]} content */
export function openDialog(title, content, className = "") {
  const id = `dialog-${++opened}`, dialog = make("dialog", { className }, make("h2", { id }, title), ...content);
  const note = dialog.querySelector(":scope > p");
  dialog.setAttribute("aria-labelledby", id);
  if (note) dialog.setAttribute("aria-describedby", (note.id = `${id}-note`));
  // Removed at once, or it would keep the focus, and take the game's keys, until the next frame.
  const close = () => {
    dialog.close();
    dialog.remove();
  };
  for (const name of ["cancel", "close"]) dialog.addEventListener(name, close);
  // The key or the double click that opened it is no answer.
  dialog.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  dialog.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  return close;
}

/** Asks a question. Cancel comes first, so that it has the focus. @param {string} title @param {string} text @param {[string, () => void][]} choices */
export function ask(title, text, choices) {
  const buttons = choices.map(([label, choose], index) => button(label, () => {
    close();
    choose();
  }, index ? "" : "primary"));
  const close = openDialog(title, [make("p", {}, text), answers(button("Cancel", () => close()), ...buttons)]);
}
