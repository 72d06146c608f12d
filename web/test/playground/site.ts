/** The built playground, from `cargo xtask site`, served under a sub-path and seen only as a user sees it. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { after, afterEach, before } from "node:test";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch, root, type Server, serve } from "../support/browser.ts";

/** In milliseconds. Only a failing test waits this long. */
const PATIENCE = 15_000;

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 331 } };

interface Options extends BrowserContextOptions {
  /** Lets frames come by themselves. Otherwise only `pass` moves time on, so a slow machine changes nothing. */
  realTime?: boolean;
}

declare global {
  function runFrames(count: number, milliseconds: number): void;
}

/** Puts the page's frames and random numbers in the test's hands. */
export function holdTime(): void {
  const waiting = new Map<number, FrameRequestCallback>();
  let [now, requests, seed] = [0, 0, 1];
  globalThis.requestAnimationFrame = (callback) => {
    waiting.set(++requests, callback);
    return requests;
  };
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);
  globalThis.runFrames = (count, milliseconds) => {
    for (let frame = 0; frame <= count; frame++) {
      // The first frame takes no time: it starts the clock of a stage that was idle.
      if (frame > 0) now += milliseconds;
      for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
    }
  };
  Math.random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

/** Lets this much of the page's time pass, in few frames, since drawing is most of the cost. */
export function pass(page: Page, seconds: number): Promise<void> {
  const count = Math.ceil(seconds / 0.24);
  return page.evaluate(([count, each]) => runFrames(count, each), [count, (1000 * seconds) / count || 0]);
}

/** Call once in a test file. An uncaught error, a missing file or a request to another host fails its test. */
export function useSite(): (route: string, options?: Options) => Promise<Page> {
  const faults: string[] = [];
  let browser: Browser;
  let server: Server;
  before(async () => {
    assert.ok(existsSync(`${root}target/site/index.html`), "Run `cargo xtask site` first.");
    [browser, server] = await Promise.all([launch(), serve(`${root}target`)]);
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  return async (route, { realTime, ...options } = {}) => {
    const context = await browser.newContext({ viewport: { width: 1100, height: 760 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (fault) => faults.push(String(fault.error())));
    context.on("response", (reply) => reply.ok() || faults.push(`${reply.status()} for ${reply.url()}`));
    context.on("request", (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url())) faults.push(`asked for ${request.url()}`);
    });
    // tsx wraps functions in `__name`, and they are sent to the page as text.
    await context.addInitScript("__name = (it) => it");
    if (!realTime) await context.addInitScript(holdTime);
    const page = await context.newPage();
    await page.goto(`${server.url}site/#/${route}`);
    await page.locator("h1").waitFor({ state: "attached" });
    if (!realTime) await pass(page, 0);
    return page;
  };
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** The number that an element shows. */
export async function reading(shown: Locator): Promise<number> {
  return Number.parseFloat((await shown.innerText()).replaceAll(",", ""));
}

/** Repeats a check until it holds, for what the page does in its own time. */
export async function eventually(check: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE; ; ) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

/** The page's canvas, in the coordinates of a scene of this width. Give `height` if it may have bars at its sides. */
export function view(page: Page, width: number, height = 0) {
  const canvas = page.locator("canvas");
  return {
    /** Where a point of the scene is on the screen. */
    async at(x: number, y: number): Promise<[number, number]> {
      const box = await canvas.boundingBox();
      assert.ok(box, "the canvas is not shown");
      const scale = Math.min(box.width / width, box.height / height);
      return [box.x + box.width / 2 + (x - width / 2) * scale, box.y + y * scale];
    },
    /** The middle of the pixels of a colour, or of all but that colour. NaN if there are none. */
    find(
      colour: string,
      { except = false } = {},
    ): Promise<{ x: number; y: number; bottom: number; area: number }> {
      return canvas.evaluate(
        (shown: HTMLCanvasElement, { colour, except, width, height }) => {
          const context = shown.getContext("2d") as CanvasRenderingContext2D;
          const { data } = context.getImageData(0, 0, shown.width, shown.height);
          const wanted = Number.parseInt(colour.slice(1), 16);
          let [x, y, bottom, count] = [0, 0, 0, 0];
          for (let at = 0; at < data.length; at += 4) {
            const isMatch = ((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted;
            if (isMatch === except || data[at + 3] < 255) continue;
            x += ((at / 4) % shown.width) + 0.5;
            bottom = Math.floor(at / 4 / shown.width) + 1;
            y += bottom - 0.5;
            count++;
          }
          const scale = Math.max(width / shown.width, height / shown.height);
          return {
            x: width / 2 + scale * (x / count - shown.width / 2),
            y: (scale * y) / count,
            bottom: scale * bottom,
            area: count * scale ** 2,
          };
        },
        { colour, except, width, height },
      );
    },
  };
}
