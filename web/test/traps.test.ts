/** Running out of memory, and other traps. The engine gets little memory here, so that it runs out soon. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { World } from "hazumi";
import type { Session } from "../src/world/session.ts";
import { ball, near, refused } from "./support/checks.ts";

setFlagsFromString("--wasm-max-mem-pages=1600");

const OUT_OF_MEMORY = /ran out of memory.*dispose\(\)/;
const crowd = (rows: number) => ({ grids: [{ body: ball(0, 0, 1), columns: 50, rows, spacing: [3, 3] }] });

function assertWorks(world: World): void {
  const body = world.add(ball(-100, 0, 1));
  world.step(6);
  near(body.y, 3.6);
  body.remove();
}

test("cloning until memory runs out names the cure, and harms no world", () => {
  const source = new World(crowd(20));
  for (let round = 0; round < 3; round++) {
    const clones: World[] = [];
    const cloneForEver = () => {
      for (;;) clones.push(source.clone());
    };
    refused(cloneForEver, OUT_OF_MEMORY);
    assert.ok(clones.length > 20, `only ${clones.length} fitted`);
    for (const world of [source, clones[0]]) assertWorks(world);
    for (const clone of clones) clone.dispose();
  }
  source.dispose();
});

test("a world that runs out while it changes is lost alone, and gives its memory back", () => {
  const [bystander, glutton] = [new World(), new World()];
  const first = glutton.add({});
  const data = "x".repeat(10_000);
  const growForEver = () => {
    for (;;) glutton.add({ image: data + glutton.bodyCount });
  };
  refused(growForEver, /ran out of memory, and this world is lost/);
  for (const use of [() => glutton.step(), () => first.x]) refused(use, /was lost when .* memory/);
  glutton.dispose();
  assertWorks(bystander);
  const large = new World(crowd(200));
  assertWorks(large);
  large.dispose();
});

test("any number of panics name their cause, and leave a world that was being read whole", () => {
  const world = new World({ bodies: [{}] });
  const { session } = world as unknown as { session: Session };
  const tooShort = new Float32Array();
  for (let count = 0; count < 3000; count++) {
    refused(() => session.core.bulkPoses(1, tooShort, tooShort, tooShort), /failed.*index out of bounds/);
  }
  for (const each of [world, new World()]) assertWorks(each);
  world.dispose();
});

test("a scene too large to load leaves room for the others", () => {
  const bystander = new World();
  refused(() => bystander.load(crowd(50_000)), OUT_OF_MEMORY);
  for (const each of [bystander, new World()]) assertWorks(each);
});
