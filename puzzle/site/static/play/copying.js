// The buttons that copy a field's text.

import { field } from "./dom.js";

const COPIED_MS = 1500;

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-copies]"))) {
  const label = button.textContent, source = field(String(button.dataset.copies));
  button.addEventListener("click", async () => {
    button.style.minWidth = `${button.offsetWidth}px`; // or its neighbours would move
    try {
      await navigator.clipboard.writeText(source.value);
      button.textContent = "Copied";
    } catch {
      // Over plain HTTP there is only the older way.
      source.closest("details")?.setAttribute("open", "");
      source.select();
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = label), COPIED_MS);
  });
}
