// Files and folders that are dropped on the page or chosen, and their contents.

import { element } from "./loading.js";

/** @typedef {{ path: string, file: File }} Found */

/** Files that are opened together may fill this much of the viewer's 4 GiB. */
const MOST_MEBIBYTES = 512;
const MOST_FILES = 10_000;

/**
 * Adds a file, or all that a folder holds but what is hidden. It stops once there are too many.
 * @param {FileSystemEntry} entry
 * @param {Found[]} found
 */
async function walk(entry, found) {
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  let some;
  do {
    some = await new Promise((...ends) => reader.readEntries(...ends));
    for (const child of some) {
      if (!child.name.startsWith(".") && found.length <= MOST_FILES) {
        await walk(child, found);
      }
    }
  } while (some.length > 0);
}

/** @param {DataTransferItem[]} items */
async function dropped(items) {
  // The items are gone as soon as anything is awaited.
  const taken = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Found[]} */
  const found = [];
  for (const { entry, file } of taken) {
    if (entry?.isDirectory) {
      await walk(entry, found);
    } else if (file) {
      found.push({ path: file.name, file });
    }
  }
  return found;
}

/**
 * @param {import("./program.js").Viewer} viewer
 * @param {Promise<Found[]> | Found[]} finding
 */
async function open(viewer, finding) {
  try {
    const found = await finding;
    if (found.length > MOST_FILES || found.reduce((sum, own) => sum + own.file.size, 0) > MOST_MEBIBYTES * 2 ** 20) {
      return viewer.showProblem(`A page can open only ${MOST_FILES} files and ${MOST_MEBIBYTES} MiB at once.`);
    }
    /** @param {Found} own */
    const read = ({ path, file }) => file.arrayBuffer().catch((error) => Promise.reject(`${path}: ${error.message}`));
    const contents = await Promise.all(found.map(read));
    for (const [index, { path }] of found.entries()) {
      viewer.addFile(path, new Uint8Array(contents[index]));
    }
  } catch (error) {
    return viewer.showProblem(`The files could not be read. ${error}`);
  }
  viewer.openFiles();
}

/** @param {import("./program.js").Viewer} viewer */
export function takeFiles(viewer) {
  for (const kind of ["files", "folder"]) {
    const chooser = element(kind, HTMLInputElement);
    element(`open-${kind}`, HTMLElement).onclick = () => chooser.click();
    chooser.onchange = () => {
      const found = [...(chooser.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      const shown = found.filter(({ path }) => !path.includes("/."));
      // Or choosing the same file again, after an edit, would do nothing.
      chooser.value = "";
      if (found.length > 0) {
        open(viewer, shown);
      }
    };
  }
  /** @param {DragEvent} event */
  const take = (event) => {
    event.preventDefault();
    event.stopPropagation();
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (event.type === "drop" && items.length > 0) {
      open(viewer, dropped(items));
    }
  };
  // Ahead of the canvas's own listeners.
  addEventListener("dragover", take, { capture: true });
  addEventListener("drop", take, { capture: true });
}
