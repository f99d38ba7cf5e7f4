// Reading a picture's pixels, and measuring them.

import { readFileSync } from "node:fs";
import { PNG } from "pngjs";

export function readPicture(path) {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return { width, height, at };
}

// Every pixel but the outermost, as [x, y].
export function innerPixels({ width, height }) {
  return Array.from({ length: (width - 2) * (height - 2) }, (_, index) => [
    1 + (index % (width - 2)),
    1 + Math.floor(index / (width - 2)),
  ]);
}

// The pixels of a shadow view that have one grey level, as all their neighbours do.
export function pixelsWellInside(picture, level) {
  const steps = [-1, 0, 1];
  return innerPixels(picture).filter(([x, y]) =>
    steps.every((right) => steps.every((down) => picture.at(x + right, y + down)[0] === level)),
  );
}

// The share of some pixels whose colour passes a test.
export function share(picture, pixels, test) {
  return pixels.filter(([x, y]) => test(picture.at(x, y))).length / pixels.length;
}
