// The cover over a canvas: a progress bar while a program loads, or the reason that it can't run.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

/** @param {string} message */
export function fail(message) {
  element("cover-text", HTMLElement).textContent = message;
  element("progress", HTMLElement).hidden = true;
  element("reload", HTMLElement).hidden = false;
  element("reload", HTMLElement).onclick = () => location.reload();
  element("cover", HTMLElement).hidden = false;
}

export function uncover() {
  element("cover", HTMLElement).hidden = true;
}

class DownloadError extends Error {}

/**
 * Blames the network for a failure, unless the browser lacks something or can't compile what came.
 * @template T
 * @param {Promise<T>} download
 */
export function downloaded(download) {
  return download.catch((error) => {
    const isBrowsers = [ReferenceError, SyntaxError, WebAssembly.CompileError].some((kind) => error instanceof kind);
    throw isBrowsers ? error : new DownloadError(error.message);
  });
}

/**
 * Fetches and compiles a program. `scripts/web` packs it, since not every server would.
 * @param {string} name
 * @returns {Promise<WebAssembly.Module>}
 */
export async function loadProgram(name) {
  const response = await fetch(`${name}_bg.wasm.gzip`);
  if (!response.ok || !response.body) {
    throw new Error(`${response.url} could not be fetched (${response.status})`);
  }
  const bar = element("progress", HTMLProgressElement);
  bar.max = Number(response.headers.get("Content-Length")) || Number.MAX_SAFE_INTEGER;
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.byteLength;
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * Runs a page's start, and tells the user if it fails.
 * @param {string} needs What the browser must have.
 * @param {() => Promise<void>} start
 */
export async function startOrExplain(needs, start) {
  try {
    await start();
  } catch (error) {
    if (error instanceof DownloadError) {
      return fail(`Standee could not be downloaded. Check your connection, and reload.\n\n${error.message}`);
    }
    fail(
      `Standee can't run in this browser. It needs ${needs}: try a recent Chrome, Edge, Firefox or Safari, ` +
        `with hardware acceleration switched on.\n\n${error}`,
    );
  }
}
