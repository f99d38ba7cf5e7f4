// The dialog that shows code for a game, and copies it.

import { element } from "./loading.js";

/** @param {string} code */
export function showCode(code) {
  element("code-text", HTMLElement).textContent = code;
  element("copy-outcome", HTMLOutputElement).value = "";
  element("code-dialog", HTMLDialogElement).showModal();
}

export async function copyCode() {
  const [code, outcome] = [element("code-text", HTMLElement), element("copy-outcome", HTMLOutputElement)];
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    outcome.value = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    outcome.value = "The browser refused the clipboard. The code is selected, so press Ctrl+C.";
  }
}
