// Using the viewer's page as a person does.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { picturePath } from "./browser.js";

export const art = (name) => readFileSync(new URL(`../../scenes/art/${name}.png`, import.meta.url));

export const says = (page, text) => page.locator("#status", { hasText: text }).waitFor({ state: "attached" });

// egui acts on a click or a key in the frame after it, and shows the outcome in the next.
export async function nextFrames(page) {
  for (let frame = 0; frame < 3; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

export async function download(page, button, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(button).click()]);
  await file.saveAs(picturePath(name));
  return picturePath(name);
}

let dropCount = 0;

// Writes files by their paths, and drags the outermost files and folders onto the page.
export async function drop(page, files) {
  const folder = picturePath(`dropped/${dropCount++}`);
  rmSync(folder, { recursive: true, force: true });
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  const outermost = new Set(Object.keys(files).map((path) => join(folder, path.split("/")[0])));
  const data = { items: [], files: [...outermost], dragOperationsMask: 1 };
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 250, data });
  }
}

// Clicks a point of the canvas. A negative x counts from its right edge.
export async function click(page, [x, y]) {
  const canvas = await page.locator("canvas").boundingBox();
  await page.mouse.move(x < 0 ? canvas.width + x : x, canvas.y + y);
  await nextFrames(page);
  await page.mouse.down();
  await page.mouse.up();
  await nextFrames(page);
}

// Clicks a number and types over it, with frames between the keys.
export async function type(page, field, text) {
  await click(page, field);
  for (const key of [...text, "Enter"]) {
    await page.keyboard.press(key);
    await nextFrames(page);
  }
}

export async function bevyCode(page) {
  await page.getByText("Bevy code").click();
  const code = await page.locator("#code-text").innerText();
  await page.getByText("Close").click();
  await page.locator("canvas").focus();
  return code;
}
