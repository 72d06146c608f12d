/** The manual's pages, its links and its search. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { root } from "../support/browser.ts";
import { near } from "../support/checks.ts";
import { eventually, PHONE, useSite } from "./site.ts";

const open = useSite();

const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

async function isAtTop(page: Page, name: string): Promise<void> {
  await eventually(async () => near((await heading(page, name).boundingBox())?.y ?? Number.NaN, 60, 20));
}

test("Next leads through every page, each fits a phone, and all their links and images work", async () => {
  const page = await open("manual/readme", PHONE);
  const [places, links, titles] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (let next: string | undefined = "#/manual/readme"; next; ) {
    await page.evaluate((address) => location.assign(address), next);
    await page.locator(`.contents [aria-current][href="${next}"]`).waitFor({ state: "attached" });
    const shown = await page.evaluate(async () => {
      const all = (selector: string) => Array.from(document.querySelectorAll<HTMLElement>(selector));
      await Promise.all(Array.from(document.images, (image) => image.decode()));
      return {
        title: all("h1")[0].textContent,
        width: document.documentElement.scrollWidth,
        anchors: all("article [id]").map(({ id }) => encodeURIComponent(id)),
        links: all("article a").map((link) => link.getAttribute("href") ?? ""),
        unlinked: all("article span[title]").map(({ title }) => title),
        next: all("[rel=next]")[0]?.getAttribute("href") ?? undefined,
      };
    });
    assert.deepEqual([shown.width, shown.unlinked], [PHONE.viewport.width, []], next);
    for (const place of [next, ...shown.anchors.map((anchor) => `${next}/${anchor}`)]) places.add(place);
    for (const link of shown.links) links.add(link);
    titles.add(shown.title);
    next = shown.next;
  }

  for (const file of readdirSync(`${root}docs`).filter((name) => name.endsWith(".md"))) {
    const title = readFileSync(`${root}docs/${file}`, "utf8").match(/^# (.*)/)?.[1] ?? "";
    assert.ok(titles.has(title.replaceAll("`", "")), `${file} is not in the reading order`);
  }
  assert.ok(links.has("#/manual/two-ideas/the-exact-form-1"), "a repeated heading is numbered as on GitHub");
  for (const link of [...links].filter((link) => !places.has(link) && !link.startsWith("https:"))) {
    assert.match(link, /^#\/([\w-]+(\/[\w-]+)?)?$/, "no heading has this anchor");
    await page.evaluate(() => document.querySelector("main")?.replaceChildren());
    await page.evaluate((address) => location.assign(address), link);
    assert.notEqual(await page.locator("h1").textContent(), "That didn't open", link);
  }
});

test("a link goes to its heading, even a second time, and Back returns to the same place", async () => {
  const page = await open("manual/cli/trace");
  await isAtTop(page, "trace");
  const link = page.getByRole("link", { name: "a very large scene" });
  await link.evaluate((shown) => shown.scrollIntoView({ block: "center" }));
  const left = await page.evaluate(() => scrollY);
  await link.click();
  await page.locator("h2#threads:focus").waitFor();
  await page.goBack();
  await heading(page, "trace").waitFor();
  await eventually(async () => assert.equal(await page.evaluate(() => scrollY), left));

  await page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "trace" }).click();
  await isAtTop(page, "trace");
});

test("search takes a complaint, a name or a misspelling, and the keyboard opens a result", async () => {
  const page = await open("manual");
  const field = page.getByRole("searchbox");
  const results = page.getByRole("list", { name: "Results" }).getByRole("link");
  for (const [query, address] of [
    ["why does my ball keep rolling?", "symptoms/my-ball-wont-stop-rolling"],
    ["applyAngularImpulse", "javascript/pushing-it"],
    ["sprite off center", "symptoms/my-sprite-is-off-centre"],
    ["ffmp", "cli/video"],
  ]) {
    await field.fill(query);
    assert.equal(await results.first().getAttribute("href"), `#/manual/${address}`);
  }
  await field.fill("raycast");
  await results.and(page.locator('[href="#/manual/javascript/queries"]')).waitFor();
  await field.fill("<qqq zzz=(>");
  assert.equal(await page.getByRole("status").innerText(), "Nothing matches “<qqq zzz=(>”.");

  await heading(page, "The manual").click();
  await page.keyboard.type("/drawing order");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator("h2#drawing-order:focus").waitFor();
  assert.equal(await results.count(), 0);
});

test("on a phone, the contents unfold, and fold again on the way to a section", async () => {
  const page = await open("manual/stage", PHONE);
  const camera = page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "Camera" });
  assert.equal(await camera.isVisible(), false);
  await page.getByText("Contents").tap();
  await camera.tap();
  await isAtTop(page, "Camera");
  assert.equal(await camera.isVisible(), false);
});
