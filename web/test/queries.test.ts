import assert from "node:assert/strict";
import { test } from "node:test";
import { type Body, World } from "hazumi";
import { ball, block, near, refused } from "./support/checks.ts";

const names = (bodies: Body[]) => bodies.map((body) => body.name).join();

function room(): World {
  return new World({
    bodies: [
      ball(100, 0, 10, { name: "ball", tags: ["round"] }),
      block(200, 0, 20, 20, { name: "box", layers: 2 }),
      block(50, 0, 10, 10, { name: "gate", sensor: true }),
    ],
  });
}

test("overlaps use the real shapes, and the filter", () => {
  const world = room();
  assert.equal(names(world.queryPoint([105, 5])), "ball");
  assert.equal(names(world.queryPoint({ x: 109, y: 9 })), "");
  const within = (filter = {}) => names(world.queryBox([0, -5], [300, 5], filter));
  assert.deepEqual(
    [{}, { sensors: true }, { mask: 2 }, { tag: "round" }, { exclude: world.body("ball") }].map(within),
    ["ball,box", "ball,box,gate", "box", "ball", "box"],
  );
  const bar = { type: "box", size: [2, 100] } as const;
  assert.equal(names(world.queryShape(bar, { position: [150, 0] })), "");
  assert.equal(names(world.queryShape(bar, { position: [150, 0], angle: "90deg" })), "ball,box");
});

test("casts give the point, the normal and the distance", () => {
  const world = room();
  const ray = world.castRay([0, 6], [300, 6]);
  assert.ok(ray && ray.body.name === "ball");
  [ray.distance, ray.point.x, ray.normal.x, ray.normal.y].forEach(
    (it, at) => void near(it, [92, 92, -0.8, 0.6][at], 1e-6),
  );
  near(world.castShape({ type: "circle", radius: 5 }, [300, 0], [0, 0])?.distance ?? 0, 85, 1e-2);
  assert.equal(world.castRay([0, 50], [300, 50]), undefined);
});

test("a bad query names its argument", () => {
  const world = room();
  const body = world.body("ball");
  refused(() => world.queryPoint(undefined as never), "at");
  refused(() => world.queryBox([0, 0], [1] as never), "max");
  refused(() => world.queryPoint([0, 0], { tags: "a" } as never), "tags");
  refused(() => world.castRay([0, 0], [1, 1], { mask: "all" as never }), "mask");
  refused(() => world.queryShape({ type: "circle", radius: -1 }), "shape.radius");
  refused(() => world.predict(body, { seconds: -1 }), "seconds");
  refused(() => world.predict(room().body("ball")), "body");
  refused(() => world.aim(body, {} as never), "target");
});

test("contacts are where bodies rest", () => {
  const world = new World({ sleep: false, bodies: [block(0, 15, 100, 10), ball(7, 0, 10)] });
  world.step(20);
  const [contact, ...more] = world.contacts();
  assert.equal(more.length, 0);
  near(contact.point.x, 7, 0.1);
  near(contact.normal.y, contact.a.radius ? 1 : -1, 1e-3);
});

test("a prediction is what then happens, and leaves the world untouched", () => {
  const world = new World({ walls: true, bodies: [ball(100, 100, 10, { name: "ball", bounce: 0.8 })] });
  const body = world.body("ball");
  const before = world.snapshot();
  const { path, hits } = world.predict(body, { seconds: 2, velocity: [300, 0] });
  assert.deepEqual(world.snapshot(), before);

  const speeds: number[] = [];
  body.on("hit", ({ speed }) => speeds.push(speed));
  body.velocity = [300, 0];
  world.step(120);
  assert.deepEqual(path.at(-1), { ...body.position });
  assert.deepEqual([hits.map((hit) => hit.speed), hits[0].other.hasTag("bottom")], [speeds, true]);
  near(hits[0].position.y, 390, 1e-6);
});

test("an aimed ball lands in the target, and a target out of reach gives undefined", () => {
  const world = new World({ bodies: [ball(0, 0, 5, { name: "ball" })] });
  const [body, target] = [world.body("ball"), world.add(block(300, 200, 20, 10, { sensor: true }))];
  assert.equal(world.aim(body, { target, velocity: { from: [-500, 0], to: [0, 0] }, seconds: 2 }), undefined);
  const launch = world.aim(body, { target, velocity: { from: [0, 0], to: [900, 0] }, seconds: 2 });
  assert.ok(launch);
  let entered = 0;
  target.on("sensorEnter", () => entered++);
  body.set({ position: launch.position, velocity: launch.velocity });
  world.step(Math.ceil(launch.time * 60) + 1);
  assert.equal(entered, 1);
});
