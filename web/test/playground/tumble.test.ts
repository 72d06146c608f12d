/** The page whose own elements tumble, and the pictures that people drop on it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { near } from "../support/checks.ts";
import { button, eventually, PHONE, pass, useSite } from "./site.ts";

const open = useSite();

/** A bar in the middle of a square picture: a quarter of its height. */
const BAR = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 80">
  <script>top.document.title = "ran"</script><image href="/fetched.png"/>
  <foreignObject width="1" height="1"/><path d="M0 30h80v20H0z"/></svg>`;

const boxOf = (shown: Locator) => shown.evaluate((element) => element.getBoundingClientRect().toJSON());

/** Waits until the lowest element lies on the floor. */
function fallen(page: Page): Promise<void> {
  return eventually(async () => {
    await pass(page, 3);
    const [pit, code] = await Promise.all([".pit", ".pit code"].map((it) => boxOf(page.locator(it))));
    assert.ok(code.bottom > pit.bottom - 100);
  });
}

test("its elements fall, still work, and tidy up, within a phone's screen", async () => {
  const page = await open("tumble", PHONE);
  await fallen(page);
  await button(page, "Click me").tap();
  await button(page, "Clicks: 1").waitFor();
  const size = () => [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
  assert.deepEqual(await page.evaluate(size), [360, 700]);
  await button(page, "Tidy up").tap();
  await pass(page, 6);
  assert.equal(await page.locator(".pit > [style*=translate]").count(), 0);
});

test("a dropped SVG and a chosen PNG take their outlines, and another file is named", async () => {
  const page = await open("tumble");
  await fallen(page);
  const png = await page.evaluate(async (bar) => {
    // With the floor to itself, a picture lies flat.
    document.querySelector(".pit")?.replaceChildren();
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([bar], "<b>bar.svg", { type: "image/svg+xml" }));
    dispatchEvent(new DragEvent("drop", { dataTransfer, clientX: 200, clientY: 500 }));
    const canvas = Object.assign(document.createElement("canvas"), { width: 80, height: 80 });
    canvas.getContext("2d")?.fillRect(0, 30, 80, 20);
    return canvas.toDataURL().split(",")[1];
  }, BAR);
  await page.getByText("Added <b>bar.svg.").waitFor();
  await page.locator("input[type=file]").setInputFiles([
    { name: "bar.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") },
    { name: "notes.png", mimeType: "image/png", buffer: Buffer.from("not a picture") },
  ]);
  await page.getByText("Added bar.png. notes.png isn't a picture").waitFor();
  await eventually(async () => {
    await pass(page, 3);
    const floor = (await boxOf(page.locator(".pit"))).bottom;
    for (const name of ["<b>bar.svg", "bar.png"]) {
      const { bottom, height } = await boxOf(page.getByAltText(name));
      near(bottom - (3 / 8) * height, floor, 2);
    }
  });
  const dropped = await boxOf(page.getByAltText("<b>bar.svg"));
  near(dropped.x + dropped.width / 2, 200, 30);
  assert.match(await page.title(), /Hazumi/);
});

test("with reduced motion it waits to be asked", async () => {
  const page = await open("tumble", { reducedMotion: "reduce" });
  await eventually(async () => assert.match(await page.title(), /Tumble/));
  await pass(page, 1);
  assert.equal(await page.locator(".pit > [style*=translate]").count(), 0);
  await button(page, "Let go").click();
  await fallen(page);
});
