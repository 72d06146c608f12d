import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { World } from "hazumi";
import { ball, builtIn, near, refused, SCENES } from "./support/checks.ts";
import { nativeProgram } from "./support/native.ts";

test("every built-in scene gives the same bits natively and in WebAssembly, and snapshots cross over", (t) => {
  const STEPS = 240;
  const folder = mkdtempSync(join(tmpdir(), "hazumi-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(nativeProgram("native_snapshots"), [folder, String(STEPS)]);

  /** The same input as in `native_snapshots.rs`. */
  function finish(world: World): void {
    for (let step = world.steps; step < STEPS; step++) {
      world.setPointer([50 + step, 300 - (step % 100)], step % 60 >= 40);
      world.step();
    }
  }
  const names = readdirSync(SCENES).map((file) => file.replace(".json", ""));
  assert.ok(names.length >= 6);
  for (const name of names) {
    const native = (ending: string) => readFileSync(join(folder, `${name}.${ending}`));
    for (const world of [new World(builtIn(name)), World.restore(native("half"))]) {
      finish(world);
      assert.equal(world.stateHash(), native("hash").toString(), name);
      assert.ok(native("end").equals(world.snapshot()), `${name}: the snapshots differ`);
    }
  }
});

test("so does a world that is large enough to be solved in bands", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "hazumi-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const world = new World({
    bodies: [{ type: "fixed", shape: { type: "plane" } }],
    grids: [
      { body: ball(0, -5, 5), columns: 3500, rows: 6, spacing: [10, -10] },
      {
        body: { position: [3, -64], shape: { type: "box", size: [16, 8] } },
        columns: 900,
        rows: 1,
        spacing: [37, 0],
      },
    ],
  });
  writeFileSync(join(folder, "large.start"), world.snapshot());
  execFileSync(nativeProgram("native_snapshots"), [folder, "12", "large"]);
  for (let step = 0; step < 12; step++) {
    world.setPointer([50 + step, 300 - step]);
    world.step();
  }
  assert.ok(world.contacts().length > 20_000);
  assert.ok(readFileSync(join(folder, "large.end")).equals(world.snapshot()));
});

test("a restored world and a clone continue with the same bits and ids, as bodies come and go", () => {
  const world = new World(builtIn("ramps"));
  world.step(45);
  const worlds = [world, World.restore(world.snapshot()), world.clone()];
  const endings = worlds.map((each) => {
    const added = [0, 1, 2].map((at) => each.add(ball(90 + 30 * at, 0, 8)));
    added[1].remove();
    each.step(60);
    return [each.add({}).index, each.stateHash()];
  });
  assert.deepEqual(endings.slice(1), [endings[0], endings[0]]);
});

test("restoring in place brings back the handles and listeners of that moment, and retires later ones", () => {
  const world = new World({ walls: true });
  const sprite = new Map();
  const kept = world.add(ball(100, 380, 10, { data: { lives: 3 } }));
  const lost = world.add(ball(200, 380, 10, { data: sprite }));
  const spring = world.addSpring({ a: lost, b: [200, 500] });
  let hits = 0;
  lost.once("hit", () => hits++);
  const bytes = world.snapshot();

  kept.data.lives = 2;
  lost.remove();
  const later = world.add(ball(300, 0, 10));
  world.step(60);
  world.restore(bytes);
  assert.deepEqual(
    [kept.y, kept.data, lost.exists, spring.exists, later.exists],
    [380, { lives: 3 }, true, true, false],
  );
  assert.equal(lost.data, sprite);
  world.step(60);
  assert.equal(hits, 1);

  lost.remove();
  assert.notEqual(world.add(ball(300, 0, 10)), later);
  refused(() => later.x, /removed/);
  world.restore(bytes.slice());
  assert.equal(kept.y, 380);
});

test("taking a snapshot, and changing looks or data, leave the physics alone", () => {
  const [world, twin] = [new World(builtIn("pile")), new World(builtIn("pile"))];
  for (let step = 0; step < 20; step++) {
    for (const body of world.bodies().slice(0, 30)) body.set({ alpha: step / 20, data: step });
    world.snapshot();
    world.step(3);
    twin.step(3);
  }
  assert.equal(world.stateHash(), twin.stateHash());
});

test("data that a snapshot can't hold stays with its body, and spoils nothing", () => {
  const nested = (depth: number): unknown => (depth ? [nested(depth - 1)] : 0);
  const cases = [
    { data: nested(32), isSaved: true },
    { data: { a: [1, "猫"], left: undefined }, isSaved: true },
    { data: nested(33), isSaved: false },
    { data: [Number.NaN], isSaved: false },
  ];
  for (const { data, isSaved } of cases) {
    const world = new World();
    const body = world.add({ name: "ball", data });
    const copy = world.clone().body("ball").data;
    assert.equal(JSON.stringify(copy), isSaved ? JSON.stringify(data) : undefined);
    world.restore(world.snapshot());
    assert.ok(body.data === data);
  }
});

test("bad bytes get a clear error and leave the world as it was", () => {
  const world = new World(builtIn("slope"));
  const bytes = world.snapshot();
  const corrupt = bytes.map((byte, at) => (at === 40 ? byte ^ 1 : byte));
  for (const bad of [bytes.slice(0, -1), corrupt, new Uint8Array(), "text" as never]) {
    refused(() => world.restore(bad), /snapshot|bytes/);
    refused(() => World.restore(bad), /snapshot|bytes/);
  }
  assert.deepEqual(world.snapshot(), bytes);
});

test("a world saved as a scene is JSON, and runs on", () => {
  const world = new World();
  const body = world.add(ball(0, 0, 5, { name: "ball", data: { x: 1, y: 2 } }));
  world.addSpring({ a: world.add({ data: () => {} }), b: body, length: 30 });
  world.step(20);
  const copy = new World(JSON.parse(JSON.stringify(world.toScene())));
  for (const each of [world, copy]) each.step(20);
  near(copy.body("ball").y, body.y, 1e-3);
  assert.deepEqual([copy.body("ball").data, copy.springs().length], [{ x: 1, y: 2 }, 1]);
});

test("loading keeps the world's listeners, and retires every handle", () => {
  const world = new World(builtIn("slope"));
  const old = world.body("ball");
  let hits = 0;
  world.on("hit", () => hits++);
  world.step();
  world.load(builtIn("slope"));
  world.step(40);
  assert.deepEqual([old.exists, world.body("ball") === old, hits], [false, false, 1]);
});
