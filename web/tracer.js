// The worker that ray-traces a frame. `tracing.rs` says why it takes a copy of the viewer's memory.

import init, { trace } from "./program.js";

const PAGE_BYTES = 65536;

/**
 * @param {number} kind
 * @param {Uint8Array} bytes A view of the whole memory, which mustn't be sent with it.
 */
function tell(kind, bytes) {
  postMessage({ kind, bytes: bytes.slice() });
}

Object.assign(globalThis, { standeeHost: { tell } });

/** @param {MessageEvent<{ program: WebAssembly.Module, copy: ArrayBuffer }>} event */
self.onmessage = async ({ data }) => {
  try {
    const { memory } = await init({ module_or_path: data.program });
    memory.grow((data.copy.byteLength - memory.buffer.byteLength) / PAGE_BYTES);
    new Uint8Array(memory.buffer).set(new Uint8Array(data.copy));
    trace();
  } finally {
    postMessage(null);
  }
};
