import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "hazumi";
import { type OutlineOptions, outlineOf, type Pixels } from "hazumi/import";

function picture(width: number, height: number, alpha: (x: number, y: number) => number | boolean): Pixels {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    data[4 * at + 3] = 255 * Number(alpha((at % width) + 0.5, Math.floor(at / width) + 0.5));
  }
  return { width, height, data };
}

function weigh(image: Pixels, options?: OutlineOptions): number[] {
  const world = new World();
  return outlineOf(image, options).map((shape) => world.add({ shape }).mass);
}

test("blocks of pixels keep their corners, about the image's centre", () => {
  const image = picture(
    40,
    20,
    (x, y) => (x < 20 && !(x > 5 && x < 9 && y > 5 && y < 15)) || (x > 30 && y < 6),
  );
  const corners = outlineOf(image).map(
    (shape) => shape.type === "polygon" && [shape.points, ...(shape.holes ?? [])],
  );
  assert.deepEqual(
    corners.flatMap((rings) => (rings || []).map((ring) => ring.map(String).sort().join(" "))).sort(),
    ["-11,-5 -11,5 -15,-5 -15,5", "-20,-10 -20,10 0,-10 0,10", "10,-10 10,-4 20,-10 20,-4"],
  );
  assert.deepEqual(weigh(image, { size: [80, 10] }).sort(), [360, 60]);
});

test("an island in a hole is a shape, and specks are not", () => {
  const from = (x: number, y: number) => Math.hypot(x - 50, y - 50);
  const image = picture(100, 100, (x, y) => from(x, y) < 10 || Math.abs(from(x, y) - 35) < 10 || x + y < 2);
  const [inner, outer, ...rest] = weigh(image).sort((a, b) => a - b);
  assert.ok(Math.abs(inner / (100 * Math.PI) - 1) < 0.06 && Math.abs(outer / (1400 * Math.PI) - 1) < 0.02);
  assert.deepEqual(rest, []);
  assert.equal(weigh(image, { minArea: 0 }).length, 3);
});

test("a faint, thin or empty picture is traced as far as it goes", () => {
  const faint = picture(10, 10, () => 0.3);
  assert.deepEqual(weigh(faint), []);
  assert.ok(weigh(faint, { threshold: 0.15 })[0] > 95);
  assert.ok(
    Math.abs(
      weigh(
        picture(50, 3, (_, y) => y === 1.5),
        { tolerance: 5 },
      )[0] - 50,
    ) < 3,
  );
  assert.equal(weigh(picture(1, 1, () => 1)).length, 1);
});

test("noise makes shapes that the engine takes, with about its area", () => {
  let seed = 1;
  for (let round = 0; round < 20; round++) {
    let count = 0;
    const image = picture(30, 30, () => {
      seed = (seed * 48271) % 2147483647;
      count += Number(seed % 10 < 7);
      return seed % 10 < 7;
    });
    const area = weigh(image, { minArea: 0 }).reduce((sum, mass) => sum + mass);
    assert.ok(Math.abs(area / count - 1) < 0.12, `${area} of ${count}`);
  }
});

test("bad input names its field", () => {
  const image = picture(2, 2, () => 1);
  assert.throws(() => outlineOf({ ...image, width: 3 }), /data must have 24 bytes/);
  assert.throws(() => outlineOf({ ...image, height: 0 }), /height must be/);
  assert.throws(() => outlineOf(image, { threshold: 128 }), /threshold must be a number from 0 to 1/);
  assert.throws(() => outlineOf(undefined as unknown as Pixels), /image must be/);
});
