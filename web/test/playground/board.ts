/** The editor's board and text, as a user works them. Points are the scene's. */

import { deflateSync } from "node:zlib";
import type { Scene } from "hazumi";
import { parse } from "jsonc-parser";
import type { Page } from "playwright-core";
import type { SceneJson } from "../../playground/src/editor/model/scene.ts";
import type { Pair } from "../../playground/src/editor/model/vectors.ts";
import { near } from "../support/checks.ts";
import { button, eventually, view } from "./site.ts";

export const RED = "#ff0000";

export function link(scene: Scene | string): string {
  const text = typeof scene === "string" ? scene : JSON.stringify(scene);
  return `editor/link/${deflateSync(text).toString("base64url")}`;
}

export const code = (page: Page) => page.getByRole("textbox", { name: "Scene text" });

export async function write(page: Page, text: string): Promise<void> {
  await code(page).focus();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

export async function choose(page: Page, files: Record<string, Buffer | string>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open").click()]);
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: name.endsWith(".png") ? "image/png" : "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  await chooser.setFiles(payloads);
}

/** The whole text, from the stored draft: the page holds only the lines that are in sight. */
export function savedText(page: Page): Promise<string> {
  return page.evaluate(
    () => JSON.parse(localStorage[`hazumi.draft.${location.hash.split("/").at(-1)}`]).text,
  );
}

export async function savedScene(page: Page): Promise<Required<SceneJson>> {
  return parse(await savedText(page));
}

export function ballIsAt(page: Page, x: number, y: number): Promise<void> {
  return eventually(async () => {
    const drawn = await board(page).find(RED);
    near(drawn.x, x, 0.5);
    near(drawn.y, y, 0.5);
  });
}

/** `width` is the scene's. */
export function board(page: Page, width = 400) {
  // In one call, since the overlay's elements are replaced whenever it is drawn.
  const allEdges = (selector: string): Promise<DOMRect[]> =>
    page.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect().toJSON()),
      selector,
    );
  const edges = async (selector: string) => (await allEdges(selector))[0];
  /** From the scene to the screen. */
  async function projection(): Promise<(at: Pair) => Pair> {
    const sheet = await edges(".sheet");
    return ([x, y]) => [sheet.x + (x * sheet.width) / width, sheet.y + (y * sheet.width) / width];
  }
  async function fromScreen([x, y]: Pair): Promise<Pair> {
    const sheet = await edges(".sheet");
    return [((x - sheet.x) * width) / sheet.width, ((y - sheet.y) * width) / sheet.width];
  }
  /** Presses at the first point and moves through the rest, without letting go. */
  async function hold(...points: Pair[]): Promise<void> {
    const [first, ...rest] = points.map(await projection());
    await page.mouse.move(...first);
    await page.mouse.down();
    for (const point of rest) await page.mouse.move(...point);
  }
  return {
    projection,
    hold,
    async drag(...points: Pair[]): Promise<void> {
      await hold(...points);
      await page.mouse.up();
    },
    async tap(...points: Pair[]): Promise<void> {
      for (const point of points.map(await projection())) await page.mouse.click(...point);
    },
    /** Where the handles of a kind are. */
    async handles(kind: string): Promise<Pair[]> {
      const boxes = await allEdges(`.handle.${kind}`);
      return Promise.all(boxes.map((it) => fromScreen([it.x + it.width / 2, it.y + it.height / 2])));
    },
    /** The dots of the predicted paths, one for each step. */
    async dots(): Promise<Pair[]> {
      const [canvas, sheet] = [await edges("canvas"), await edges(".sheet")];
      const data = await page.evaluate(() =>
        [...document.querySelectorAll(".forecast")].map((it) => it.getAttribute("d")).join(""),
      );
      return Array.from(data.matchAll(/M(\S+) (\S+?)h/g), ([, x, y]) => [
        ((canvas.x + Number(x) - sheet.x) * width) / sheet.width,
        ((canvas.y + Number(y) - sheet.y) * width) / sheet.width,
      ]);
    },
    /** The middle of the pixels of a colour. */
    async find(colour: string): Promise<{ x: number; y: number }> {
      const canvas = await edges("canvas");
      const found = await view(page, canvas.width).find(colour);
      const [x, y] = await fromScreen([canvas.x + found.x, canvas.y + found.y]);
      return { x, y };
    },
  };
}
