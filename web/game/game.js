// Starts a Bevy example on the page's canvas.

import { downloaded, element, fail, loadProgram, startOrExplain, uncover } from "../loading.js";

/**
 * Makes each button stand for its key, for as long as a finger is on it.
 * @param {HTMLCanvasElement} canvas
 */
function offerButtons(canvas) {
  for (const button of element("pad", HTMLElement).querySelectorAll("button")) {
    /** @param {string} type */
    const send = (type) => canvas.dispatchEvent(new KeyboardEvent(type, { code: button.value, key: "Unidentified" }));
    button.onpointerdown = () => send("keydown");
    button.onpointerleave = button.onpointerup = () => send("keyup");
    // Bevy lets go of every key when its canvas loses the focus.
    button.onmousedown = (event) => event.preventDefault();
    button.oncontextmenu = (event) => event.preventDefault();
  }
}

await startOrExplain("WebGL 2", async () => {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("WebGL 2 is missing");
  }
  const [{ default: init }, program] = await downloaded(Promise.all([import("./program.js"), loadProgram("program")]));
  const canvas = element("canvas", HTMLCanvasElement);
  canvas.addEventListener("webglcontextlost", () => fail("The graphics device was lost."));
  // Bevy would keep every key to itself.
  addEventListener("keydown", (event) => event.key === "Tab" && event.stopPropagation(), { capture: true });
  offerButtons(canvas);
  uncover();
  await init({ module_or_path: program });
});
