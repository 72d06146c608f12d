import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "hazumi";
import { cssEasing } from "hazumi/spring";
import type { Page } from "playwright-core";
import { near } from "../support/checks.ts";
import { button, eventually, reading, useSite } from "./site.ts";

const open = useSite();

const figure = (page: Page, name: string) => reading(page.locator(`dd[aria-label="${name}"]`));
const snippet = (page: Page, name: string) => page.getByRole("group", { name, exact: true }).innerText();

test("the tuner plots the spring on its sliders, and gives code and CSS that work", async () => {
  const page = await open("tuner", { realTime: true, permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("slider", { name: "Duration" }).fill("0.4");
  await page.getByRole("slider", { name: "Bounce" }).fill("0.49");
  await page.keyboard.press("ArrowRight");

  // At a damping ratio of one half, a spring overshoots by exp(−π/√3).
  const overshoot = Math.exp(-Math.PI / Math.sqrt(3));
  assert.equal(await figure(page, "Overshoot"), Math.round(100 * overshoot));
  const path = (await page.locator(".plot path").getAttribute("d")) ?? "";
  const heights = path.split("L").map((point) => Number(point.split(" ")[1]));
  near(
    (heights[0] - Math.min(...heights)) / (heights[0] - heights[heights.length - 1]),
    1 + overshoot,
    0.005,
  );

  assert.match(await snippet(page, "JavaScript"), /new Spring\(0, \{ duration: 0\.4, bounce: 0\.5 \}\)/);
  assert.match(await snippet(page, "Rust"), /from_duration\(0\.4, 0\.5\)/);
  const scene = JSON.parse(`{ "bodies": [{ "name": "ball" }], ${await snippet(page, "Scene file")} }`);
  assert.equal(new World(scene).springs().length, 1);
  const css = await snippet(page, "CSS");
  assert.equal(css, `transition: translate ${cssEasing({ duration: 0.4, bounce: 0.5 })};`);
  assert.ok(await page.evaluate((css) => CSS.supports(css.slice(0, -1)), css), "the browser refuses the CSS");
  await button(page, "Copy CSS").click();
  await eventually(async () => assert.equal(await page.evaluate(() => navigator.clipboard.readText()), css));

  await page.getByRole("radio", { name: "Duration" }).focus();
  for (const key of ["frequency", "stiffness", "perFrame"]) {
    await page.keyboard.press("ArrowRight");
    assert.match(await snippet(page, "JavaScript"), new RegExp(key));
    near(await figure(page, "Frequency"), 2.5, 0.02);
    near(await figure(page, "Ratio"), 0.5, 0.011);
  }
});

test("a fast, lightly damped spring is plotted with its true overshoot and frequency", async () => {
  const page = await open("tuner");
  await page.getByText("Per frame").click();
  await page.getByRole("slider", { name: "Spring" }).press("End");
  await page.getByRole("slider", { name: "Friction" }).press("End");
  assert.equal(await figure(page, "Overshoot"), 99);
  const path = (await page.locator(".plot path").getAttribute("d")) ?? "";
  const heights = path.split("L").map((point) => Number(point.split(" ")[1]));
  const peaks = heights.filter(
    (height, index) => height < heights[index - 1] && height <= heights[index + 1],
  );
  // Ten a second, for the four seconds that are shown.
  near(peaks.length, 40, 1);
});

test("a spring is unchanged by a look in other terms, a reload and a visit elsewhere", async () => {
  const page = await open("tuner");
  const field = (name: string) => page.getByRole("spinbutton", { name: `${name} value` });
  const isAsTuned = async () => {
    await page.getByRole("radio", { name: "Duration" }).press("Space");
    assert.match(await snippet(page, "JavaScript"), /duration: 0\.1, bounce: 0\.125/);
  };
  await page.getByRole("slider", { name: "Duration" }).fill("0.1");
  for (const typed of ["0.125", "7"]) await field("Bounce").fill(typed);
  await page.keyboard.press("Enter");
  assert.equal(await field("Bounce").inputValue(), "0.125");
  await page.getByText("Per frame").click();
  assert.equal(await figure(page, "Frequency"), 10);
  const address = new URL(page.url()).hash.slice(2);
  await page.reload();
  await field("Friction").waitFor();
  await isAsTuned();
  await page.getByRole("link", { name: "Editor" }).click();
  await page.getByRole("textbox", { name: "Scene text" }).waitFor();
  await page.getByRole("link", { name: "Springs" }).click();
  await isAsTuned();
  assert.equal(await figure(await open(address), "Frequency"), 10);
});
