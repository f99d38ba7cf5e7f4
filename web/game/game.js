// Starts a Bevy example on the page's canvas.

import { loadProgram, startOrExplain, uncover } from "../loading.js";
import init from "./program.js";

await startOrExplain("WebGL 2", async () => {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("WebGL 2 is missing");
  }
  const program = await loadProgram("program");
  uncover();
  await init({ module_or_path: program });
});
