// Headless Chromium on SwiftShader, the built site on localhost, and the judge.

import { execFileSync } from "node:child_process";
import { createReadStream, mkdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

const target = process.env.STANDEE_TARGET;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATIENCE_MS = Number(process.env.STANDEE_PATIENCE ?? 300) * 1000;
const TROUBLE = /ERROR|panicked|GL_INVALID|Invalid|WebGL: INVALID/;

const COMMON_FLAGS = ["--use-angle=swiftshader", "--disable-background-networking", "--disable-component-update"];
const FLAGS = {
  webgpu: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-webgpu-adapter=swiftshader",
    "--use-vulkan=swiftshader",
  ],
  webgl2: ["--enable-unsafe-swiftshader"],
  neither: ["--disable-3d-apis"],
};

const server = createServer((request, response) => {
  const path = join(target, "site", new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) {
    return response.writeHead(404).end();
  }
  response.writeHead(200, {
    "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
    "Content-Length": size,
  });
  createReadStream(path).pipe(response);
});
before(() => new Promise((resolve) => server.listen(0, "127.0.0.1", resolve)));
after(() => server.close());

export function picturePath(name) {
  mkdirSync(join(target, "web-pictures"), { recursive: true });
  return join(target, "web-pictures", name);
}

// Runs `use` on a page, and fails as soon as the page logs an error that `expected` doesn't match.
// `prepare` gets the page before it loads. The other options are Playwright's.
export async function withPage(api, path, use, { expected, prepare, ...options } = {}) {
  const program = process.env.CHROMIUM ?? "chromium";
  const browser = await chromium.launch({
    executablePath: execFileSync("which", [program], { encoding: "utf8" }).trim(),
    args: [...COMMON_FLAGS, ...FLAGS[api]],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1100, height: 500 }, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    if (api !== "webgpu") {
      await page.addInitScript(() => delete Navigator.prototype.gpu);
    }
    const [log, requests] = [[], []];
    page.on("request", (request) => requests.push(request));
    const trouble = new Promise((_, reject) => {
      page.on("pageerror", reject);
      page.on("console", (message) => {
        log.push(message.text());
        const isError = message.type() === "error" || TROUBLE.test(message.text());
        if (isError && !expected?.test(message.text())) {
          reject(new Error(message.text()));
        }
      });
    });
    await prepare?.(page);
    const opened = page.goto(`http://127.0.0.1:${server.address().port}/${path}`, { waitUntil: "commit" });
    await Promise.race([trouble, opened.then(() => use(page, { log, requests }))]);
  } finally {
    await browser.close();
  }
}

// Throws unless a picture of the shadow view is as the ray tracer's. Returns the figures.
export function judge(scene, picture, overrides = []) {
  return execFileSync(join(target, "debug/examples/judge"), [scene, picture, ...overrides], {
    encoding: "utf8",
  }).trim();
}

// Writes the ray tracer's shadow view of a scene.
export function trace(scene, path, { width, height }) {
  execFileSync(join(target, "debug/standee"), ["trace", scene, "-o", path, "--size", `${width}x${height}`]);
  return path;
}
