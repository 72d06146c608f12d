/** Drawing on the editor's board, with a mouse, with fingers and with keys. */

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { type Scene, World } from "hazumi";
import type { Page } from "playwright-core";
import { distance, type Pair } from "../../playground/src/editor/model/vectors.ts";
import { near } from "../support/checks.ts";
import { board, choose, code, link, RED, savedScene, savedText, write } from "./board.ts";
import { button, eventually, PHONE, pass, reading, SIDEWAYS, useSite, view } from "./site.ts";

const open = useSite();
/** Of the first moving body that is drawn. */
const FIRST_COLOUR = "#e8482b";

const LEVEL = `{
  // Keep me.
  "bodies": [
    { "name": "ramp", "type": "fixed", /* here */ "position": [ 200,200 ],
      "shape": { "type": "box", "size": [2e2, 40] } }, // the ramp
    { "position": [150, 50], "shape": { "type": "circle", "radius": 20 }, "fill": "${RED}" },
  ],
}`;

async function openLevel(): Promise<Page> {
  const page = await open(link(LEVEL));
  await button(page, "Edit").click();
  return page;
}

async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) {
    const [name, count = 1] = key.split("*");
    for (let turn = 0; turn < Number(count); turn++) await page.keyboard.press(name);
  }
}

const chosenText = async (page: Page) => (await page.locator(".cm-chosen").allInnerTexts()).join("");

test("a level is drawn by pointer alone, runs, survives a reload, and runs again from its export on disk", async (t) => {
  const page = await open("editor/blank");
  const { drag, tap, find } = board(page, 640);
  const use = async (...names: string[]) => {
    for (const name of names) await button(page, name).click();
  };
  await use("Ball");
  await drag([61, 59], [80, 60]);
  await use("Line");
  await drag([21, 118], [198, 181]);
  await use("Curve");
  await drag([201, 181], [230, 230], [280, 255], [340, 250]);
  await use("Box");
  await drag([500, 100], [560, 140]);
  await use("Polygon");
  await tap([400, 60], [460, 60], [430, 110], [400, 60]);
  await use("Tiles");
  await drag([20, 460], [620, 460]);
  await use("Up");
  await tap([620, 420]);
  await use("Field", "Water");
  await drag([0, 340], [640, 440]);
  await use("Spring");
  await drag([530, 120], [530, 30]);
  await use("Joint");
  await tap([430, 70]);
  await use("Launch");
  await drag([60, 60], [80, 60]);

  const scene = await savedScene(page);
  const [ball, ramp, curve, crate, , map, water] = scene.bodies;
  assert.deepEqual([ball.position, ball.velocity, ball.shape?.radius], [[60, 60], [100, 0], 20]);
  assert.deepEqual(
    [ramp.position, ramp.shape?.to, curve.position],
    [
      [20, 120],
      [180, 60],
      [200, 180],
    ],
  );
  assert.deepEqual(
    [crate.position, crate.shape?.size],
    [
      [530, 120],
      [60, 40],
    ],
  );
  assert.deepEqual(
    [map.position, map.shape?.rows],
    [
      [0, 400],
      [`${" ".repeat(15)}/`, "#".repeat(16)],
    ],
  );
  assert.deepEqual([water.shape?.size, water.field], [[640, 100], { density: 2, drag: 3 }]);
  assert.deepEqual([scene.springs[0].a, scene.springs[0].b, scene.springs[0].length], ["box", [530, 30], 90]);
  assert.deepEqual(scene.joints, [{ type: "hinge", a: "polygon", b: [430, 70] }]);

  const ballAfter = (steps: number): Pair => {
    const world = new World(scene as object as Scene);
    world.step(steps);
    return [world.bodies()[0].x, world.bodies()[0].y];
  };
  const isAt = ({ x, y }: { x: number; y: number }, wanted: Pair, tolerance = 1) =>
    near(distance([x, y], wanted), 0, tolerance);
  await pass(page, 1);
  isAt(await find(FIRST_COLOUR), [60, 60]);
  await use("Play");
  const steps = async () => Math.round(60 * (await reading(page.getByRole("timer"))));
  await eventually(async () => {
    await pass(page, 0.1);
    assert.ok((await steps()) >= 50, "the scene is not running");
  });
  await use("Pause", "Step");
  await pass(page, 0);
  isAt(await find(FIRST_COLOUR), ballAfter(await steps()));
  assert.ok(ballAfter(await steps())[0] > 120, "the ball has gone down the ramp");

  const text = await savedText(page);
  await page.reload();
  await page.getByText("No problems").waitFor();
  await pass(page, 1);
  isAt(await find(FIRST_COLOUR), [60, 60]);
  assert.equal(await savedText(page), text);

  const folder = mkdtempSync(join(tmpdir(), "hazumi-export-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [download] = await Promise.all([page.waitForEvent("download"), use("Export")]);
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);
  await page.context().setOffline(true);
  await page.setViewportSize({ width: 640, height: 480 });
  await page.goto(pathToFileURL(file).href);
  assert.equal(await page.title(), "My level");
  await pass(page, 0.9);
  // It is drawn between this step and the one before.
  isAt(await view(page, 640).find(FIRST_COLOUR), ballAfter(54), distance(ballAfter(53), ballAfter(54)) + 1);
});

test("a gesture changes only its own numbers, and is one step of the history that typing shares", async () => {
  const page = await openLevel();
  const { drag, hold, handles } = board(page);
  const texts = [LEVEL];
  const changes = async (from: string, to: string) => {
    texts.push(texts[texts.length - 1].replace(from, to));
    assert.equal(await savedText(page), texts.at(-1));
  };
  await drag([250, 200], [260, 215], [251, 249]);
  await changes("200,200", "200,250");
  const [east] = (await handles("resize")).filter(([x, y]) => x > 300 && Math.abs(y - 250) < 1);
  await drag(east, [east[0] + 40, east[1]]);
  await changes(
    '200,250 ],\n      "shape": { "type": "box", "size": [2e2',
    '220,250 ],\n      "shape": { "type": "box", "size": [240',
  );
  await drag((await handles("turn"))[0], [250, 220]);
  await changes("250 ],", '250 ], "angle": "45deg",');
  await code(page).focus();
  await press(page, "ControlOrMeta+End");
  await page.keyboard.insertText(" // typed");
  await changes("\n}", "\n} // typed");
  await drag([150, 50], [150, 80]);
  await changes("[150, 50]", "[150, 80]");

  await hold([150, 80], [300, 80]);
  await press(page, "Escape");
  await page.mouse.up();
  assert.equal(await savedText(page), texts.at(-1));
  await press(page, "ControlOrMeta+Z*2");
  assert.equal(await savedText(page), texts.at(-3));
  await code(page).press("ControlOrMeta+Z");
  assert.equal(await savedText(page), texts.at(-4));
  await button(page, "Undo").click({ clickCount: 2 });
  assert.equal(await savedText(page), LEVEL);
  await button(page, "Redo").click();
  assert.equal(await savedText(page), texts[1]);
});

test("selecting on either side selects on the other, and the panel and buttons act on it", async () => {
  const page = await openLevel();
  const { drag, tap, handles } = board(page);
  const heading = page.getByRole("region", { name: "Properties" }).getByRole("heading", { level: 2 });
  await tap([150, 50]);
  assert.match(await chosenText(page), /^\{ "position": \[150, 50\].*\}$/);
  await code(page).getByText('"ramp"').click();
  assert.equal(await heading.innerText(), "Box");
  near((await handles("turn"))[0][0], 200, 1);

  await drag([20, 20], [180, 190]);
  assert.equal(await heading.innerText(), "2 selected");
  await page.getByRole("slider", { name: "Bounce" }).fill("0.75");
  await page.getByRole("group", { name: "Fill" }).getByRole("button", { name: "Blue" }).click();
  await button(page, "Duplicate").click();
  const { bodies } = await savedScene(page);
  assert.deepEqual(
    bodies.map(({ bounce, fill }) => [bounce, fill]),
    Array(4).fill([0.75, "#3f7fe8"]),
  );
  assert.deepEqual([bodies[2].name, bodies[2].position], ["ramp2", [220, 220]]);

  await button(page, "Remove").click();
  await tap([150, 50]);
  const radius = page.getByRole("spinbutton", { name: "Radius" });
  await radius.fill("-3");
  await radius.press("Enter");
  await page.locator(".refusal", { hasText: "radius" }).waitFor();
  assert.equal(await radius.inputValue(), "20");
  assert.deepEqual((await savedScene(page)).bodies, bodies.slice(0, 2));
  assert.deepEqual((await savedText(page)).match(/Keep me|here|the ramp/g), ["Keep me", "here", "the ramp"]);
});

test("the predicted path follows a ramp while it is dragged, and a launch as it is drawn out", async () => {
  const page = await openLevel();
  const { drag, hold, tap, dots, handles } = board(page);
  const endsAt = (y: number) => eventually(async () => near((await dots())[179]?.[1], y, 0.6));
  await endsAt(160);
  await hold([250, 200], [250, 300]);
  await endsAt(260);
  await page.mouse.up();

  await tap([150, 50]);
  await drag((await handles("launch"))[0], [190, 30]);
  assert.deepEqual((await savedScene(page)).bodies[1].velocity, [200, -100]);
  await eventually(async () =>
    near(distance((await dots())[29] ?? [0, 0], [150 + 100, 50 - 50 + 90]), 0, 0.3),
  );
  await drag((await handles("launch"))[0], [150, 50]);
  assert.equal((await savedScene(page)).bodies[1].velocity, undefined);
});

test("corners are dragged, added and removed, and a spring's end is moved to another body", async () => {
  const page = await openLevel();
  const { drag, tap } = board(page);
  await press(page, "l");
  await tap([20, 300], [200, 300], [380, 300]);
  await button(page, "Done").click();
  await press(page, "v");
  await drag([380, 300], [380, 360]);
  await drag([110, 300], [110, 340]);
  await drag([200, 300], [110, 340]);
  assert.deepEqual((await savedScene(page)).bodies[2].shape?.points, [
    [0, 0],
    [90, 40],
    [360, 60],
  ]);

  await press(page, "s");
  await drag([300, 100], [350, 100]);
  await page.locator(".refusal", { hasText: "a body that moves" }).waitFor();
  await drag([300, 50], [150, 50]);
  await press(page, "v");
  await drag([300, 50], [280, 200]);
  const [{ a, b, anchorB }] = (await savedScene(page)).springs;
  assert.deepEqual([a, b, anchorB], ["ball", "ramp", [80, 0]]);
});

test("the keyboard alone draws, joins, moves, turns, resizes, deletes and plays", async () => {
  const page = await open("editor/blank");
  await page.getByText("No problems").waitFor();
  await press(page, "b Enter ArrowRight*2 Enter");
  await press(page, "s ArrowLeft*2 Enter ArrowUp*6 Enter");
  await press(page, "r 2 ArrowRight*5 Enter ArrowRight*4 ArrowDown*2 Enter");
  await press(page, "v ArrowDown Shift+ArrowLeft e . ControlOrMeta+D Delete");
  await press(page, "n Shift+K Enter ArrowUp*3 Enter");
  const { bodies, springs } = await savedScene(page);
  assert.deepEqual([bodies.length, bodies[0].shape?.radius, springs[0].b], [2, 20, [320, 180]]);
  const { type, position, angle, shape } = bodies[1];
  assert.deepEqual([type, position, angle, shape?.size], ["fixed", [389, 200], "15deg", [50, 25]]);
  assert.equal((bodies[0].velocity as Pair)[1], -150);

  await press(page, "Space");
  await button(page, "Pause").waitFor();
  await press(page, "Escape Delete");
  await button(page, "Play").waitFor();
  const left = await savedScene(page);
  assert.deepEqual([left.bodies, left.springs], [[bodies[1]], []]);
});

for (const [held, phone] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`on a phone held ${held}, one finger draws, two pinch, and the page stays still`, async () => {
    const page = await open("editor/blank", phone);
    const { projection } = board(page, 640);
    const client = await page.context().newCDPSession(page);
    const touch = async (...moments: Pair[][]) => {
      const toScreen = await projection();
      for (const [index, fingers] of [...moments, []].entries()) {
        const type =
          fingers.length === 0
            ? "touchEnd"
            : fingers.length > (moments[index - 1]?.length ?? 0)
              ? "touchStart"
              : "touchMove";
        const touchPoints = fingers.map(toScreen).map(([x, y], id) => ({ x, y, id }));
        await client.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    };
    for (const name of ["Line", "Undo", "Play"]) {
      const { y = Number.NaN, height = 0 } = (await button(page, name).boundingBox()) ?? {};
      assert.ok(y >= 0 && y + height <= phone.viewport.height, `${name} is out of sight`);
    }
    await button(page, "Line").tap();
    await touch([[100, 400]], [[200, 300]], [[300, 100]]);
    await eventually(async () => assert.deepEqual((await savedScene(page)).bodies[0].shape?.to, [200, -300]));

    const before = await projection();
    await touch(
      [[270, 240]],
      [[250, 240]],
      [
        [250, 240],
        [350, 240],
      ],
      [
        [200, 240],
        [400, 240],
      ],
    );
    await eventually(async () => {
      const after = await projection();
      near(
        distance(after([250, 240]), before([200, 240])) + distance(after([350, 240]), before([400, 240])),
        0,
        2,
      );
    });
    assert.equal((await savedScene(page)).bodies.length, 1);
    await button(page, "Undo").tap();
    assert.deepEqual([(await savedScene(page)).bodies, await page.evaluate(() => scrollY)], [undefined, 0]);
  });
}

test("a quick, level stroke of a finger makes a plank, and the tap after it isn't lost", async () => {
  const page = await open("editor/blank", PHONE);
  const client = await page.context().newCDPSession(page);
  const toScreen = await board(page, 640).projection();
  await button(page, "Box").tap();
  // With its own times, so that it is quick on any machine.
  const start = Date.now() / 1000;
  for (const [index, across] of [100, 200, 300, 400, 500].entries()) {
    const [x, y] = toScreen([across, 200]);
    const type = index === 0 ? "touchStart" : "touchMove";
    await client.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x, y }],
      timestamp: start + index / 100,
    });
  }
  await client.send("Input.dispatchTouchEvent", {
    type: "touchEnd",
    touchPoints: [],
    timestamp: start + 0.05,
  });
  await button(page, "Joint").tap();
  await button(page, "Hinge").waitFor();
  const [{ position, shape }] = (await savedScene(page)).bodies;
  assert.deepEqual([position, shape], [[300, 200], { type: "box", size: [400, 20] }]);
});

test("text with an error is neither drawn on nor exported, and a title is only ever text in an export", async () => {
  const page = await openLevel();
  await write(page, "{ oops");
  await board(page).drag([150, 50], [250, 50]);
  await page.getByText("Mend the error in the text").waitFor();
  await button(page, "Export").click();
  await page.getByText("This scene has an error").waitFor();
  assert.equal(await savedText(page), "{ oops");

  const title = "</title></script><!-- <b id=made>&amp;";
  await write(page, JSON.stringify({ title, background: RED }));
  await page.getByText("No problems").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  await page.route("**/export", async (route) =>
    route.fulfill({ path: await download.path(), contentType: "text/html" }),
  );
  await page.goto(new URL("export", page.url()).href);
  await pass(page, 0);
  assert.deepEqual([await page.title(), await page.locator("#made").count()], [title, 0]);
  near((await view(page, 400).find(RED)).x, 200, 1);
});

test("a drawing and a map open as scenes, and what was left out is named", async () => {
  const page = await open("editor/blank");
  const drawing = `<?xml version="1.0"?><!-- <map> --><svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">
    <circle id="sun" cx="100" cy="120" r="30" fill="${RED}"/><text>Hello</text></svg>`;
  await choose(page, { "sunny.svg": drawing });
  await page.getByRole("listitem").getByText("text").waitFor();
  assert.equal((await savedScene(page)).bodies[0].name, "sun");
  await pass(page, 0);
  near((await board(page).find(RED)).y, 120, 0.5);

  const tileSet = `<tileset name="ground" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <image source="../art/ground.png" width="16" height="16"/></tileset>`;
  const map = `<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="sets/ground.tsx"/>
    <layer id="1" name="floor" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer></map>`;
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 16, height: 16 } });
  await choose(page, { "ground.tsx": tileSet });
  await page.getByText("Choose it together with its map").waitFor();
  await choose(page, { "ground.tsx": tileSet, "bare.tmx": map });
  await page.getByText("The picture ground.png is missing").waitFor();
  await choose(page, { "ground.tsx": tileSet, "cave.tmx": map, "ground.png": picture });
  await page.getByRole("option", { name: "cave", exact: true }).waitFor({ state: "attached" });
  const { size, bodies } = await savedScene(page);
  assert.deepEqual([size, bodies[0].shape?.type], [[32, 32], "tiles"]);
  assert.equal(bodies[0].image, `data:image/png;base64,${picture.toString("base64")}`);
  await page.getByText("No problems").waitFor();
});
