import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "hazumi";
import { ball, near, refused } from "./support/checks.ts";

function hoist(): World {
  return new World({
    bodies: [ball(0, 200, 10, { name: "post", type: "fixed" }), ball(100, 200, 10, { name: "load" })],
    joints: [
      {
        type: "pulley",
        name: "tackle",
        a: "post",
        b: "load",
        over: [
          [0, 0],
          [100, 0],
        ],
        ratio: 2,
        motor: { speed: -60 },
      },
    ],
  });
}

test("a checkpoint takes back the rope that a winch has reeled", () => {
  const world = hoist();
  const checkpoint = world.checkpoint();
  world.step(60);
  const height = world.body("load").y;
  near(height, 170, 0.05);
  world.restore(checkpoint);
  assert.equal(world.joint("tackle").def().length, 600);
  world.step(60);
  assert.equal(world.body("load").y, height);
});

test("a swipe gives the joint's own handle", () => {
  const world = hoist();
  const found = world.queryJoints({ x: 50, y: -10 }, [50, 10]);
  assert.ok(found.length === 1 && found[0] === world.joint("tackle"));
});

test("a bad swipe, teleport or key names its field and changes nothing", () => {
  const world = hoist();
  const before = world.snapshot();
  refused(() => world.queryJoints([0, 0], undefined as never), "to");
  refused(() => world.queryJoints([Number.NaN, 0], [0, 0]), "from");
  refused(() => world.body("load").teleport([1e20, 0]), "position");
  refused(() => world.body("load").teleport([0, 0], "left" as never), "angle");
  refused(() => world.joint("tackle").set({ ratio: 0 }), "ratio");
  refused(() => world.joint("tackle").set({ over: null as never }), "over");
  refused(() => world.addJoint({ type: "gear", a: "load", b: [0, 0] }), "b");
  assert.deepEqual(world.snapshot(), before);
});
