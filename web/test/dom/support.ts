/** A page with a container, whose frames the test runs by hand while the browser's observers run as ever. */

import assert from "node:assert/strict";
import type { Attachment, AttachOptions } from "hazumi/dom";
import type { BrowserContextOptions, Page } from "playwright-core";
import { usePages } from "../support/page.ts";

declare global {
  var box: HTMLElement;
  var attached: Attachment;
  function byId(id: string): HTMLElement;
  /** Attaches to `box`, and waits until it has been seen to be in view. */
  function start(options?: AttachOptions): Promise<Attachment>;
  /** Lets the browser lay out and paint, and so call its observers. */
  function rendered(): Promise<void>;
  /** Runs frames until none is asked for, and throws if that takes over 30 s of the page's time. */
  function settle(): void;
  /** The left, top, right and bottom of an element as it is shown, from the corner inside the box's border. */
  function edges(id: string): number[];
}

const IMPORTS = {
  hazumi: "/dist/index.js",
  "hazumi/dom": "/dist/dom.js",
  "hazumi/import": "/dist/import.js",
};

function define(): void {
  const frame = requestAnimationFrame.bind(window);
  globalThis.byId = (id) => document.getElementById(id) as HTMLElement;
  globalThis.rendered = () => new Promise((done) => frame(() => frame(() => setTimeout(done))));
  globalThis.start = async (options) => {
    const { attach } = await import("hazumi/dom");
    globalThis.attached = await attach(box, options);
    await rendered();
    return attached;
  };
  globalThis.settle = () => {
    for (let frames = 0; display.waiting.size > 0; frames++) {
      if (frames > 300) throw new Error("it never came to rest");
      display.run(1, 10);
    }
  };
  globalThis.edges = (id) => {
    const [{ left, top, right, bottom }, outer] = [byId(id), box].map((each) => each.getBoundingClientRect());
    const [x, y] = [outer.left + box.clientLeft, outer.top + box.clientTop];
    return [left - x, top - y, right - x, bottom - y];
  };
}

/** Call once in a test file. The element whose id is `box` is the container. */
export function useDom(): (body: string, options?: BrowserContextOptions) => Promise<Page> {
  const open = usePages();
  const head = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
    <script>(${define})()</script>`;
  return (body, options) => open(head + body, options);
}

/** A container of 400 by 300 px, with its corner at (50, 50). */
export function boxWith(children: string, style = ""): string {
  return `<div id="box" style="position: relative; margin: 50px; width: 400px; height: 300px; ${style}"
    >${children}</div>`;
}

export function block(id: string, [x, y, width, height]: number[], style = "", more = ""): string {
  const place = `position:absolute;left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  return `<div id="${id}" style="${place};${style}" ${more}></div>`;
}

export function allNear(actual: readonly number[], expected: readonly number[], tolerance: number): void {
  const isNear = expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance);
  assert.ok(isNear, `${actual} is not within ${tolerance} of ${expected}`);
}

export async function centreOf(page: Page, id: string): Promise<[number, number]> {
  const { x, y, width, height } = await page.evaluate((id) => byId(id).getBoundingClientRect().toJSON(), id);
  return [x + width / 2, y + height / 2];
}

export function run(page: Page, frames: number): Promise<void> {
  return page.evaluate((frames) => display.run(frames), frames);
}
