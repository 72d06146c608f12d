/** Files that are dropped on the editor, and the notices that follow. */

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { board, choose, code, link, savedScene, savedText } from "./board.ts";
import { button, eventually, PHONE, SIDEWAYS, useSite } from "./site.ts";

const open = useSite();
const folder = mkdtempSync(join(tmpdir(), "hazumi-"));
after(() => rmSync(folder, { recursive: true }));

const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">
  <circle id="sun" cx="100" cy="120" r="30"/><text>Hello</text></svg>`;

/** From disk, as a file manager does it. */
async function drop(target: Locator, texts: Record<string, string>): Promise<void> {
  const files = Object.entries(texts).map(([name, text]) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  });
  const box = await target.boundingBox();
  assert.ok(box);
  const client = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await client.send("Input.dispatchDragEvent", { type, x: box.x + 20, y: box.y + 20, data });
  }
}

async function isInSight(page: Page, shown: Locator): Promise<boolean> {
  const { y = Number.NaN, height = 0 } = (await shown.boundingBox()) ?? {};
  return y >= 0 && y + height <= (page.viewportSize()?.height ?? 0);
}

test("files that are dropped on the board or on the text open, and the draft under them is kept", async () => {
  const page = await open("editor/blank");
  await drop(page.getByLabel("Drawing board"), { "sunny.svg": DRAWING });
  await page.getByText("left out").waitFor();
  assert.equal((await savedScene(page)).bodies[0].name, "sun");
  const before = await savedText(page);

  await drop(code(page), {
    "ground.tsx": '<tileset name="ground" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>',
    "cave.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" source="ground.tsx"/>
      <layer name="floor" width="2" height="1"><data encoding="csv">0,1</data></layer></map>`,
  });
  await eventually(async () => assert.deepEqual((await savedScene(page)).size, [32, 16]));
  await drop(code(page), { "empty.json": "" });
  await page.getByText("empty.json is empty").waitFor();
  await page.goBack();
  assert.equal(await savedText(page), before);
});

test("a file from Windows keeps its line breaks through a gesture", async () => {
  const text = `{\r\n  "bodies": [\r\n    { "position": [100, 100], "shape": { "type": "circle", "radius": 20 } }\r\n  ]\r\n}\r\n`;
  const page = await open("editor/blank");
  await choose(page, { "ball.json": text });
  await button(page, "Delete").waitFor();
  await board(page).drag([100, 100], [200, 100]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), text.replace("[100,", "[200,"));
});

for (const [screen, options] of Object.entries({ desktop: {}, upright: PHONE, sideways: SIDEWAYS })) {
  test(`notices are in sight, and beside the board leave it where it is: ${screen}`, async () => {
    const page = await open(link({ bodies: [{ image: "cat.png" }] }), options);
    assert.ok(await isInSight(page, button(page, "Load images")));
    await choose(page, { "sunny.svg": DRAWING });
    assert.ok(await isInSight(page, page.getByText("left out")));
    assert.ok(options === PHONE || (await isInSight(page, button(page, "Play"))));
    await button(page, "Share").click();
    await eventually(async () =>
      assert.ok(await isInSight(page, page.getByText("It holds the whole scene"))),
    );
  });
}
