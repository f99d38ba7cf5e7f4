// What a newcomer does on the viewer's page. None of it depends on the API, so it runs on WebGL 2.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { picturePath, withPage } from "./browser.js";
import { innerPixels, readPicture, share } from "./pictures.js";
import { art, bevyCode, click, download, drop, nextFrames, says, type } from "./viewer.js";

const WINDOW = { viewport: { width: 900, height: 600 } };
const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

// Where controls lie on the canvas of that window. A sheet's own rows push the others down.
const SCENE_MENU = [30, 15];
const menuItem = (index) => [60, 46 + 23 * index];
const COPY_FOR_BEVY = [60, 260];
const [AZIMUTH, ELEVATION, INTENSITY] = [0, 1, 2].map((row) => [-75, 238 + 24 * row]);
const TWO_CASCADES = [-138, 416];
const FRAME_SIZE = [
  [-160, 90],
  [-110, 90],
];

const scene = (rest) => `camera = { position = [0, 1, 5], target = [0, 1, 0] }
sun = { azimuth = 60, elevation = 40, shadow = { resolution = 512, distance = 4 } }
${rest}`;
const FLOOR = 'mesh = [{ shape = "plane", size = [9, 9] }]\n';
const YARD = scene(`${FLOOR}sprite = [{ image = "art/tree.png", pixels_per_meter = 40, directions.order = ["left"] }]`);

const MODEL = JSON.stringify({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: "textures/bark.png" }],
  accessors: ["VEC3", "VEC2"].map((type) => ({ bufferView: 0, componentType: 5126, count: 3, type })),
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ byteLength: 36, uri: "shape.bin" }],
});
const SHAPE = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);

function pageTest(name, use, options = WINDOW, query = "?scene=gallery&time=0") {
  const start = async (page) => {
    await says(page, "Showing");
    await use(page);
  };
  test(name, () => withPage("webgl2", query, start, options));
}

async function open(page, name, files) {
  await drop(page, files);
  await says(page, `Showing ${name}`);
  await nextFrames(page);
}

const picture = async (page, name) => readPicture(await download(page, "Download picture", `page-${name}.png`));
const shade = (shadows) => share(shadows, innerPixels(shadows), ([grey]) => grey < 128);

pageTest("typed numbers arrive whole while the day plays, and reach the code", async (page) => {
  const day = scene(`${FLOOR}day.length = 1e5`);
  await open(page, "day.toml", { "day.toml": day });
  await type(page, AZIMUTH, "-45");
  await page.keyboard.press("p");
  await type(page, ELEVATION, "42.5");
  await type(page, INTENSITY, "1,5");
  const code = await bevyCode(page);
  const [azimuth, elevation] = [...code.matchAll(/(-?[\d.]+)_f32/g)].map((match) => Number(match[1]));
  assert.ok(Math.abs(azimuth + 45) < 0.2 && Math.abs(elevation + 42.5) < 0.01, code);
  assert.match(code, /illuminance: 4703.0/);
});

pageTest("more cascades keep the shadows, and a picture is saved at the window's size", async (page) => {
  await page.keyboard.press("2");
  await nextFrames(page);
  const one = await picture(page, "one-map");
  await click(page, TWO_CASCADES);
  assert.match(await bevyCode(page), /cascades: 2/);
  const two = await picture(page, "two-cascades");
  assert.ok(shade(one) > 0.01 && shade(two) > 0.95 * shade(one), `${shade(one)} and ${shade(two)}`);
  assert.equal(one.width, WINDOW.viewport.width - 296);
});

pageTest("a verdict goes out of date, and a download opens to the same picture", async (page) => {
  await open(page, "yard.toml", { "yard.toml": YARD, "art/tree.png": art("oak") });
  await page.keyboard.press("t");
  await says(page, /(Passes|Fails)/);
  await page.mouse.move(100, 250);
  await page.mouse.down();
  await page.mouse.move(160, 290, { steps: 3 });
  await nextFrames(page);
  await page.mouse.up();
  await says(page, "Out of date");
  await page.keyboard.press("t");
  await nextFrames(page);

  const before = readFileSync(await download(page, "Download picture", "page-before.png"));
  const text = readFileSync(await download(page, "Download scene", "yard.toml"), "utf8");
  assert.match(text, /paused_at/);
  await open(page, "again.toml", { "again.toml": text });
  assert.ok(before.equals(readFileSync(await download(page, "Download picture", "page-after.png"))));
});

pageTest("a model opens with its folder, or with textures that come later", async (page) => {
  const parts = { "shape.bin": SHAPE, "textures/bark.png": art("oak") };
  await drop(page, { "late.gltf": MODEL });
  await says(page, "isn't among the files");
  await open(page, "late.gltf", parts);
  await open(page, "pack/whole.gltf", {
    "pack/whole.gltf": MODEL,
    "pack/shape.bin": SHAPE,
    "pack/textures/bark.png": art("pine"),
  });
});

pageTest("files that are missing, alike, unrelated or damaged get a message", async (page) => {
  await drop(page, { "own.toml": scene('sprite = [{ image = "art/hero.png" }]') });
  await says(page, "can't read art/hero.png");
  const both = scene('sprite = [{ image = "hero/idle.png" }, { image = "orc/idle.png" }]');
  await drop(page, { "both.toml": both, "idle.png": art("oak") });
  await says(page, "can't be both");
  await open(page, "both.toml", { "hero/idle.png": art("oak"), "orc/idle.png": art("sign") });

  await open(page, "a.png", { "a.png": art("oak"), "b.png": art("pine"), "c.png": art("sign") });
  await says(page, /doesn't use b.png[\s\S]*doesn't use c.png/);
  await open(page, "tree.png", { "tree.png": art("oak"), "package.json": '{ "name": "game" }' });
  await says(page, "package.json");

  const jpeg = await page.screenshot({ type: "jpeg" });
  await drop(page, { "cut.jpg": jpeg.subarray(0, jpeg.length / 2) });
  await says(page, /Showing tree.png[\s\S]*can't read cut.jpg/);
});

pageTest("a sheet is cut into frames, and keeps them through a repaint and F5", async (page) => {
  await open(page, "mine.png", { "mine.png": art("hero") });
  assert.equal(new URL(page.url()).search, "");
  await type(page, FRAME_SIZE[0], "24");
  await type(page, FRAME_SIZE[1], "32");
  const before = await picture(page, "cut");
  await page.screenshot({ path: picturePath("page-sheet.png") });

  await drop(page, { "mine.png": art("wizard") });
  // A headless browser doesn't reload for this key, so ask whether the page would have let it.
  const key = { key: "F5", bubbles: true, cancelable: true };
  const isLet = (canvas, key) => canvas.dispatchEvent(new KeyboardEvent("keydown", key));
  assert.equal(await page.locator("canvas").evaluate(isLet, key), false);
  assert.match(await bevyCode(page), /from_grid\(uvec2\(24, 32\), 4, 5/);
  const after = await picture(page, "repainted");
  assert.ok(innerPixels(after).some((pixel) => `${after.at(...pixel)}` !== `${before.at(...pixel)}`));
});

pageTest("half-clear art blends in linear light, on the canvas and in a download", async (page) => {
  const sky = "sky = { zenith = [0, 0, 0], horizon = [0, 0, 0] }\n";
  const veil = 'sprite = [{ image = "a.png", billboard = "fixed", overlay.color = "#c8c8c8", opacity = 0.5 }]';
  await open(page, "veil.toml", { "veil.toml": scene(sky + veil), "a.png": art("rug") });
  await page.screenshot({ path: picturePath("page-veil-shown.png") });
  // Half of the light of 200 is 146.
  for (const shown of [await picture(page, "veil"), readPicture(picturePath("page-veil-shown.png"))]) {
    assert.ok(Math.abs(shown.at(302, 300)[0] - 146) <= 2, `${shown.at(302, 300)}`);
  }
});

pageTest(
  "a misspelt scene gives the demo and the cause, and the address follows the menu",
  async (page) => {
    await says(page, /Showing demo[\s\S]*did you mean `gallery`/);
    await click(page, SCENE_MENU);
    await click(page, menuItem(2));
    await says(page, "Showing gallery");
    assert.equal(new URL(page.url()).search, "?scene=gallery");
  },
  WINDOW,
  "?scene=galery&time=0",
);

for (const file of ["program_bg.wasm.gzip", "program.js"]) {
  test(`if ${file} doesn't come, the page says so and can try again`, async () => {
    const prepare = (page) => page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    const retry = async (page) => {
      await page.getByText("could not be downloaded").waitFor();
      await page.getByText("Reload the page").click();
      await says(page, "Showing gallery");
    };
    await withPage("webgl2", "?scene=gallery&time=0", retry, { ...WINDOW, prepare, expected: /ERR_FAILED/ });
  });
}

pageTest("a refused clipboard and a lost context each get a message, and the scene can be saved", async (page) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("denied", "NotAllowedError"));
  });
  await click(page, SCENE_MENU);
  await click(page, COPY_FOR_BEVY);
  await page.getByText("refused the clipboard").waitFor();
  assert.match(await page.evaluate(() => getSelection().toString()), /fn spawn_scene/);
  await page.getByText("Close").click();

  await page.locator("canvas").focus();
  await page.keyboard.press("p");
  await nextFrames(page);
  const lose = (canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  await page.locator("canvas").evaluate(lose);
  await page.getByText("graphics device was lost").waitFor();
  assert.match(readFileSync(await download(page, "Download scene", "rescued.toml"), "utf8"), /beside a wall/);
});

pageTest("the keyboard alone moves the camera, and leaves the canvas at either end", async (page) => {
  await open(page, "yard.toml", { "yard.toml": YARD, "art/tree.png": art("oak") });
  await page.keyboard.press("h");
  const code = await bevyCode(page);
  await page.keyboard.press("q");
  await nextFrames(page);
  assert.notEqual(await bevyCode(page), code);
  for (const [key, end] of [
    ["Tab", "open-files"],
    ["Shift+Tab", "play"],
  ]) {
    await page.locator("canvas").focus();
    for (let stops = 0; (await page.evaluate(() => document.activeElement.id)) !== end; stops++) {
      assert.ok(stops < 20, `${key} never left the canvas`);
      await page.keyboard.press(key);
      await nextFrames(page);
    }
  }
});

pageTest(
  "a phone shows both knights across its whole width, with or without the settings",
  async (page) => {
    await nextFrames(page);
    await page.screenshot({ path: picturePath("page-phone.png") });
    await page.keyboard.press("h");
    await page.keyboard.press("3");
    await nextFrames(page);
    await page.screenshot({ path: picturePath("page-phone-settings.png") });
    const coverage = await picture(page, "phone-coverage");
    assert.ok(coverage.width === PHONE.viewport.width && coverage.height > 300, `${coverage.height}`);
    // Only the left knight's own map is tinted red.
    const isRed = ([red, green, blue]) => red > green + 30 && red > blue + 30;
    const left = innerPixels(coverage).filter(([x]) => x < coverage.width / 3);
    assert.ok(share(coverage, left, isRed) > 0.05);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  PHONE,
  "?scene=closeup&time=0",
);
