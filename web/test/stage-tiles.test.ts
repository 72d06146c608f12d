/** Tile maps and sprite sheets on the stage. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { BodyDef, Scene } from "hazumi";
import type { Page } from "playwright-core";
import { usePages } from "./support/page.ts";
import { BLACK, BLUE, CYAN, GREEN, RED, SHEET, sheetUrl, YELLOW } from "./support/sheet.ts";

const open = usePages();
const WHITE = "#ffffff";

function tiles(rows: string[], more: BodyDef = {}, kinds = {}): BodyDef {
  return { type: "fixed", shape: { type: "tiles", size: [32, 32], rows, kinds }, ...more };
}

/** The bodies may use the image "sheet". */
async function showing(bodies: BodyDef[], options = {}): Promise<Page> {
  const page = await open();
  const scene: Scene = { size: [320, 160], gravity: [0, 0], background: WHITE, bodies };
  await page.evaluate(
    async ([scene, src, options]) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      show(scene, { images: { sheet: await createImageBitmap(image) }, ...options });
    },
    [scene, await sheetUrl(page), options] as const,
  );
  return page;
}

function colours(page: Page, ...points: number[][]): Promise<string[]> {
  return page.evaluate((points) => points.map(([x, y]) => colourAt(x, y)), points);
}

/** Of the 32 px square at `left`, row by row. */
function quarters(page: Page, left: number): Promise<string[]> {
  return colours(page, [left + 8, 8], [left + 24, 8], [left + 8, 24], [left + 24, 24]);
}

test("kinds are drawn from their shapes, in the map's colour or their own", async () => {
  const kinds = { o: { type: "circle", radius: 8 }, w: { sensor: true }, s: { sensor: true }, d: [], e: [] };
  const look = { fill: BLUE, lineWidth: 4, tileLooks: { o: RED, w: CYAN, d: GREEN } };
  const page = await showing([tiles(["", "#/\\-owsde"], look, kinds)]);
  assert.deepEqual(await colours(page, [16, 48], [60, 60], [36, 36], [68, 60], [92, 36]), [
    BLUE,
    BLUE,
    WHITE,
    BLUE,
    WHITE,
  ]);
  assert.deepEqual(await colours(page, [112, 32], [112, 48], [144, 48], [131, 35]), [
    BLUE,
    WHITE,
    RED,
    WHITE,
  ]);
  assert.deepEqual(await colours(page, [176, 48], [208, 48], [240, 48], [272, 48]), [
    CYAN,
    WHITE,
    GREEN,
    WHITE,
  ]);
});

test("a tile is flipped along the diagonal first, and a kind with no frame keeps its shapes", async () => {
  const tileLooks = {
    a: 0,
    b: { frame: 0, flipX: true },
    c: { frame: 0, flipY: true },
    d: { frame: 0, flipDiagonal: true },
    e: { frame: 0, flipDiagonal: true, flipX: true },
    f: 6,
  };
  const kinds = Object.fromEntries(Object.keys(tileLooks).map((key) => [key, {}]));
  const page = await showing([tiles(["abcdef#"], { image: "sheet", sheet: SHEET, tileLooks }, kinds)]);
  assert.deepEqual(await quarters(page, 0), [RED, GREEN, BLUE, YELLOW]);
  assert.deepEqual(await quarters(page, 32), [GREEN, RED, YELLOW, BLUE]);
  assert.deepEqual(await quarters(page, 64), [BLUE, YELLOW, RED, GREEN]);
  assert.deepEqual(await quarters(page, 96), [RED, BLUE, GREEN, YELLOW]);
  // A quarter turn clockwise.
  assert.deepEqual(await quarters(page, 128), [BLUE, RED, YELLOW, GREEN]);
  assert.deepEqual(await colours(page, [176, 16], [208, 16]), [CYAN, "#475569"]);
});

test("no zoom or angle shows a gap between tiles, or a neighbouring frame", async () => {
  const rows = Array.from({ length: 200 }, (_, row) => (row % 2 ? "#X" : "X#").repeat(100));
  const pictured = { image: "sheet", sheet: SHEET, tileLooks: { "#": 1, X: { frame: 1, flipX: true } } };
  const page = await showing([]);
  for (const look of [{ fill: BLACK }, pictured, { ...pictured, pixelated: true }]) {
    const spreads = await page.evaluate(
      (def) => {
        const map = world.add({ ...def, alpha: 0.5 });
        const spreads = [0, 0.3].flatMap((angle) =>
          [0.11, 0.73, 1, 2.37, 41.3].map((zoom) => {
            map.angle = angle;
            Object.assign(stage.camera, map.toWorld([3200.3, 3200.4]), { zoom });
            stage.draw();
            const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(
              0,
              0,
              320,
              160,
            );
            return data.reduce(
              (most, byte, at) => (at % 4 === 3 ? most : Math.max(most, Math.abs(byte - 127))),
              0,
            );
          }),
        );
        map.remove();
        return spreads;
      },
      tiles(rows, look, { X: {} }),
    );
    assert.ok(Math.max(...spreads) <= 3, `${JSON.stringify(look)}: ${spreads}`);
  }
});

test("drawing and setTile touch only the cells in view, however large the map", async () => {
  const page = await showing([]);
  const [small, large] = await page.evaluate((sheet) => {
    let draws = 0;
    const { drawImage } = OffscreenCanvasRenderingContext2D.prototype;
    OffscreenCanvasRenderingContext2D.prototype.drawImage = function (...given: unknown[]) {
      draws++;
      Reflect.apply(drawImage, this, given);
    };
    return [50, 1000].map((side) => {
      const shape = { type: "tiles", size: [32, 32], rows: Array(side).fill("#".repeat(side)) } as const;
      const map = world.add({ type: "fixed", shape, image: "sheet", sheet, tileLooks: { "#": 1, "/": 2 } });
      stage.draw();
      draws = 0;
      map.setTile(40, 40, " ");
      display.run(2);
      const unseen = draws;
      map.setTile(1, 1, "/");
      display.run(2);
      const result = { unseen, seen: draws, colour: colourAt(48, 48) };
      map.remove();
      return result;
    });
  }, SHEET);
  assert.deepEqual(large, small);
  assert.deepEqual([large.unseen, large.colour], [0, CYAN]);
  assert.ok(large.seen > 50 && large.seen < 100, `${large.seen}`);
});

test("a tile that reaches into the view is drawn, though its cell is outside", async () => {
  const tileLooks = { T: { frame: 1, imageSize: [32, 320], imagePosition: [0, -144] } } as const;
  const kinds = { T: [], P: { type: "box", size: [32, 640] } };
  const page = await showing([
    tiles(
      [...Array(12).fill(""), "TP"],
      { image: "sheet", sheet: SHEET, fill: RED, pixelated: true, tileLooks },
      kinds,
    ),
  ]);
  assert.deepEqual(await colours(page, [16, 90], [16, 100], [48, 70], [48, 90]), [WHITE, BLACK, WHITE, RED]);
});

test("a sprite shows its frame and flips, which change without the body being read again", async () => {
  const sprite = { name: "it", position: [16, 16], shape: { type: "box", size: [32, 32] } } as const;
  const page = await showing([{ ...sprite, image: "sheet", sheet: SHEET, pixelated: true }]);
  assert.deepEqual(await colours(page, [15, 8], [16, 8], [31, 8], [32, 8]), [RED, GREEN, GREEN, WHITE]);
  const change = (keys: BodyDef) =>
    page.evaluate((keys) => {
      let paths = 0;
      const { rect } = Path2D.prototype;
      Path2D.prototype.rect = () => paths++;
      world.body("it").set(keys);
      display.run(1);
      Path2D.prototype.rect = rect;
      return paths;
    }, keys);
  assert.equal(await change({ flipX: true }), 0);
  assert.deepEqual(await quarters(page, 0), [GREEN, RED, YELLOW, BLUE]);
  assert.equal(await change({ frame: 2 }), 0);
  assert.deepEqual(await quarters(page, 0), [CYAN, CYAN, CYAN, CYAN]);
  assert.equal(await change({ frame: null, flipX: null, flipY: true }), 0);
  assert.deepEqual(await quarters(page, 0), [BLUE, YELLOW, RED, GREEN]);
  // Smoothed, a frame's edge takes nothing from what lies beside it in the sheet.
  assert.equal(await change({ frame: 1, pixelated: false, imagePosition: [32, 0] }), 1);
  assert.deepEqual(await colours(page, [31, 0], [32, 0], [63, 31]), [WHITE, BLACK, BLACK]);
});

test("a checkpoint brings back a frame and a tile", async () => {
  const sprite = {
    name: "it",
    position: [80, 16],
    image: "sheet",
    sheet: SHEET,
    imageSize: [32, 32],
    frame: 1,
  } as const;
  const page = await showing([tiles(["#"], { name: "map", fill: RED }), sprite]);
  const seen = await page.evaluate(() => {
    const look = () => {
      display.run(1);
      return [colourAt(16, 16), colourAt(80, 16)];
    };
    const checkpoint = world.checkpoint();
    world.body("map").setTile(0, 0, " ");
    world.body("it").set({ frame: 2 });
    const changed = look();
    world.restore(checkpoint);
    return [changed, look()];
  });
  assert.deepEqual(seen, [
    [WHITE, CYAN],
    [RED, BLACK],
  ]);
});

test("disabled bodies are not drawn, and sensor shapes and fields only in the debug view", async () => {
  const foot = { type: "box", size: [21, 21], position: [0.5, 40.5], sensor: true } as const;
  const page = await showing([
    { position: [40, 40], shapes: [{ type: "circle", radius: 10 }, foot], fill: RED },
    { name: "off", position: [100, 40], shape: { type: "circle", radius: 10 }, fill: RED, enabled: false },
    { type: "fixed", position: [200.5, 80.5], field: { acceleration: [0, 50], range: 60 } },
  ]);
  const marks = [
    [30, 80],
    [260, 80],
    [200, 92],
  ];
  assert.deepEqual(await colours(page, [40, 40], [40, 80], [100, 40], ...marks), [
    RED,
    ...Array(5).fill(WHITE),
  ]);
  await page.evaluate(() => {
    world.body("off").set({ enabled: true });
    stage.set({ debug: { sensors: true, fields: true } }).draw();
  });
  assert.deepEqual(await colours(page, [100, 40], [200, 68]), [RED, WHITE]);
  for (const colour of await colours(page, ...marks)) assert.match(colour, /^#[9a].[3-6].e.$/, "purple");
});
