/** A page with the package, a canvas, and a display whose frames the test runs by hand. */

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import type * as Package from "hazumi";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launch, root, type Server, serve } from "./browser.ts";

declare global {
  var Hazumi: typeof Package;
  var canvas: HTMLCanvasElement;
  var world: Package.World;
  var stage: Package.Stage;
  /** Somewhere for handlers to leave what they saw. */
  var seen: unknown[];
  var display: {
    /** Runs frames at this rate. */
    run(count: number, hertz?: number): void;
    /** The callbacks that are waiting for a frame. */
    waiting: Map<number, FrameRequestCallback>;
  };
  /** Makes `world` and `stage`, starts the stage, and runs one frame. */
  function show(scene: Package.Scene, options?: Package.StageOptions): void;
  /** The colour on the canvas at a point of the scene, as `#rrggbb`, with an alpha unless it is opaque. */
  function colourAt(x: number, y: number): string;
}

export function html(body: string): string {
  // tsx wraps functions in `__name`, and they are sent to the page as text.
  return `<!doctype html><meta name="viewport" content="width=device-width">
    <script>__name = (it) => it</script><script src="/dist/hazumi.global.js"></script>
    <body style="margin: 0">${body}`;
}

/** Runs in the page, and defines the globals above. */
export function setUp(): void {
  globalThis.canvas = document.querySelector("canvas") as HTMLCanvasElement;
  globalThis.seen = [];
  const waiting = new Map<number, FrameRequestCallback>();
  let [now, requests] = [0, 0];
  globalThis.requestAnimationFrame = (callback) => {
    waiting.set(++requests, callback);
    return requests;
  };
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);
  globalThis.display = {
    waiting,
    run(count, hertz = 60) {
      for (let frame = 0; frame < count; frame++) {
        now += 1000 / hertz;
        for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
      }
    },
  };
  globalThis.show = (scene, options) => {
    globalThis.world = new Hazumi.World(scene);
    globalThis.stage = new Hazumi.Stage(canvas, world, options).start();
    display.run(1);
  };
  globalThis.colourAt = (x, y) => {
    const [client, box] = [stage.toClient([x, y]), canvas.getBoundingClientRect()];
    const column = Math.floor(((client.x - box.left) * canvas.width) / box.width);
    const row = Math.floor(((client.y - box.top) * canvas.height) / box.height);
    const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(column, row, 1, 1);
    const digits = Array.from(data, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return `#${digits.replace(/ff$/, "")}`;
  };
}

export type Open = (body?: string, options?: BrowserContextOptions) => Promise<Page>;

/** Call once in a test file. Any error that a page leaves uncaught fails its test. */
export function usePages(): Open {
  const pages: Record<string, string> = {};
  const errors: Error[] = [];
  let browser: Browser;
  let server: Server;
  before(async () => {
    [browser, server] = await Promise.all([launch(), serve(root, pages)]);
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    assert.deepEqual(errors.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  return async (body = "<canvas></canvas>", options = {}) => {
    pages["/index.html"] = html(body);
    const page = await browser.newPage({ viewport: { width: 900, height: 700 }, ...options });
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(server.url);
    await page.evaluate(setUp);
    return page;
  };
}

/** Waits, without frames, until something is true in the page. */
export function until(page: Page, condition: () => boolean): Promise<unknown> {
  return page.waitForFunction(condition, undefined, { polling: 20 });
}

/** Real touches, through the browser's own input: each call gives all the fingers that are down. */
export async function touchScreen(page: Page) {
  const browser = await page.context().newCDPSession(page);
  return async (type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) => {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}
