/** An attachment from start to end: its options, going home, what it costs while idle, and what it leaves. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../support/checks.ts";
import { until } from "../support/page.ts";
import { allNear, block, boxWith, useDom } from "./support.ts";

const open = useDom();

const ROW = boxWith(
  ["a", "b", "c"].map((id) => `<div id="${id}" style="width: 80px; height: 40px;"></div>`).join(""),
  "display: flex",
);

test("on springs, elements stay exactly in place, and swing back as the closed form says", async () => {
  const page = await open(ROW);
  const seen = await page.evaluate(async () => {
    const markup = box.innerHTML;
    const { world } = await start({ home: { frequency: 1, dampingRatio: 0.2 } });
    settle();
    const isUntouched = box.innerHTML === markup;
    const body = attached.body(byId("c"));
    body?.set({ velocity: [300, 0] });
    world.step(15);
    const x = body?.x ?? 0;
    let hits = 0;
    world.on("hit", () => hits++);
    settle();
    return { isUntouched, x, hits, isBack: box.innerHTML === markup };
  });
  const [omega, swing] = [2 * Math.PI, 2 * Math.PI * Math.sqrt(1 - 0.2 ** 2)];
  near(seen.x, 200 + (300 / swing) * Math.exp(-0.2 * omega * 0.25) * Math.sin(swing * 0.25), 0.01);
  assert.ok(seen.hits > 0, "it should knock into its neighbour");
  assert.deepEqual([seen.isUntouched, seen.isBack], [true, true]);
});

test("elements get home from a heap, from behind each other, and to new places", async () => {
  const page = await open(ROW);
  const seen = await page.evaluate(async () => {
    const corners = () => ["a", "b", "c"].flatMap((id) => edges(id).slice(0, 2));
    await start({ body: { spin: 30 } });
    settle();
    const fallen = corners();
    attached.body(byId("a"))?.remove();
    attached.set({ home: true });
    settle();
    const home = corners();
    attached.body(byId("a"))?.set({ position: [290, 20] });
    settle();
    const unstuck = corners();
    box.append(byId("a"));
    await rendered();
    const leaving = corners();
    settle();
    const sorted = corners();
    attached.set({ home: false });
    settle();
    return { fallen, home, unstuck, leaving, sorted, floor: edges("a")[3] };
  });
  assert.ok(seen.fallen[1] > 150, String(seen.fallen));
  for (const corners of [seen.home, seen.unstuck, seen.leaving])
    allNear(corners, [0, 0, 80, 0, 160, 0], 0.011);
  assert.deepEqual(seen.sorted, [160, 0, 0, 0, 80, 0]);
  near(seen.floor, 300, 0.5);
});

test("elements whose places overlap rest there, and still feel the page's own bodies and fields", async () => {
  const page = await open(boxWith(block("a", [100, 100, 60, 60]) + block("b", [130, 100, 60, 60])));
  const seen = await page.evaluate(async () => {
    const lefts = () => ["a", "b"].map((id) => edges(id)[0]);
    const { world } = await start({ home: { frequency: 1, dampingRatio: 1 }, gravity: [0, 0] });
    settle();
    const resting = lefts();
    const ball = world.add({ position: [0, 130], velocity: [600, 0], shape: { type: "circle", radius: 20 } });
    display.run(15);
    const speed = ball.vx;
    ball.remove();
    settle();
    const back = lefts();
    world.add({ type: "fixed", field: { acceleration: [10 * (2 * Math.PI) ** 2, 0] } });
    settle();
    return { resting, speed, back, blown: lefts() };
  });
  assert.ok(seen.speed < 300, `the ball went on at ${seen.speed} px/s`);
  assert.deepEqual([...seen.resting, ...seen.back], [100, 130, 100, 130]);
  allNear(seen.blown, [110, 140], 0.5);
});

test("a frame reads no layout, and there are none while asleep, paused or out of view", async () => {
  const page = await open(`<div style="height: 2000px"></div>${ROW}`);
  const waiting = () => page.evaluate(() => rendered().then(() => display.waiting.size));
  await page.evaluate(() => start());
  assert.deepEqual([await waiting(), await page.evaluate(() => attached.world.steps)], [0, 0]);
  await page.evaluate(() => box.scrollIntoView());
  assert.equal(await waiting(), 1);

  // The browser's own counts, which any read after a write would raise.
  const browser = await page.context().newCDPSession(page);
  await browser.send("Performance.enable");
  const work = async () => {
    const { metrics } = await browser.send("Performance.getMetrics");
    return ["RecalcStyleCount", "LayoutCount"].map(
      (name) => metrics.find((it) => it.name === name)?.value ?? 0,
    );
  };
  const before = await work();
  await page.evaluate(() => display.run(40));
  const after = await work();
  assert.ok(after[0] - before[0] <= 2 && after[1] - before[1] <= 1, `${before} became ${after}`);
  assert.ok((await page.evaluate(() => edges("a")[1])) > 100);

  await page.evaluate(() => scrollTo(0, 0));
  await waiting();
  await page.evaluate(() => display.run(1));
  assert.equal(await waiting(), 0);
  await page.evaluate(() => box.scrollIntoView());
  assert.equal(await waiting(), 1);
  await page.evaluate(() => {
    attached.world.paused = true;
    display.run(1);
  });
  assert.equal(await waiting(), 0);
  await page.evaluate(() => {
    attached.world.paused = false;
    settle();
  });
  await page.mouse.move(100, 600);
  assert.deepEqual([await waiting(), await page.evaluate(() => byId("a").style.willChange)], [0, ""]);
});

test("with reduced motion the page stays as it is laid out, and a change of mind is followed", async () => {
  const page = await open(ROW, { reducedMotion: "reduce" });
  const top = () => page.evaluate(() => [settle(), edges("a")[1]][1] as number);
  await page.evaluate(() => start());
  await page.mouse.move(90, 70);
  await page.mouse.down();
  await page.mouse.move(200, 200);
  assert.equal(await top(), 0);
  await page.mouse.up();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await until(page, () => display.waiting.size > 0);
  near(await top(), 260, 0.5);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await until(page, () => edges("a")[1] === 0);
  await page.evaluate(() => void attached.set({ reducedMotion: false }));
  near(await top(), 260, 0.5);
});

test("destroy, even in a drag, leaves the same markup, and no listener, frame or transition", async () => {
  const page = await open(
    `<style>button { transition: all 9s }</style>
    <div id="box" style="height:100vh"><button id="a" style="transition-delay:1s;color:RED">A</button>
    <a id="b" href="#">B</a><b style="translate:5px 5px!important;rotate:3deg" id="c">C</b><i style="">D</i></div>`,
  );
  const browser = await page.context().newCDPSession(page);
  const state = async () => {
    const listeners = [];
    for (const expression of ["window", "document", "document.fonts", "box"]) {
      const { objectId = "" } = (await browser.send("Runtime.evaluate", { expression })).result;
      listeners.push((await browser.send("DOMDebugger.getEventListeners", { objectId })).listeners.length);
    }
    const shown = () => [
      document.body.outerHTML,
      edges("a"),
      display.waiting.size,
      document.getAnimations().length,
    ];
    return [listeners, await page.evaluate(shown)];
  };
  const before = await state();
  await page.evaluate(async () => {
    await start();
    display.run(20);
    // A second attachment takes over, and must not take the first one's styles for the page's.
    await start();
    settle();
  });
  await page.mouse.move(10, 690);
  await page.mouse.down();
  await page.mouse.move(200, 200);
  assert.equal(await page.evaluate(() => [display.run(5), byId("a").style.cursor][1]), "grabbing");
  await page.evaluate(async () => {
    attached.world.once("afterStep", () => attached.destroy());
    display.run(3);
    attached.destroy();
    attached.refresh();
    await rendered();
  });
  assert.deepEqual(await state(), before);

  const kept = await page.evaluate(async () => {
    await start();
    display.run(20);
    Object.assign(byId("b").style, { color: "blue", display: "none" });
    attached.world.dispose();
    return byId("b").getAttribute("style");
  });
  assert.equal(kept, "display: none; color: blue;");
});

test("an element that passes between two containers keeps nothing of the first", async () => {
  const page = await open(
    `<div id="other" style="height: 100px"></div>${boxWith(block("a", [0, 0, 20, 20]))}`,
  );
  const [style, after, counts] = await page.evaluate(async () => {
    const style = byId("a").getAttribute("style");
    const other = await (await import("hazumi/dom")).attach(byId("other"));
    await start();
    settle();
    byId("other").append(byId("a"));
    await rendered();
    settle();
    const counts = [other, attached].map(({ world }) => world.bodyCount - 4);
    other.destroy();
    return [style, byId("a").getAttribute("style"), counts];
  });
  assert.deepEqual([after, counts], [style, [1, 0]]);
});

test("a bad argument is the package's own error, names its field, and changes nothing", async () => {
  const page = await open(ROW);
  const cases: [options: unknown, field: string][] = [
    [null, "options"],
    [{ gravty: [0, 1] }, "gravty"],
    [{ gravity: "down" }, "gravity"],
    [{ walls: ["up"] }, "walls[0]"],
    [{ select: "p:" }, "select"],
    [{ home: 1 }, "home"],
    [{ gravity: [0, 0], home: { frequency: -1 } }, "home.frequency"],
    [{ body: { bounce: "high" } }, "body.bounce"],
    [{ touch: true }, "touch"],
    [{ signal: 1 }, "signal"],
  ];
  const seen = await page.evaluate(async (cases) => {
    const [{ attach }, { HazumiError }] = await Promise.all([import("hazumi/dom"), import("hazumi")]);
    const fieldOf = async (call: () => unknown) => {
      try {
        return void (await call());
      } catch (error) {
        return error instanceof HazumiError && error.message.startsWith(error.field)
          ? error.field
          : `${error}`;
      }
    };
    const markup = box.outerHTML;
    const others = [
      await fieldOf(() => attach(null as never)),
      await fieldOf(() => attach(box, { body: ({ id }) => ({ friction: id === "b" ? -1 : 1 }) })),
      await fieldOf(() => attach(box, { signal: AbortSignal.abort("left") })),
      box.outerHTML === markup,
    ];
    await start();
    const fields = [];
    for (const [options] of cases) {
      fields.push([
        await fieldOf(() => attach(box, options as never)),
        await fieldOf(() => attached.set(options as never)),
      ]);
    }
    settle();
    return { others, fields, floor: edges("a")[3] };
  }, cases);
  assert.deepEqual(seen.others, ["container", "friction", "left", true]);
  assert.deepEqual(
    seen.fields,
    cases.map(([, field]) => [field, field]),
  );
  near(seen.floor, 300, 0.5);
});

test("changed options reach a resting world, and leave what the page has set itself", async () => {
  const page = await open(ROW);
  const seen = await page.evaluate(async () => {
    await start({ body: { bounce: 0, drag: 1 } });
    settle();
    const body = attached.body(byId("a"))?.set({ friction: 0.9 });
    attached.set({ gravity: [0, -720], body: { bounce: 0.1 } });
    settle();
    const { bounce, drag, friction } = body?.def() ?? {};
    const top = edges("a")[1];
    attached.set({ gravity: undefined, body: { shape: { type: "circle", radius: 10 } } });
    settle();
    return { keys: [bounce, drag, friction], heights: [top, body?.y ?? 0] };
  });
  assert.deepEqual(seen.keys, [0.1, undefined, 0.9]);
  allNear(seen.heights, [0, 290], 0.5);
});
