/** `hazumi render` and the stage draw the same picture. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, root } from "./support/browser.ts";
import { nativeProgram } from "./support/native.ts";

declare const Hazumi: typeof import("hazumi");

const SCENES = join(root, "crates/hazumi-scene/scenes");
const STEPS = 45;

const folder = mkdtempSync(join(tmpdir(), "hazumi-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const program = nativeProgram("hazumi");

/** Runs in the page. The share of pixels that differ by more than anti-aliasing can explain. */
async function difference([scene, png, steps]: [string, string, number]): Promise<number> {
  const [native, cat] = [new Image(), new Image()];
  native.src = `data:image/png;base64,${png}`;
  cat.src = (document.querySelector("img") as HTMLImageElement).src;
  await Promise.all([native.decode(), cat.decode()]);
  const { width, height } = native;
  const canvas = new OffscreenCanvas(width, height);
  const world = new Hazumi.World(JSON.parse(scene));
  const stage = new Hazumi.Stage(canvas, world, { images: { cat: await createImageBitmap(cat) } });
  world.step(steps);
  stage.draw();
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const drawn = context.getImageData(0, 0, width, height).data;
  context.resetTransform();
  context.drawImage(native, 0, 0);
  const rendered = context.getImageData(0, 0, width, height).data;
  let differing = 0;
  for (let at = 0; at < drawn.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(drawn[at + channel] - rendered[at + channel]) > 80)) differing++;
  }
  return differing / (width * height);
}

const page = await browser.newPage();
const cat = readFileSync(join(root, "crates/hazumi-scene/assets/cat.svg"), "base64");
await page.setContent(`<img src="data:image/svg+xml;base64,${cat}">`);
await page.addScriptTag({ path: join(root, "dist/hazumi.global.js") });

for (const name of readdirSync(SCENES)) {
  test(`the command line draws ${name} as the stage does`, async () => {
    const [scene, png] = [join(SCENES, name), join(folder, "still.png")];
    execFileSync(program, ["render", scene, "--steps", `${STEPS}`, "-o", png], { stdio: "pipe" });
    const inputs: [string, string, number] = [
      readFileSync(scene, "utf8"),
      readFileSync(png, "base64"),
      STEPS,
    ];
    const share = await page.evaluate(difference, inputs);
    assert.ok(share < 0.0005, `${100 * share}% of the pixels differ`);
  });
}
