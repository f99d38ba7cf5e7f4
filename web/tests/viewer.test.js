// The viewer's page, and through it the wgpu library.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { judge, picturePath, withPage } from "./browser.js";
import { readPicture } from "./pictures.js";
import { art, download, drop, nextFrames, says } from "./viewer.js";

const HERO = art("hero");
const ATLAS = JSON.stringify({
  frames: { front: { frame: { x: 0, y: 0, w: 24, h: 32 } } },
  meta: { image: "art/mine.png" },
});

// In the viewer, he walks only while a key is held.
const HERO_STANDS = "sprite.0.animation={frames=[0]}";

// The viewer widens a lens, so that a narrow picture shows as much from side to side as one of 16:9.
function widenedLens(fov, { width, height }) {
  const tangent = Math.tan((fov * Math.PI) / 360) * Math.max(1, 16 / 9 / (width / height));
  return `camera.fov=${(Math.atan(tangent) * 360) / Math.PI}`;
}

for (const api of ["webgpu", "webgl2"]) {
  for (const scene of ["demo", "gallery", "closeup"]) {
    test(`${api}: the ${scene} is as traced`, async (t) => {
      await withPage(api, `?scene=${scene}&time=0`, async (page) => {
        await says(page, `Showing ${scene}`);
        await page.screenshot({ path: picturePath(`viewer-${api}-${scene}.png`) });
        await page.keyboard.press("2");
        await nextFrames(page);
        const picture = await download(page, "Download picture", `viewer-${api}-${scene}-shadow.png`);
        t.diagnostic(judge(scene, picture, { demo: [HERO_STANDS], closeup: ["--object", "left"] }[scene]));
      });
    });
  }

  test(`${api}: an artist's own files are opened, traced and saved, and never sent`, async (t) => {
    const tablet = { width: 768, height: 1024 };
    await withPage(
      api,
      "?scene=gallery&time=0",
      async (page, { requests }) => {
        await says(page, "Showing gallery");
        await page.locator("#files").setInputFiles([
          { name: "mine.png", mimeType: "image/png", buffer: HERO },
          { name: "mine.json", mimeType: "application/json", buffer: Buffer.from(ATLAS) },
        ]);
        await says(page, "Showing mine.json");

        await page.keyboard.press("t");
        await says(page, "Passes, with");
        await nextFrames(page);
        await page.screenshot({ path: picturePath(`viewer-${api}-tablet.png`) });
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), tablet.width);

        await drop(page, { "cut.png": HERO.subarray(0, 60) });
        await says(page, "can't read cut.png");
        assert.equal(await page.title(), "mine.json – Standee");

        writeFileSync(picturePath("mine.json"), ATLAS.replace("art/", ""));
        writeFileSync(picturePath("mine.png"), HERO);
        const scene = await download(page, "Download scene", "mine.toml");
        const picture = await download(page, "Download picture", `viewer-${api}-own.png`);
        t.diagnostic(judge(scene, picture, [widenedLens(35, readPicture(picture))]));

        await page.getByText("Bevy code").click();
        assert.match(await page.locator("#code-text").innerText(), /SunShadow \{\s+distance: Some\(5.0\),/);
        for (const request of requests) {
          assert.ok(request.method() === "GET" && /^(blob:)?http:..127.0.0.1/.test(request.url()), request.url());
        }
      },
      { viewport: tablet },
    );
  });
}

test("with neither API the page says so", async () => {
  await withPage("neither", "", (page) => page.getByText("needs WebGPU or WebGL 2").waitFor());
});
