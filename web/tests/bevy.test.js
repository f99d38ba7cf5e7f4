// The plugin, in Bevy built for each of the two APIs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { judge, picturePath, trace, withPage } from "./browser.js";
import { innerPixels, pixelsWellInside, readPicture, share } from "./pictures.js";

const SOFT_KNIGHT = "mesh.0.unique_shadow.filter=soft";

const isBlack = (color) => Math.max(...color) < 20;
const isGreen = ([red, green, blue]) => green > red && green > blue + 20;

async function screenshot(api, name, query) {
  const path = picturePath(`bevy-${api}-${name}.png`);
  let warnings;
  await withPage(api, `${api}/?${new URLSearchParams(query)}`, async (page, { log }) => {
    await page.waitForEvent("console", (message) => /\bdrawn\b/.test(message.text()));
    await page.locator("canvas").screenshot({ path });
    warnings = log.filter((line) => line.includes("WARN") && line.includes("standee"));
  });
  return { path, warnings };
}

function shadowOf(api, name, scene, overrides = []) {
  return screenshot(api, name, [["scene", scene], ["show", "shadow"], ...overrides.map((set) => ["set", set])]);
}

for (const api of ["webgpu", "webgl2"]) {
  test(`${api}: the demo is as traced`, async (t) => {
    const { path, warnings } = await shadowOf(api, "demo", "demo");
    t.diagnostic(judge("demo", path));
    assert.deepEqual(warnings, []);
  });

  test(`${api}: the demo is as traced with the hard filter`, async (t) => {
    const overrides = ["sun.shadow.filter=hard"];
    t.diagnostic(judge("demo", (await shadowOf(api, "hard", "demo", overrides)).path, overrides));
  });

  test(`${api}: the gallery is as traced`, async (t) => {
    t.diagnostic(judge("gallery", (await shadowOf(api, "gallery", "gallery")).path));
  });

  test(`${api}: the close-up is as traced`, async (t) => {
    const { path, warnings } = await shadowOf(api, "closeup", "closeup");
    t.diagnostic(judge("closeup", path, ["--object", "left", ...(api === "webgl2" ? [SOFT_KNIGHT] : [])]));
    assert.equal(warnings.length, api === "webgl2" ? 1 : 0, warnings.join("\n"));
  });

  // With no ambient light, the shade is black.
  test(`${api}: in colour and with MSAA, the gallery is dark where the tracer finds shade`, async () => {
    const { path } = await screenshot(api, "colour", { scene: "gallery", set: "ambient.intensity=0" });
    const picture = readPicture(path);
    const traced = readPicture(trace("gallery", picturePath("gallery-traced.png"), picture));
    const [shaded, sunlit] = [0, 255].map((level) => pixelsWellInside(traced, level));
    assert.ok(shaded.length > 1000);
    assert.ok(share(picture, shaded, isBlack) > 0.98);
    assert.ok(share(picture, sunlit, isBlack) < 0.01);
    assert.ok(share(picture, sunlit, isGreen) > 0.5);
  });
}

// The pixel of a point in the playable example, which is given from the hero's feet. The camera
// looks at a point 1 m above those from 24 m away, down a slope of 0.55, through a lens of 30°.
function pixelNearHero({ width, height }, [x, y, z]) {
  const [sin, cos] = [Math.sin(Math.atan(0.55)), Math.cos(Math.atan(0.55))];
  const depth = 24 - (y - 1) * sin - z * cos;
  const pixelsPerMeter = height / 2 / (depth * Math.tan(Math.PI / 12));
  const up = (y - 1) * cos - z * sin;
  return [Math.round(width / 2 + x * pixelsPerMeter), Math.round(height / 2 - up * pixelsPerMeter)];
}

async function waitForPicture(page, name, isRight) {
  for (let tries = 0; tries < 60; tries++) {
    await page.locator("canvas").screenshot({ path: picturePath(name) });
    if (isRight(readPicture(picturePath(name)))) {
      return;
    }
    await page.waitForTimeout(5000);
  }
  assert.fail(`${name} never came right`);
}

test("webgl2: the playable example draws its village, takes keys and touches, and the hero casts", async () => {
  const play = async (page) => {
    const isVillage = (picture) => share(picture, innerPixels(picture), isGreen) > 0.1;
    await waitForPicture(page, "game.png", isVillage);
    await page.getByRole("button", { name: "View" }).tap();
    // The sun is toward (4, 3.3, 3), so his chest shades the first of these points.
    await waitForPicture(page, "game-shadow.png", (picture) => {
      const [behind, ahead] = [-1, 1].map((side) => pixelNearHero(picture, [0.97 * side, 0, 0.73 * side]));
      return isBlack(picture.at(...behind)) && Math.min(...picture.at(...ahead)) > 235;
    });
    await page.locator("canvas").focus();
    await page.keyboard.press("v");
    await waitForPicture(page, "game-coverage.png", isVillage);
    await page.keyboard.press("Shift+Tab");
    assert.equal(await page.locator(":focus").innerText(), "The viewer");
  };
  await withPage("webgl2", "game/", play, { viewport: { width: 390, height: 480 }, hasTouch: true, isMobile: true });
});
