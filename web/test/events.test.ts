import assert from "node:assert/strict";
import { test } from "node:test";
import { type Body, type Hit, World } from "hazumi";
import { ball, block, near, refused } from "./support/checks.ts";

const WEIGHTLESS = { gravity: [0, 0] };

test("a hit reaches the world and both bodies, with its time, point, normal, speed and impulse", () => {
  const world = new World(WEIGHTLESS);
  const mover = world.add(ball(0, 0, 10, { velocity: [600, 0], bounce: 1, mass: 2 }));
  const wall = world.add(block(30, 0, 10, 100));
  const hits: Hit[] = [];
  const others: Body[] = [];
  world.on("hit", (hit) => hits.push(hit));
  for (const body of [mover, wall]) body.on("hit", ({ other }) => others.push(other));
  world.step(10);
  assert.equal(hits.length, 1);
  assert.ok(hits[0].a === mover && hits[0].b === wall && others[0] === wall && others[1] === mover);
  const { time, point, normal, speed, impulse } = hits[0];
  [time, point.x, normal.x, speed, impulse].forEach(
    (it, at) => void near(it, [1 / 120, 25, 1, 600, 2400][at], 1e-4),
  );
});

test("hooks run round each step, and handlers can be removed", () => {
  const world = new World();
  const calls: string[] = [];
  const never = () => calls.push("never");
  const stop = world.on("beforeStep", ({ step }) => calls.push(`before ${step}`));
  world.once("afterStep", ({ step, dt }) => calls.push(`after ${step} ${1 / dt}`));
  world.once("afterStep", never);
  world.off("afterStep", never);
  world.step(2);
  stop();
  world.step();
  assert.deepEqual(calls, ["before 0", "after 1 60", "before 1"]);
});

test("a ball that a paddle sends back never scores, and one that passes scores once", () => {
  for (const hasPaddle of [true, false]) {
    const world = new World(WEIGHTLESS);
    world.add(ball(0, 0, 5, { velocity: [6000, 0], bounce: 1 }));
    if (hasPaddle) world.add(block(240, 0, 4, 100));
    const goal = world.add(block(253, 0, 2, 100, { sensor: true }));
    const events: string[] = [];
    for (const type of ["sensorEnter", "sensorExit"] as const) goal.on(type, () => events.push(type));
    world.step(10);
    assert.deepEqual(events, hasPaddle ? [] : ["sensorEnter", "sensorExit"]);
  }
});

test("no event is lost when a handler removes 100 jostling balls", () => {
  const world = new World({
    size: [140, 900],
    walls: true,
    bodies: [block(70, 800, 140, 20, { sensor: true })],
    grids: [
      { body: ball(14, 20, 5, { bounce: 0.5 }), columns: 10, rows: 10, spacing: [12, 12], spread: [1, 1] },
    ],
  });
  for (const [at, body] of world.bodies().entries()) if (body.radius) body.vx = at % 2 ? 200 : -200;
  let enters = 0;
  world.on("sensorEnter", ({ body }) => {
    enters++;
    body.remove();
  });
  world.step(300);
  assert.deepEqual([enters, world.bodyCount], [100, 5]);
});

test("two fruits that hit a third at once merge once, and no later event names a removed body", () => {
  const world = new World(WEIGHTLESS);
  for (const x of [-30, 0, 30]) world.add(ball(x, 0, 10, { velocity: [-10 * x, 0], data: 1 }));
  let merges = 0;
  for (const type of ["hit", "contactBegin", "contactEnd"] as const) {
    world.on(type, ({ a, b }) => {
      assert.ok(a.exists && b.exists);
      if (a.data !== b.data) return;
      merges++;
      world.add(ball((a.x + b.x) / 2, 0, 14, { data: 2 }));
      a.remove();
      b.remove();
    });
  }
  world.step(30);
  assert.deepEqual([merges, world.bodyCount], [1, 2]);
});

test("bodies that are made touching begin their contact once", () => {
  const world = new World({ bodies: [block(0, 15, 100, 10), ball(0, 0, 10)] });
  let begins = 0;
  world.on("contactBegin", () => begins++);
  world.step(120);
  assert.equal(begins, 1);
});

test("a handler that throws leaves the world whole and the other handlers served", () => {
  const scene = {
    ...WEIGHTLESS,
    bodies: [ball(0, 0, 10, { velocity: [600, 0], bounce: 1 }), block(30, 0, 10, 99)],
  };
  const [world, twin] = [new World(scene), new World(scene)];
  const failure = new Error("mine");
  let heard = 0;
  world.on("hit", () => {
    throw failure;
  });
  world.on("hit", () => heard++);
  assert.throws(() => world.step(10), failure);
  assert.deepEqual([heard, world.steps], [1, 2]);
  world.step(8);
  twin.step(10);
  assert.equal(world.stateHash(), twin.stateHash());
});

test("a handler may restore, load or dispose, but not step", () => {
  const world = new World();
  const start = world.snapshot();
  world.once("afterStep", () => world.step());
  refused(() => world.step(), /its own handlers/);
  world.once("afterStep", () => world.restore(start));
  world.step(3);
  assert.equal(world.steps, 2);
  world.on("beforeStep", () => world.dispose());
  world.step(3);
  refused(() => world.steps, /disposed/);
});

test("a brick that vanished still has its name, tags and data in that step's events", () => {
  const brick = block(30, 0, 10, 99, {
    name: "brick",
    tags: ["red"],
    data: { points: 5 },
    vanishOnHit: true,
  });
  const world = new World({
    ...WEIGHTLESS,
    bodies: [ball(0, 0, 10, { velocity: [600, 0], bounce: 1 }), brick],
  });
  const heard: unknown[] = [];
  world.on("hit", ({ b }) => heard.push(b.name, b.tags));
  world.on("vanished", ({ body }) => heard.push(body.data, body.exists));
  world.step(10);
  assert.deepEqual(heard, ["brick", ["red"], { points: 5 }, false]);
});

test("emitted bodies that leave the view are reported, and their handles go stale", () => {
  const emitters = [{ body: ball(200, 390, 2, { tags: ["drop"] }), total: 3 }];
  const world = new World({ leaveView: "remove", emitters });
  const left: Body[] = [];
  world.on("leftView", ({ body }) => left.push(body));
  world.step(120);
  assert.deepEqual(
    left.map((body) => [body.hasTag("drop"), body.exists]),
    Array(3).fill([true, false]),
  );
});

test("sleep, wake and a broken joint are each reported once", () => {
  const world = new World({
    bodies: [
      block(0, 15, 100, 10),
      ball(0, 0, 10, { name: "ball" }),
      { name: "weight", position: [500, 50] },
    ],
    joints: [{ name: "thread", type: "rod", a: "weight", b: [500, 0], breakForce: 100 }],
  });
  const heard: unknown[] = [];
  world.on("jointBroken", ({ joint }) => heard.push(joint.name, joint.exists));
  for (const type of ["sleep", "wake"] as const) world.body("ball").on(type, () => heard.push(type));
  world.step(180);
  world.body("ball").vy = -300;
  world.step(2);
  assert.deepEqual(heard, ["thread", false, "sleep", "wake"]);
});
