// The page around the viewer: files in, downloads out, and a worker for the ray tracer.

import { element, fail, loadProgram, startOrExplain, uncover } from "./loading.js";
import init, { endTrace, hear, Viewer } from "./program.js";

/**
 * @typedef {object} Status
 * @property {string} scene
 * @property {boolean} hasUnsaved
 * @property {string | null} problem
 * @property {string | null} verdict
 * @property {string | null} deviceLoss
 */

/** Files that are opened together may fill this much of the viewer's 4 GiB. */
const MOST_MEBIBYTES = 512;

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

/** @param {string} json */
function report(json) {
  /** @type {Status} */
  const status = JSON.parse(json);
  document.title = `${status.hasUnsaved ? "*" : ""}${status.scene} – Standee`;
  element("status", HTMLOutputElement).value = status.problem ?? status.verdict ?? `Showing ${status.scene}`;
  window.onbeforeunload = status.hasUnsaved ? (event) => event.preventDefault() : null;
  if (status.deviceLoss !== null) {
    fail(`The graphics device was lost. Download the scene to keep your settings, and reload.\n\n${status.deviceLoss}`);
  }
}

/**
 * What starts and stops the worker, which runs on a copy of the program's memory.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.Memory} memory
 */
function tracer(program, memory) {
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

/**
 * @param {Viewer} viewer
 * @param {File[]} files
 */
async function open(viewer, files) {
  const mebibytes = files.reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  const names = files.map((file) => file.name).join(", ");
  if (mebibytes > MOST_MEBIBYTES) {
    return alert(`Cannot open ${names}: a page can take only ${MOST_MEBIBYTES} MiB at once.`);
  }
  const contents = await Promise.all(files.map((file) => file.arrayBuffer())).catch(() => undefined);
  if (!contents) {
    return alert(`Cannot read ${names}. For a folder, open the files that are in it.`);
  }
  for (const [index, file] of files.entries()) {
    viewer.addFile(file.name, new Uint8Array(contents[index]));
  }
  viewer.openFiles();
}

/** @param {Viewer} viewer */
function takeFiles(viewer) {
  const chooser = element("files", HTMLInputElement);
  /** @param {FileList | null | undefined} files */
  const openAny = (files) => files?.length && open(viewer, [...files]);
  element("open", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    openAny(chooser.files);
    // Or choosing the same file again, after an edit, would do nothing.
    chooser.value = "";
  };
  /** @param {DragEvent} event */
  const take = (event) => {
    event.preventDefault();
    event.stopPropagation();
    openAny(event.type === "drop" ? event.dataTransfer?.files : undefined);
  };
  // Ahead of the canvas's own listeners.
  addEventListener("dragover", take, { capture: true });
  addEventListener("drop", take, { capture: true });
}

/** @param {Viewer} viewer */
function offerResults(viewer) {
  const [code, copy] = [element("code-text", HTMLElement), element("copy", HTMLElement)];
  element("scene", HTMLElement).onclick = () => viewer.downloadScene();
  element("picture", HTMLElement).onclick = () => viewer.downloadPicture();
  element("code", HTMLElement).onclick = () => {
    code.textContent = viewer.bevyCode() ?? "";
    copy.textContent = "Copy";
    element("code-dialog", HTMLDialogElement).showModal();
  };
  copy.onclick = async () => {
    await navigator.clipboard.writeText(code.textContent ?? "");
    copy.textContent = "Copied";
  };
}

await startOrExplain("WebGPU or WebGL 2", async () => {
  const program = await loadProgram("program");
  const { memory } = await init({ module_or_path: program });
  Object.assign(globalThis, { standeeHost: { download, report, ...tracer(program, memory) } });
  const query = new URLSearchParams(location.search);
  const seconds = query.has("time") ? Number(query.get("time")) || 0 : undefined;
  const canvas = element("canvas", HTMLCanvasElement);
  const viewer = await Viewer.start(canvas, query.get("scene") ?? "demo", seconds);
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) {
      fail("The viewer has stopped, perhaps for lack of memory. Reload the page to start again.");
    }
  });
  takeFiles(viewer);
  offerResults(viewer);
  // Keys belong to the scene, not to the last button that was clicked.
  element("actions", HTMLFieldSetElement).onmousedown = (event) => event.preventDefault();
  element("actions", HTMLFieldSetElement).disabled = false;
  uncover();
  canvas.focus();
});
