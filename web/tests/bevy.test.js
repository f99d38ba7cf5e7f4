// The plugin, in Bevy built for each of the two APIs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { judge, picturePath, withPage } from "./browser.js";

const SOFT_KNIGHT = "mesh.0.unique_shadow.filter=soft";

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

  // Not the gallery, whose fading sprites are a stipple under this filter.
  test(`${api}: the demo is as traced with the hard filter`, async (t) => {
    const overrides = ["sun.shadow.filter=hard"];
    t.diagnostic(judge("demo", (await shadowOf(api, "hard", "demo", overrides)).path, overrides));
  });

  test(`${api}: the gallery is as traced`, async (t) => {
    t.diagnostic(judge("gallery", (await shadowOf(api, "gallery", "gallery")).path));
  });

  test(`${api}: the close-up is as traced`, async (t) => {
    const { path, warnings } = await shadowOf(api, "closeup", "closeup");
    t.diagnostic(judge("closeup", path, api === "webgl2" ? [SOFT_KNIGHT] : []));
    assert.equal(warnings.length, api === "webgl2" ? 1 : 0, warnings.join("\n"));
  });

  test(`${api}: the gallery is drawn in colour with MSAA, and no error`, async () => {
    await screenshot(api, "colour", { scene: "gallery" });
  });
}

test("webgl2: the playable example loads its art and draws", async () => {
  await withPage(
    "webgl2",
    "game/",
    async (page, { requests }) => {
      const canvas = page.locator("canvas");
      // A picture of the village is far larger than one of a blank canvas.
      while ((await canvas.screenshot({ path: picturePath("game.png") })).length < 200_000) {
        await page.waitForTimeout(5000);
      }
      assert.ok(requests.some((request) => request.url().endsWith("assets/hero.png")));
    },
    { width: 800, height: 480 },
  );
});
