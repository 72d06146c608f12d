/** A player of the games in which you pull back and let go. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { FULL_PULL } from "../../playground/src/games/pull.ts";
import { button, pass, reading, view } from "./site.ts";

/** Degrees anticlockwise from the right, and a share of full power. */
export type Shot = [degrees: number, power: number];

/** Plays with a finger if the page has touch, and otherwise with the mouse. The size is the scene's. */
export async function player(page: Page, width: number, height?: number) {
  const scene = view(page, width, height);
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const session = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: [number, number][]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  // Several messages may come and go within one frame.
  const heard = await page.getByRole("status").evaluateHandle((status) => {
    const messages: string[] = [];
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) messages.push(addedNodes[0]?.textContent ?? "");
    }).observe(status, { childList: true });
    return messages;
  });

  const status = () => page.getByRole("status").innerText();
  const isOver = () => button(page, "Play again").isVisible();
  async function pull([degrees, power]: Shot): Promise<void> {
    const [angle, length] = [(degrees * Math.PI) / 180, power * FULL_PULL];
    const from = await scene.at(210, 250);
    const to = await scene.at(210 - length * Math.cos(angle), 250 + length * Math.sin(angle));
    if (hasTouch) {
      await touch("touchStart", from);
      await touch("touchMove", to);
    } else {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
    }
  }
  const letGo = () => (hasTouch ? touch("touchEnd") : page.mouse.up());
  return {
    scene,
    status,
    isOver,
    pull,
    letGo,
    messages: () => heard.jsonValue(),
    figure: (name: string) => reading(page.getByLabel(name, { exact: true })),
    async shoot(shot: Shot): Promise<void> {
      await pull(shot);
      await letGo();
    },
    async hold(key: string, seconds: number): Promise<void> {
      await page.keyboard.down(key);
      await pass(page, seconds);
      await page.keyboard.up(key);
    },
    /** Lets time pass until the status matches, or the game is over. */
    async waitFor(message: RegExp): Promise<void> {
      for (let count = 0; !message.test(await status()) && !(await isOver()); count++) {
        assert.ok(count < 30, `the game is stuck at "${await status()}"`);
        await pass(page, 0.96);
      }
    },
  };
}
