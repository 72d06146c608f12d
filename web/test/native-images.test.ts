/** `hazumi render` draws the images that designers export as the stage does. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Scene } from "hazumi";
import { nativeProgram } from "./support/native.ts";
import { usePages } from "./support/page.ts";

const open = usePages();
const program = nativeProgram("hazumi");
const folder = mkdtempSync(join(tmpdir(), "hazumi-"));
after(() => rmSync(folder, { recursive: true }));

/** One entry: the orientation, 6, which is a quarter turn. */
const EXIF = Buffer.from("4d4d002a00000008000101120003000000010006000000000000", "hex");

function turnedJpeg(file: Buffer): Buffer {
  const head = Buffer.from([0xff, 0xe1, 0, EXIF.length + 8, ...Buffer.from("Exif\0\0")]);
  return Buffer.concat([file.subarray(0, 2), head, EXIF, file.subarray(2)]);
}

function turnedWebp(file: Buffer): Buffer {
  assert.equal(file.toString("latin1", 12, 16), "VP8X");
  const turned = Buffer.concat([file, Buffer.from("EXIF"), Buffer.from([EXIF.length, 0, 0, 0]), EXIF]);
  turned.writeUInt32LE(turned.length - 8, 4);
  turned[20] |= 8;
  return turned;
}

/** Runs in the page. An image in Display P3, as Chromium saves it. */
function photograph(type: string): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: 96, height: 48 });
  const context = canvas.getContext("2d", { colorSpace: "display-p3" }) as CanvasRenderingContext2D;
  context.fillStyle = "#c83c32";
  context.fillRect(0, 0, 96, 48);
  return canvas.toDataURL(type, 1).split(",")[1];
}

/** Runs in the page. The share of pixels that differ by more than rounding. */
async function difference([scene, png]: [Scene, string]): Promise<number> {
  const [native, image] = [`data:image/png;base64,${png}`, scene.bodies?.[0].image].map((src) =>
    Object.assign(new Image(), { src }),
  );
  await native.decode();
  const canvas = new OffscreenCanvas(native.width, native.height);
  const stage = new Hazumi.Stage(canvas, new Hazumi.World(scene), { images: { [image.src]: image } });
  stage.draw();
  await new Promise((resolve) => stage.on("overlay", resolve));
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const pixels = () => context.getImageData(0, 0, canvas.width, canvas.height).data;
  const drawn = pixels();
  context.drawImage(native, 0, 0);
  return pixels().filter((value, at) => Math.abs(value - drawn[at]) > 4).length / drawn.length;
}

test("colour profiles, orientations, and SVG without a size or with new colours", async () => {
  const page = await open();
  const saved = async (type: string) => Buffer.from(await page.evaluate(photograph, type), "base64");
  const svg = (attributes: string) =>
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>
      <rect width="100%" height="100%" style="fill:#C83C32;fill:color(display-p3 .7255 .2784 .2275)"/></svg>`);
  const files: [type: string, file: Buffer][] = [
    ["png", await saved("image/png")],
    ["jpeg", turnedJpeg(await saved("image/jpeg"))],
    ["webp", turnedWebp(await saved("image/webp"))],
    ["svg+xml", svg('viewBox="0 0 24 24"')],
    ["svg+xml", svg('width="100%" height="100%" viewBox="0 0 50 10"')],
    ["svg+xml", svg("")],
  ];
  for (const [index, [type, file]] of files.entries()) {
    const image = `data:image/${type};base64,${file.toString("base64")}`;
    const scene: Scene = { size: [320, 160], bodies: [{ position: [160, 80], image }] };
    writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
    execFileSync(program, ["render", "scene.json", "-o", "still.png"], { cwd: folder, stdio: "pipe" });
    const png = readFileSync(join(folder, "still.png"), "base64");
    const share = await page.evaluate(difference, [scene, png] as [Scene, string]);
    assert.ok(share < 0.002, `${100 * share}% of image ${index}, a ${type}, differs`);
  }
});
