import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { HazumiError, World } from "hazumi";
import { ball, block, builtIn, near, refused } from "./support/checks.ts";

test("a ball flies the exact parabola", () => {
  const world = new World({ bodies: [ball(10, 20, 5, { name: "ball", velocity: [30, -100] })] });
  world.step(120);
  const { x, y, vx, vy } = world.body("ball");
  [x, y, vx, vy, world.time].forEach((value, at) => void near(value, [70, 1260, 30, 1340, 2][at]));
  assert.equal(world.steps, 120);
});

test("a body is one object, and what is set reads back", () => {
  const world = new World();
  const body = world.add(ball(0, 0, 5, { name: "玉", tags: ["red"] }));
  assert.equal(world.body("玉"), body);
  assert.deepEqual([world.bodies(), world.bodies("red"), world.bodies("blue")], [[body], [body], []]);
  Object.assign(body, { x: 0.1, y: 1e9 + 0.3, vx: -0.7, vy: 3, spin: 2, angle: "90deg", radius: 7.1 });
  const { x, y, vx, vy, spin, angle, radius } = body;
  assert.deepEqual([x, y, vx, vy, spin, angle, radius], [0.1, 1e9 + 0.3, -0.7, 3, 2, Math.PI / 2, 7.1]);
  near(body.mass, Math.PI * 7.1 ** 2);
  body.set({ name: "stone", tags: [], type: "fixed", fill: "teal", position: { x: 4, y: 5 } });
  assert.deepEqual([body.name, body.tags, body.type, body.def().fill], ["stone", [], "fixed", "teal"]);
  assert.deepEqual([body.position, world.find("玉")], [{ x: 4, y: 5 }, undefined]);
});

test("forces, impulses and frames follow mechanics", () => {
  const world = new World({ gravity: [0, 0] });
  const body = world.add(block(10, 0, 4, 2, { type: "dynamic", mass: 2, angle: "90deg" }));
  near(body.toWorld([1, 0]).y, 1);
  near(body.toLocal([10, 1]).x, 1);
  near(body.velocityToWorld([1, 0]).y, 1);
  near(body.velocityToLocal([0, 1]).x, 1);
  near(body.bounds.max.y, 2);
  body.applyForce([120, 0]);
  body.applyTorque(60 * body.inertia);
  world.step(2);
  near(body.vx, 1, 1e-6);
  near(body.spin, 1, 1e-6);
  body.applyImpulse([0, 4], [body.x + 1, body.y]);
  near(body.vy, 2, 1e-6);
  near(body.spin, 1 + 4 / body.inertia, 1e-6);
  near(body.velocityAt([body.x + 1, body.y]).y, 2 + body.spin, 1e-6);

  const paddle = world.add(block(0, 100, 40, 4, { type: "kinematic" }));
  paddle.moveTo([30, 100], "10deg");
  world.step();
  near(paddle.x, 30);
  near(paddle.angle, Math.PI / 18);
});

test("springs and joints are added, retuned and removed while running", () => {
  const world = new World({ gravity: [0, 0] });
  const cat = world.add({ position: [100, 0] });
  const spring = world.addSpring({ name: "lead", a: cat, b: "pointer", frequency: 1, dampingRatio: 0 });
  assert.deepEqual([world.spring("lead") === spring, spring.a === cat, spring.b], [true, true, "pointer"]);
  world.step(30);
  near(cat.x, -100, 1e-6);
  spring.set({ frequency: 2, b: [50, 0] });
  world.step(15);
  near(cat.x, 200, 1e-6);
  assert.deepEqual(spring.ends()[1], { x: 50, y: 0 });

  const rod = world.addJoint({ type: "rod", a: cat, b: [200, 80] });
  assert.deepEqual([world.joints()[0] === rod, rod.def().type], [true, "rod"]);
  near(rod.state().distance, 80, 1e-6);
  cat.remove();
  assert.deepEqual([spring.exists, rod.exists, world.springs(), world.joints()], [false, false, [], []]);
  refused(() => spring.set({ length: 1 }), /spring "lead" was removed/);
});

test("a bad value names its field and changes nothing", () => {
  const world = new World({ bodies: [ball(0, 0, 5, { name: "ball" })] });
  const body = world.body("ball");
  const stranger = new World().add({});
  const cycle: Record<string, unknown> = {};
  cycle.shape = cycle;
  const before = world.snapshot();
  const cases: [() => unknown, string | RegExp][] = [
    [() => world.add(ball(0, 0, -1)), "shape.radius"],
    [() => world.add(ball(Number.NaN, 0, 1)), /^position/],
    [() => world.add({ bounse: 1 } as never), /bounse.*"bounce"/],
    [() => world.add({ x: 1, y: 2 } as never), "x"],
    [() => world.add({ fill: () => "red" } as never), "fill"],
    [() => world.add({ position: new Map() } as never), "position"],
    [() => world.add(cycle), /contains itself/],
    [() => world.add(undefined as never), /object/],
    [() => world.addSpring({ a: "ball", b: "bell" }), "b"],
    [() => world.addSpring({ a: stranger, b: [0, 0] }), /^a is a body of another world/],
    [() => body.set({ bounce: 0.5, friction: -1 }), "friction"],
    [() => body.set(null as never), /object/],
    [() => Object.assign(body, { x: Number.NaN }), /^position/],
    [() => Object.assign(body, { vy: null }), /^vy must be a number, not null/],
    [() => Object.assign(body, { angle: "north" }), "angle"],
    [() => body.applyForce(undefined as never), /^force/],
    [() => world.set({ stepRate: 0 }), "stepRate"],
    [() => Object.assign(world, { timeScale: -1 }), "timeScale"],
    [() => world.step(1.5), "count"],
    [() => world.body("bell"), /"ball"/],
    [() => world.body(3 as never), "name"],
    [() => world.on("collide" as never, () => {}), /not an event.*hit/],
    [() => world.setPointer([Number.POSITIVE_INFINITY, 0]), /pointer/],
    [() => world.load({ bodies: [{}, ball(0, 0, 0)] }), "bodies[1].shape.radius"],
    [() => world.load({ bodies: [{ data: new Date() }] }), "bodies[0].data"],
    [() => world.load("{}" as never), /Parse the text/],
  ];
  for (const [call, expected] of cases) refused(call, expected);
  assert.deepEqual(world.snapshot(), before);
});

test("errors and warnings give a path into the scene", () => {
  assert.throws(
    () => World.check({ bodies: [{}, ball(0, 0, -1)] }),
    (error) => error instanceof HazumiError && error.path.join() === "bodies,1,shape,radius",
  );
  assert.deepEqual(World.check({ bodies: [ball(9, 9, 1, { angle: 45 })] })[0].path, ["bodies", 0, "angle"]);
});

test("a stale handle gives a clear error, even once its slot is reused, and the world steps on", () => {
  const world = new World();
  const stale = world.add(ball(0, 0, 5, { name: "old", tags: ["brick"], data: 7 }));
  stale.remove();
  const fresh = world.add(ball(50, 0, 5));
  assert.equal(fresh.index, stale.index);
  stale.remove();
  for (const use of [
    () => stale.x,
    () => stale.set({}),
    () => stale.wake(),
    () => stale.on("hit", () => {}),
  ]) {
    refused(use, /body "old" was removed/);
  }
  refused(() => world.addSpring({ a: stale, b: [0, 0] }), "a");
  assert.deepEqual([stale.exists, stale.name, stale.hasTag("brick"), stale.data], [false, "old", true, 7]);
  world.step(60);
  near(fresh.y, 360);
});

test("a pause, or a time scale of 0, leaves the path as it was", () => {
  const [steady, halting] = [new World(builtIn("slope")), new World(builtIn("slope"))];
  for (let frame = 0; frame < 300; frame++) {
    halting.paused = frame >= 20 && frame < 50;
    halting.timeScale = frame >= 80 && frame < 110 ? 0 : frame < 200 ? 1 : 0.5;
    const steps = halting.advance(1 / 144);
    if (halting.paused || halting.timeScale === 0) assert.equal(steps, 0);
    steady.step(steps);
    assert.equal(halting.stateHash(), steady.stateHash());
  }
  assert.equal(halting.steps, Math.floor(((140 + 50) * 60) / 144));
});

test("controls work without a screen", () => {
  const world = new World({
    gravity: [0, 0],
    bodies: [{ name: "cat" }],
    controls: [
      { on: "press", body: "cat", position: "pointer" },
      { on: "keyDown", key: "Space", body: "cat", velocity: [60, 0] },
    ],
  });
  world.setPointer([30, 40], true);
  world.setKey("Space", true);
  world.step();
  near(world.body("cat").x, 31);
  assert.deepEqual([world.pointer, world.isKeyDown("Space")], [{ x: 30, y: 40, down: true }, true]);
});

test("bulk poses are the same arrays each time, and outlive a growth of the engine's memory", () => {
  const world = new World({ bodies: [ball(1, 2, 1), ball(10, 20, 1), ball(30, 40, 1, { angle: 0.5 })] });
  world.bodies()[1].remove();
  const poses = world.poses();
  const { x } = poses;
  new World({ grids: [{ body: ball(0, 0, 1), columns: 200, rows: 200, spacing: [3, 3] }] }).dispose();
  assert.deepEqual([poses.count, [...x.subarray(0, 3)], poses.angle[2]], [3, [1, Number.NaN, 30], 0.5]);
  world.step();
  assert.equal(world.poses(0.5).x, x);
  near(poses.y[0], 2.05, 0.03);
});

test("changing the walls keeps the handles right", () => {
  const world = new World({ walls: true });
  const walls = world.bodies("wall");
  world.set({ walls: false });
  assert.deepEqual([walls.length, walls.some((wall) => wall.exists), world.bodyCount], [4, false, 0]);
});

test("a disposed world says so", () => {
  const world = new World();
  const body = world.add({});
  world.dispose();
  world.dispose();
  for (const use of [() => world.step(), () => world.add({}), () => body.x]) refused(use, /disposed/);
});

test("dropped worlds are freed without dispose", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const scene = { grids: [{ body: ball(0, 0, 1), columns: 20, rows: 10, spacing: [3, 3] }] };
  const sizes: number[] = [];
  for (let round = 0; round < 10; round++) {
    for (let each = 0; each < 100; each++) new World(scene).bodies()[0].on("hit", () => {});
    for (let pass = 0; pass < 3; pass++) await setImmediate(collect());
    sizes.push(process.memoryUsage().external);
  }
  assert.ok(sizes[9] < sizes[2] + 4e6, `memory kept growing: ${sizes}`);
});
