/** Compares what the engine makes of imported shapes with what Chromium draws. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { World } from "hazumi";
import { catOutline, fromSvg } from "hazumi/import";
import { root } from "../support/browser.ts";
import { usePages } from "../support/page.ts";

const open = usePages();
const read = (path: string) => readFileSync(root + path, "utf8");

/** A view is its left, its top, the px to a pixel, and its width and height in pixels. */
type Job = [svg: string, size: number[], views: number[][]];

/** Runs in the page. The alpha of each pixel of each view. */
async function render([svg, size, views]: Job): Promise<number[][]> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  return views.map(([left, top, pixel, width, height]) => {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context?.drawImage(image, -left / pixel, -top / pixel, size[0] / pixel, size[1] / pixel);
    return Array.from(context?.getImageData(0, 0, width, height).data ?? []).filter((_, at) => at % 4 === 3);
  });
}

const drawing = read("web/test/import/drawing.svg");
const scene = fromSvg(drawing, { onWarning() {} });
const size = scene.size as number[];

test("each shape's edge lies within 0.1 px of where Chromium draws it", async () => {
  const edges = (scene.bodies ?? []).flatMap((def) => {
    const world = new World();
    const body = world.add(def);
    const around = (angle: number, far: number) =>
      body.toWorld([far * Math.cos(angle), far * Math.sin(angle)]);
    // From outside, and from the middle, which may be in a hole.
    const hits = Array.from({ length: 32 }, (_, angle) =>
      angle % 2
        ? world.castRay(around(angle, 90), around(angle + 2, 3))
        : world.castRay(around(angle, 1), around(angle, 90)),
    ).filter((hit) => hit !== undefined && hit.distance > 0);
    assert.ok(hits.length >= 8, body.name);
    return hits.map((hit) => ({ name: body.name, x: hit?.point.x ?? 0, y: hit?.point.y ?? 0 }));
  });
  const views = edges.map(({ x, y }) => [x - 0.1, y - 0.1, 0.01, 20, 20]);
  const pictures = await (await open()).evaluate(render, [drawing, size, views] as Parameters<
    typeof render
  >[0]);
  const isNear = (_: number, at: number) => Math.hypot((at % 20) - 9.5, Math.floor(at / 20) - 9.5) < 9.5;
  const astray = edges.filter((_, index) => {
    const alphas = pictures[index].filter(isNear);
    return alphas.every((alpha) => alpha < 128) || alphas.every((alpha) => alpha >= 128);
  });
  assert.deepEqual(astray, []);
  assert.equal(new Set(edges.map(({ name }) => name)).size, 22);
});

test("there is a body wherever Chromium paints, and none elsewhere", async () => {
  const world = new World(scene);
  const [alphas] = await (await open()).evaluate(render, [drawing, size, [[0, 0, 1, ...size]]] as Parameters<
    typeof render
  >[0]);
  const wrong = alphas.flatMap((alpha, at) => {
    const [x, y] = [at % size[0], Math.floor(at / size[0])];
    const isInside = world.queryPoint([x + 0.5, y + 0.5]).length > 0;
    const isTouched = alpha === 0 || world.queryBox([x - 0.5, y - 0.5], [x + 1.5, y + 1.5]).length > 0;
    return isTouched && (isInside ? alpha > 0 : alpha < 255) ? [] : [[x, y]];
  });
  assert.deepEqual(wrong, []);
  assert.ok(alphas.filter((alpha) => alpha === 255).length > 3000);
});

test("the cat's outline is the cat's, but for its whiskers", async () => {
  const world = new World({ bodies: [{ position: [40, 40], shape: catOutline() }] });
  const cat = read("crates/hazumi-scene/assets/cat.svg");
  const [alphas] = await (await open()).evaluate(render, [cat, [80, 80], [[0, 0, 1, 80, 80]]] as Parameters<
    typeof render
  >[0]);
  const wrong = alphas.flatMap((alpha, at) => {
    const [x, y] = [at % 80, Math.floor(at / 80)];
    const isWhisker = y > 32 && y < 47 && Math.abs(x - 40) > 26;
    const isInside = world.queryPoint([x + 0.5, y + 0.5]).length > 0;
    const isNear = world.queryBox([x, y], [x + 1, y + 1]).length > 0;
    return (alpha === 255 && !isNear && !isWhisker) || (alpha === 0 && isInside) ? [[x, y]] : [];
  });
  assert.deepEqual(wrong, []);
});
