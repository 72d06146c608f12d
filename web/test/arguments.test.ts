/** What the API makes of its arguments, and how its objects behave in other libraries' hands. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { reactive, ref } from "@vue/reactivity";
import { type BodyDef, World } from "hazumi";
import { Batch, Spring, VelocityTracker } from "hazumi/spring";
import { ball, refused } from "./support/checks.ts";

test("a value of the wrong type is named, with its field", () => {
  const world = new World();
  const body = world.add(ball(0, 0, 5));
  const cases: [() => unknown, RegExp][] = [
    [() => Object.assign(body, { x: "5" }), /^x must be a number, not "5"$/],
    [() => Object.assign(body, { radius: undefined }), /^radius must be a number, not undefined$/],
    [() => Object.assign(body, { position: 5 }), /^position must be a point, .* not 5$/],
    [() => Object.assign(body, { velocity: [1, "2"] }), /^velocity must hold two numbers, not 1 and "2"$/],
    [() => Object.assign(world, { timeScale: true }), /^timeScale must be a number, not true$/],
    [() => body.applyImpulse([1, 1], { left: 1 } as never), /^at must be a point, .* not an object$/],
    [() => body.applyTorque([1] as never), /^torque must be a number, not a list of 1$/],
    [() => body.toWorld(null as never), /^point must be a point, .* not null$/],
    [() => body.pose("1" as never), /^blend must be a number/],
    [() => world.setPointer("top" as never), /^pointer must be a point, .* not "top"$/],
  ];
  for (const [call, expected] of cases) refused(call, expected);
});

test("a key's name must be a code, and a slip gets a guess", () => {
  const world = new World();
  for (const [slip, code] of Object.entries({
    a: "KeyA",
    " ": "Space",
    left: "ArrowLeft",
    Shift: "ShiftLeft",
  })) {
    refused(() => world.setKey(slip, true), new RegExp(`Did you mean "${code}"`));
  }
  refused(() => world.isKeyDown("ArowLeft"), "key");
  for (const code of ["F12", "Numpad7", "IntlYen", "MetaLeft", "AudioVolumeUp", "CapsLock", "Unidentified"]) {
    world.setKey(code, true);
    assert.ok(world.isKeyDown(code));
  }
});

test("an error names a removed body, by its number if it has no name", () => {
  const world = new World({ bodies: [{}] });
  const body = world.add({});
  body.remove();
  refused(() => body.x, /^the body "#1" was removed$/);
  refused(() => world.addSpring({ a: body, b: [0, 0] }), /^a is the body "#1", which was removed$/);
});

test("a joint's definition survives JSON, even with bodies in reused slots and data that can't", () => {
  const world = new World();
  for (let count = 0; count < 200; count++) world.add({}).remove();
  const [a, b] = [world.add({}), world.add({ name: "b", position: [9, 0] })];
  a.data = { a, world };
  const joint = world.addJoint({ type: "hinge", a, b, motor: { speed: 1 } });
  const json = JSON.stringify(joint.def());
  assert.match(json, /"a":"#200","b":"b"/);
  const copy = world.addJoint(JSON.parse(json));
  assert.ok(copy.a === a && copy.b === b && JSON.stringify(copy.def()) === json);
});

test("setting motion alone does what any other set does", () => {
  const cases: BodyDef[] = [
    { velocity: { x: 3, y: -4 } },
    { position: [1, 2], angle: 1, velocity: Float32Array.of(5, 6) as never, spin: -2 },
    { spin: null, angle: "9deg", position: undefined },
  ];
  for (const changes of cases) {
    const [short, whole] = [{}, { drag: 0 }].map((more) =>
      new World()
        .add(ball(7, 8, 5, { spin: 3 }))
        .set({ ...changes, ...more })
        .def(),
    );
    assert.deepEqual(short, whole);
  }
  const body = new World().add({});
  for (const position of [[1, 2, 3], [Number.NaN, 0], [1e13, 0], { x: 1 }, "12"]) {
    refused(() => body.set({ velocity: [1, 1], position: position as never }), /^position/);
  }
  assert.deepEqual(body.def(), {});
});

test("long and wide text crosses whole", () => {
  for (const title of ["a".repeat(127), "a".repeat(128), "玉".repeat(43), `${"a".repeat(20_000)}🐈`]) {
    assert.equal(new World({ title }).settings().title, title);
  }
});

test("everything works from behind Vue's proxies", () => {
  const world = ref(new World(reactive({ bodies: [{ name: "ball", position: [0, 0] }] }))).value;
  const state = reactive({
    ball: world.body("ball"),
    rope: world.addJoint({ type: "rope", a: "ball", b: [0, 0], length: 1000 }),
    spring: new Spring(3),
    batch: new Batch(),
    tracker: new VelocityTracker(0, 0),
  });
  world.step(60);
  state.tracker.add(1, 0.01);
  const one = () => new Float64Array(1);
  assert.deepEqual(
    [
      Math.round(state.ball.y),
      state.rope.exists,
      state.spring.value,
      state.batch.advance(1, one(), one(), one()),
    ],
    [360, true, 3, 0],
  );
});
