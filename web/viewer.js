// The page around the viewer: files in, downloads out, and a worker for the ray tracer.

import { copyCode, showCode } from "./code.js";
import { takeFiles } from "./files.js";
import { downloaded, element, fail, loadProgram, startOrExplain, uncover } from "./loading.js";

/** @typedef {typeof import("./program.js")} Exports */

/**
 * @typedef {object} Status
 * @property {string} scene
 * @property {string | null} builtIn
 * @property {boolean} hasUnsaved
 * @property {string[]} problems
 * @property {string | null} verdict
 * @property {string | null} deviceLoss
 */

/** The built-in scene that the address names, or `null` while the user's own files are open. */
let addressed = /** @type {string | null | undefined} */ (undefined);

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string | null} scene */
function follow(scene) {
  // The first address stays as it was typed.
  if (addressed !== undefined && scene !== addressed) {
    history.replaceState(null, "", scene ? `?scene=${scene}` : location.pathname);
  }
  addressed = scene;
}

/** @param {string} json */
function report(json) {
  /** @type {Status} */
  const status = JSON.parse(json);
  document.title = `${status.hasUnsaved ? "*" : ""}${status.scene} – Standee`;
  const lines = [`Showing ${status.scene}`, ...status.problems, status.verdict ?? ""];
  element("status", HTMLOutputElement).value = lines.join("\n");
  follow(status.builtIn);
  const hasSomethingToLose = status.hasUnsaved || status.builtIn === null;
  window.onbeforeunload = hasSomethingToLose ? (event) => event.preventDefault() : null;
  if (status.deviceLoss !== null) {
    fail(`The graphics device was lost. Download the scene to keep your settings, and reload.\n\n${status.deviceLoss}`);
  }
}

/**
 * What starts and stops the worker, which runs on a copy of the program's memory.
 * @param {Exports} exports
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.Memory} memory
 */
function tracer({ hear, endTrace }, program, memory) {
  /** @type {Worker | undefined} */
  let current;
  return {
    startTracer() {
      const worker = new Worker("tracer.js", { type: "module" });
      current = worker;
      worker.onmessage = ({ data }) => (data ? hear(data.kind, data.bytes) : endTrace());
      worker.onerror = endTrace;
      // The memory is whole only once the program has returned.
      setTimeout(() => {
        const copy = memory.buffer.slice(0);
        worker.postMessage({ program, copy }, [copy]);
      });
    },
    stopTracer() {
      current?.terminate();
    },
  };
}

/** What takes the keyboard out of the canvas, once Tab has passed the viewer's own controls. */
function keyboard() {
  /** @type {KeyboardEvent | undefined} */
  let last;
  /** @param {KeyboardEvent} event */
  const note = (event) => {
    last = event;
    // Loading the page again would lose the user's files.
    if (event.key === "F5" && addressed === null) {
      event.preventDefault();
    }
  };
  addEventListener("keydown", note, { capture: true });
  return {
    leaveCanvas() {
      const next = element(last?.shiftKey ? "play" : "open-files", HTMLElement);
      if (last?.key === "Tab") {
        // The program must have returned before it hears that it has lost the focus.
        setTimeout(() => next.focus());
      }
    },
  };
}

/** @param {import("./program.js").Viewer} viewer */
function offerResults(viewer) {
  element("scene", HTMLElement).onclick = () => viewer.downloadScene();
  element("picture", HTMLElement).onclick = () => viewer.downloadPicture();
  element("code", HTMLElement).onclick = () => showCode(viewer.bevyCode() ?? "");
  element("copy", HTMLElement).onclick = copyCode;
}

/** @param {string} code */
function offerCode(code) {
  setTimeout(() => {
    showCode(code);
    copyCode();
  });
}

await startOrExplain("WebGPU or WebGL 2", async () => {
  const [exports, program] = await downloaded(Promise.all([import("./program.js"), loadProgram("program")]));
  const { memory } = await exports.default({ module_or_path: program });
  const standeeHost = { download, report, offerCode, ...keyboard(), ...tracer(exports, program, memory) };
  Object.assign(globalThis, { standeeHost });
  const query = new URLSearchParams(location.search);
  const seconds = query.has("time") ? Number(query.get("time")) || 0 : undefined;
  const canvas = element("canvas", HTMLCanvasElement);
  const viewer = await exports.Viewer.start(canvas, query.get("scene") || "demo", seconds);
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) {
      fail("The viewer has stopped, perhaps for lack of memory.");
    }
  });
  canvas.addEventListener("webglcontextlost", () => viewer.loseDevice("The browser took its WebGL context away."));
  // egui types through this, and gives it the focus itself.
  document.querySelector("main input")?.setAttribute("tabindex", "-1");
  takeFiles(viewer);
  offerResults(viewer);
  // Keys belong to the scene, not to the last button that was clicked.
  element("actions", HTMLFieldSetElement).onmousedown = (event) => event.preventDefault();
  element("actions", HTMLFieldSetElement).disabled = false;
  uncover();
  canvas.focus();
});
