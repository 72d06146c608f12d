import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import type { Scene } from "hazumi";
import type { Page } from "playwright-core";
import { ball, near } from "../support/checks.ts";
import { ballIsAt, choose, code, link, RED, write } from "./board.ts";
import { button, eventually, pass, reading, useSite } from "./site.ts";

const open = useSite();
const STILL: Scene = { title: "Still", gravity: [0, 0], bodies: [ball(100, 100, 20, { fill: RED })] };

const verdict = (page: Page, text: string | RegExp) => page.locator(".verdict", { hasText: text }).waitFor();

test("a bad edit is marked in place, the last good scene stays, and a reload loses neither", async () => {
  const page = await open("editor", { realTime: true });
  await verdict(page, "No problems");
  await write(page, JSON.stringify(STILL));
  await ballIsAt(page, 100, 100);

  await write(page, '{ "bodies": [\n{ "shape": { "type": "circle", "radus": 5 } }] }');
  await verdict(page, /Line 2: .*radus.*Did you mean "radius".*last good scene/);
  assert.equal((await page.locator(".cm-lintRange-error").allInnerTexts()).join(""), '"radus": 5');
  await ballIsAt(page, 100, 100);

  const broken = '{ "size": [400 400] }';
  await write(page, broken);
  await page.reload();
  await verdict(page, "Line 1: A comma is missing");
  assert.equal(await code(page).innerText(), broken);
  await ballIsAt(page, 100, 100);

  await write(page, JSON.stringify({ ...STILL, bodies: [ball(300, 200, 20, { fill: RED, angle: 45 })] }));
  await verdict(page, /bodies\[0\]\.angle/);
  await ballIsAt(page, 300, 200);
});

test("completion offers the keys and values that fit at the cursor", async () => {
  const page = await open(link({}), { realTime: true });
  const offered = (labels: string[]) =>
    eventually(async () =>
      assert.deepEqual(await page.locator(".cm-completionLabel").allInnerTexts(), labels),
    );
  await write(page, '{ "bodies": [{ "shape": { "type": ');
  await page.keyboard.type('"c');
  await offered(['"circle"', '"capsule"', '"chain"']);

  await write(page, '{ "bodies": [{ "shape": { "type": "circle", ');
  await page.keyboard.type('"ra');
  await offered(['"radius"']);
  await page.getByRole("option", { name: "radius" }).click();
  await page.keyboard.insertText("9 } }] }");
  await verdict(page, "No problems");
  assert.equal(
    await code(page).innerText(),
    '{ "bodies": [{ "shape": { "type": "circle", "radius": 9 } }] }',
  );
});

test("pause, step and rewind move through the same past", async () => {
  const page = await open(link({ bodies: [ball(100, 100, 20, { fill: RED })] }));
  const isAtStep = async (steps: number) => {
    await pass(page, 0.2);
    near(await reading(page.getByRole("timer")), steps / 60, 0.006);
    await ballIsAt(page, 100, 100 + 360 * (steps / 60) ** 2);
  };
  const click = (name: string) => button(page, name).press("Enter");
  // The editor slows the scene on a machine that can't keep up.
  const steps = async () => Math.round(60 * (await reading(page.getByRole("timer"))));
  await eventually(async () => {
    await pass(page, 0.1);
    assert.ok((await steps()) >= 20, "the scene is not running");
  });
  const paused = await steps();
  await click("Pause");
  await click("Step");
  await isAtStep(paused + 1);
  await click("Step back");
  await isAtStep(paused);
  await page.getByRole("slider", { name: "Rewind" }).fill("12");
  await isAtStep(12);
  await click("Step");
  await isAtStep(13);
  await click("Restart");
  await isAtStep(0);
  await click("Step");
  assert.equal(await page.getByRole("slider", { name: "Rewind" }).inputValue(), "1");
});

test("a step back is one step, even after a long rest", async () => {
  const page = await open(link(STILL));
  const steps = async () => Math.round(60 * (await reading(page.getByRole("timer"))));
  await eventually(async () => {
    await pass(page, 3);
    assert.ok((await steps()) > 120, "the scene is not running");
  });
  await button(page, "Pause").click();
  await pass(page, 0);
  const before = await steps();
  await button(page, "Step back").click();
  await pass(page, 0);
  assert.equal(await steps(), before - 1);
});

test("work that can't be stored is not left without a question, by a link or by going back", async () => {
  const page = await open("tuner", { realTime: true });
  await page.getByRole("link", { name: "Editor" }).click();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await write(page, "{}");
  const address = page.url();
  const answer = async (leave: () => Promise<unknown>, how: "accept" | "dismiss") => {
    await Promise.all([page.waitForEvent("dialog").then((dialog) => dialog[how]()), leave()]);
  };
  const goBack = () => page.evaluate(() => history.back());
  for (const leave of [() => page.getByRole("link", { name: "Gallery" }).click(), goBack]) {
    await answer(leave, "dismiss");
    await page.waitForFunction((address) => location.href === address, address);
    assert.equal(await code(page).innerText(), "{}");
  }
  await answer(goBack, "accept");
  await page.getByRole("heading", { name: "Spring tuner" }).waitFor();
});

test("a scene with an error is listed by its title, and is shared with a warning", async () => {
  const page = await open("editor/new", { realTime: true });
  await write(page, '{ "title": "Half done", "size": }');
  await page.getByRole("combobox", { name: "Scene" }).focus();
  assert.equal(await page.getByRole("option", { name: /^Half done ·/ }).count(), 1);
  await button(page, "Share").click();
  await page.getByText("This scene has an error").waitFor();
});

test("a file is opened, downloaded and shared unchanged, and replaces no earlier work", async () => {
  const page = await open("editor/new", { realTime: true });
  await write(page, '{ "title": "Earlier work" }');
  await page.getByRole("option", { name: "Earlier work" }).first().waitFor({ state: "attached" });

  const text = `// はずみ 🐈\n${JSON.stringify(STILL)}`;
  await choose(page, { "still.json": Buffer.from([0x89, 0x50, 0xff, 0xfe]) });
  await page.getByText("still.json isn't text").waitFor();
  await choose(page, { "still.json": Buffer.from(`\ufeff${text}`, "utf16le") });
  await ballIsAt(page, 100, 100);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.equal(download.suggestedFilename(), "still.json");
  assert.equal(readFileSync(await download.path(), "utf8"), text);

  await button(page, "Share").click();
  const shared = new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash.slice(2);
  const friend = await open(shared, { realTime: true });
  await ballIsAt(friend, 100, 100);
  assert.equal(await code(friend).innerText(), text);
  await friend.goto(friend.url().slice(0, -12));
  await friend.getByText("The scene in this link is damaged").waitFor();

  const drafts = page.getByRole("combobox", { name: "Scene" });
  await drafts.focus();
  await drafts.selectOption(await drafts.getByText(/^Earlier work ·/).getAttribute("value"));
  await eventually(async () => assert.equal(await code(page).innerText(), '{ "title": "Earlier work" }'));
});

test("text from a link is only ever text", async () => {
  const markup = '<b id="made">bold</b>';
  const page = await open(link({ ...STILL, title: markup, description: markup }), { realTime: true });
  await page.locator("p", { hasText: markup }).waitFor();
  assert.equal(await page.getByRole("option").first().textContent(), markup);
  await write(page, JSON.stringify({ [markup.replaceAll('"', "")]: 1 }));
  await verdict(page, "<b id=made>bold</b>");
  assert.equal(await page.locator("#made").count(), 0);
});

test("a link fetches an image from elsewhere only once the user agrees", async (context) => {
  const asked: unknown[] = [];
  const elsewhere = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "image/svg+xml" });
    response.end('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9H0"/></svg>');
  });
  await new Promise<void>((resolve) => elsewhere.listen(0, "127.0.0.1", resolve));
  context.after(() => elsewhere.close().closeAllConnections());
  const image = `http://127.0.0.1:${(elsewhere.address() as AddressInfo).port}/black.svg`;

  const bodies = [ball(100, 100, 20, { fill: RED }), ball(300, 300, 20, { image })];
  const page = await open(link({ ...STILL, bodies }), { realTime: true });
  await page.getByRole("listitem").getByText(image).waitFor();
  await ballIsAt(page, 100, 100);
  await button(page, "Restart").click();
  await page.getByRole("listitem").getByText(image).waitFor();
  assert.deepEqual(asked, []);

  await button(page, "Load images").click();
  await page.getByRole("listitem").waitFor({ state: "detached" });
  await eventually(async () => assert.deepEqual(asked, ["/black.svg"]));
});
