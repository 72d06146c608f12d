/** The stage, a rendered PNG and a rendered SVG agree on tiles, frames and solid outlines, and on what is solid. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import type { BodyDef, Scene, Shape } from "hazumi";
import type { Page } from "playwright-core";
import { nativeProgram } from "./support/native.ts";
import { usePages } from "./support/page.ts";
import { SHEET, sheetUrl } from "./support/sheet.ts";

const program = nativeProgram("hazumi");
const open = usePages();
const folder = mkdtempSync(join(tmpdir(), "hazumi-"));
after(() => rmSync(folder, { recursive: true }));

/** Shows the scene, and checks that few of its pixels differ from the command line's by more than anti-aliasing. */
async function compare(page: Page, bodies: BodyDef[]): Promise<void> {
  const scene: Scene = { size: [480, 320], background: "white", bodies };
  const file = join(folder, "scene.json");
  writeFileSync(file, JSON.stringify(scene));
  const urls = Object.entries({ png: "png", svg: "svg+xml" }).map(([ending, type]) => {
    const output = join(folder, `still.${ending}`);
    execFileSync(program, ["render", file, "--steps", "0", "-o", output], { stdio: "pipe" });
    return `data:image/${type};base64,${readFileSync(output, "base64")}`;
  });
  const shares = await page.evaluate(
    async ([scene, urls, sheet]) => {
      const [image, ...rendered] = [sheet, ...urls].map((src) => Object.assign(new Image(), { src }));
      await Promise.all([image, ...rendered].map((each) => each.decode()));
      globalThis.world = new Hazumi.World(scene);
      globalThis.stage = new Hazumi.Stage(canvas, world, {
        images: { [sheet]: await createImageBitmap(image) },
      });
      stage.draw();
      const [drawn, ...others] = [canvas, ...rendered].map((source) => {
        const context = new OffscreenCanvas(480, 320).getContext("2d") as OffscreenCanvasRenderingContext2D;
        context.drawImage(source, 0, 0);
        return context.getImageData(0, 0, 480, 320).data;
      });
      return others.map(
        (other) => other.filter((byte, at) => Math.abs(byte - drawn[at]) > 80).length / other.length,
      );
    },
    [scene, urls, await sheetUrl(page)] as const,
  );
  assert.ok(Math.max(...shares) < 0.001, `the shares that differ in the PNG and the SVG are ${shares}`);
}

test("tile maps and sprites are drawn alike", async () => {
  const page = await open();
  const image = await sheetUrl(page);
  const rows = ["  /#\\ --o ", "abcd##T~~ ", "##########"];
  const kinds = {
    a: {},
    b: {},
    c: {},
    d: [],
    T: [],
    o: { type: "circle", radius: 6 },
    "~": { sensor: true },
  } as const;
  const map = (x: number, y: number, more: BodyDef, scale = [1, 1]): BodyDef => ({
    type: "fixed",
    position: [x, y],
    shape: { type: "tiles", size: [16, 16], rows, kinds, scale } as Shape,
    ...more,
  });
  const tileLooks: BodyDef["tileLooks"] = {
    a: 0,
    b: { frame: 0, flipX: true },
    c: { frame: 0, flipY: true, flipDiagonal: true },
    d: { image },
    T: { frame: 0, flipDiagonal: true, imageSize: [16, 40], imagePosition: [0, -12] },
    "#": 2,
    "~": "#38bdf880",
  };
  const pictured = { image, sheet: SHEET, tileLooks };
  const sprite = { image, sheet: SHEET, shape: { type: "box", size: [48, 32] } } as const;
  await compare(page, [
    map(-20, 10, { lineWidth: 2, tileLooks: { o: "red", "~": "blue" } }),
    map(160, 0, { angle: 0.2, stroke: "black", fill: "tan", alpha: 0.7 }),
    map(10, 90, pictured),
    map(470, 90, { ...pictured, pixelated: true }, [-1.5, 1.5]),
    map(20, 170, { ...pictured, pixelated: true, angle: 0.3, alpha: 0.5 }),
    { ...sprite, position: [230, 220], flipX: true, pixelated: true },
    { ...sprite, position: [300, 220], flipY: true, angle: 0.5, imagePosition: [10, 20] },
    { ...sprite, position: [400, 220], frame: 5 },
    { ...sprite, position: [400, 280], enabled: false },
    { image, sheet: SHEET, position: [230, 280] },
  ]);
});

test("scaled shapes, holes and solid paths are drawn alike, and where the engine has them", async () => {
  const square = (x: number, y: number, side: number) =>
    [
      [x, y],
      [x + side, y],
      [x + side, y + side],
      [x, y + side],
    ] as [number, number][];
  const rings = "M-40-40H40V40H-40Z M-20 0A20 20 0 1 1 20 0A20 20 0 1 1 -20 0Z";
  const star: [number, number][] = [
    [0, -40],
    [24, 32],
    [-38, -12],
    [38, -12],
    [-24, 32],
  ];
  const wedge: Shape = {
    type: "polygon",
    points: [
      [-10, -30],
      [40, 0],
      [-10, 30],
    ],
  };
  const shapes: Shape[][] = [
    [{ type: "path", data: rings, solid: true }],
    [{ type: "path", data: rings, solid: true, fillRule: "nonzero", scale: [1, -0.5] }],
    [{ type: "path", data: "M-.4 .3C-.4-.7 .4-.7 .2 .3Z", solid: true, scale: [-100, 100] }],
    [
      {
        type: "polygon",
        points: square(-40, -40, 70),
        holes: [square(-30, -30, 25), square(-15, -15, 25), square(20, 20, 20)],
      },
    ],
    [
      {
        type: "polygon",
        points: square(-35, -35, 70),
        holes: [square(-20, -20, 30)],
        rounding: 5,
        scale: [-1, 0.8],
      },
    ],
    [{ type: "polygon", points: star }],
    [
      {
        type: "polygon",
        points: [
          [-30, -30],
          [30, 30],
          [30, -30],
          [-30, 30],
        ],
        rounding: 4,
      },
    ],
    [wedge, { ...wedge, scale: [-1, 1] }],
    [{ type: "circle", radius: 20, scale: [2, 1], angle: 0.5 }],
    [{ type: "circle", radius: 10, scale: -3 }],
    [{ type: "box", size: [80, 30], rounding: 999 }],
    [{ type: "capsule", from: [0, 0], to: [20, 20], radius: 8, scale: [-1.5, 1] }],
  ];
  const placed = (own: Shape[], at: number): BodyDef => ({
    type: "fixed",
    position: [48 + 96 * (at % 5), 50 + 105 * Math.floor(at / 5)],
    shapes: own,
    fill: "#ff0000",
  });
  const page = await open();
  await compare(page, shapes.map(placed));
  const wrong = await page.evaluate(() => {
    const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, 480, 320);
    const wrong: number[][] = [];
    for (let y = 2.5; y < 320; y += 5) {
      for (let x = 2.5; x < 480; x += 5) {
        const around = [
          [-1, -1],
          [1, -1],
          [-1, 1],
          [1, 1],
          [0, 0],
        ].map(([dx, dy]) => world.queryPoint([x + dx, y + dy]).length);
        if (around.some((count) => count !== around[0])) continue;
        const green = data[4 * (480 * Math.floor(y) + Math.floor(x)) + 1];
        if (around[0] ? green > 31 : green < 224) wrong.push([x, y]);
      }
    }
    return wrong;
  });
  assert.deepEqual(wrong, []);

  const thin: Shape[][] = [
    [
      { type: "arc", radius: 10, start: 0, end: 4, scale: [-4, 2] },
      { type: "path", data: "M0 0Q.2 .6 .4 0", scale: 100 },
    ],
    [
      { type: "plane", scale: -1 },
      { type: "box", size: [40, 40], sensor: true },
    ],
  ];
  const stroked = { stroke: "black", lineWidth: 3, planeLength: 40 };
  await compare(
    await open(),
    [...shapes, ...thin].map((own, at) => ({ ...placed(own, at), ...stroked })),
  );
});
