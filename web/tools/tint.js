// Hands WGSL files to Tint, Chrome's compiler, which refuses some of what naga accepts.

import { readFileSync } from "node:fs";
import { create } from "webgpu";

// Dawn's null back end needs no GPU. It is kept here, or it would be collected while in use.
export const gpu = create(["backend=null"]);
const device = await (await gpu.requestAdapter())?.requestDevice();
const paths = process.argv.slice(2);
if (!device || paths.length === 0) {
  throw new Error(device ? "no shader is named" : "Dawn has no adapter");
}

let refused = 0;
for (const path of paths) {
  device.pushErrorScope("validation");
  device.createShaderModule({ code: readFileSync(path, "utf8") });
  const error = await device.popErrorScope();
  if (error) {
    console.error(`${path}: ${error.message}`);
    refused += 1;
  }
}
console.log(`Tint refused ${refused} of ${paths.length} shaders.`);
process.exit(refused === 0 ? 0 : 1);
