/** Pictures that aren't ready when the stage first wants them, and pictures in a worker. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Scene } from "hazumi";
import type { Page } from "playwright-core";
import { until, usePages } from "./support/page.ts";

const open = usePages();
const SCENE: Scene = {
  size: [100, 100],
  gravity: [0, 0],
  bodies: [{ type: "fixed", position: [50, 50], image: "it" }],
};
const svg = (attributes: string, content: string) =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${content}</svg>`)}`;
const square = (fill: string) =>
  svg('width="40" height="40"', `<rect width="40" height="40" fill="${fill}"/>`);

/** Waits until the middle of the scene has one of red, green and blue in full, and little of the others. */
async function shows(page: Page, channel: "red" | "green" | "blue"): Promise<void> {
  const digits = ["red", "green", "blue"].map((each) => (each === channel ? "f." : "0.")).join("");
  const isShown = (digits: string) => {
    display.run(1);
    return new RegExp(`^#${digits}$`).test(colourAt(50, 50));
  };
  await page.waitForFunction(isShown, digits, { polling: 20 });
}

test("a hidden lazy image is drawn, and drawn again when it gets another file", async () => {
  const page = await open('<canvas></canvas><img hidden loading="lazy" src="/red.svg">');
  const body = decodeURIComponent(square("red").split(",")[1]);
  await page.route("**/red.svg", (route) => route.fulfill({ contentType: "image/svg+xml", body }));
  await page.evaluate((scene) => show(scene, { images: { it: document.images[0] } }), SCENE);
  await shows(page, "red");
  await page.evaluate((url) => document.images[0].setAttribute("src", url), square("blue"));
  await shows(page, "blue");
});

test("a video is drawn once it has loaded, and plays on a world at rest", async () => {
  const page = await open("<canvas></canvas><video muted autoplay></video>");
  const paint = await page.evaluateHandle((scene) => {
    const video = document.querySelector("video") as HTMLVideoElement;
    show(scene, { images: { it: video } });
    display.run(5);
    const film = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    video.srcObject = film.canvas.captureStream();
    setInterval(() => film.fillRect(0, 0, 300, 150), 20);
    return (colour: string) => void Object.assign(film, { fillStyle: colour });
  }, SCENE);
  for (const colour of ["red", "blue"] as const) {
    await paint.evaluate((paint, colour) => paint(colour), colour);
    await shows(page, colour);
  }
});

test("a video that can't load is reported, and an empty canvas draws nothing", async () => {
  const page = await open();
  await page.evaluate((scene) => {
    show(scene, { images: { it: new OffscreenCanvas(0, 0) } });
    stage.on("error", ({ error }) => seen.push(error.message));
    const video = Object.assign(document.createElement("video"), { preload: "none", src: "/missing.webm" });
    stage.set({ images: { it: video } }).draw();
  }, SCENE);
  await until(page, () => seen.length > 0);
  assert.match(await page.evaluate(() => seen.join()), /"it" could not be loaded/);
});

/** Runs in a page or a worker. Gives the scene's pixels once its image has loaded, or the error. */
function picture(image: string): Promise<Uint8ClampedArray | string> {
  const canvas = new OffscreenCanvas(200, 200);
  const world = new Hazumi.World({ size: [200, 200], bodies: [{ position: [100, 100], image }] });
  const stage = new Hazumi.Stage(canvas, world);
  stage.draw();
  return new Promise((resolve) => {
    stage.on("error", ({ error }) => resolve(error.message));
    stage.on("overlay", ({ context }) => resolve(context.getImageData(0, 0, 200, 200).data));
  });
}

test("a worker draws the cat and plain SVG as a page does, and says what to do about other SVG", async () => {
  const page = await open();
  const starting = page.waitForEvent("worker");
  await page.evaluate(() => {
    const source = `__name = (it) => it; importScripts("${location.origin}/dist/hazumi.global.js"); postMessage(0)`;
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    seen.push(worker);
    return new Promise((resolve) => worker.addEventListener("message", () => resolve(0)));
  });
  const worker = await starting;
  const shapes = svg(
    'viewBox="-10 0 60 50" color="teal"',
    `<title>Shapes</title><g transform="translate(5) rotate(20 10 10)" style="fill: red; stroke: blue">
      <rect width="20" height="15" rx="4"/><polygon points="25,0 40,0 30,20" opacity=".5" stroke="none"/></g>
    <path d="M0 25h20v20h-20zm5 5h10v10h-10z" fill-rule="evenodd" fill="currentColor"/>
    <line x1="25" y1="30" x2="70" y2="45" stroke="black" stroke-width="3" stroke-dasharray="6 3"/>
    <circle r="30" display="none"/>`,
  );
  const prologue =
    '<?xml version="1.0"?>\r\n<!-- Saved <by> an editor -->\r\n<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">\r\n';
  const exported = shapes.replace(",", `,${encodeURIComponent(prologue)}`);
  for (const image of [
    "cat",
    shapes,
    exported,
    svg('width="1in" viewBox="0 0 4 2"', '<ellipse rx="4" ry="2"/>'),
  ]) {
    const [expected, drawn] = [await page.evaluate(picture, image), await worker.evaluate(picture, image)];
    assert.ok(typeof drawn !== "string" && typeof expected !== "string", String(drawn));
    const differing = drawn.filter((value, at) => Math.abs(value - expected[at]) > 80).length;
    assert.ok(differing < 20 && expected.some((value) => value < 100), `${differing} differ in ${image}`);
  }
  assert.match(String(await worker.evaluate(picture, svg("", "<text>Hi</text>"))), /<text>.*ImageBitmap/);
});
