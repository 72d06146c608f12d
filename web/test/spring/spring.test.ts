import assert from "node:assert/strict";
import { test } from "node:test";
import rust from "../../../crates/hazumi/tests/fixtures/springs.json" with { type: "json" };
import {
  animate,
  Batch,
  cssEasing,
  Spring,
  type SpringOptions,
  tuning,
  VelocityTracker,
} from "../../src/spring/index.ts";

function near(value: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(value - expected) <= tolerance, `${value} is not within ${tolerance} of ${expected}`);
}

function towards100(options: SpringOptions): Spring {
  const spring = new Spring<number>(0, options);
  spring.target = 100;
  return spring;
}

test("values, settling times and CSS match the Rust spring", () => {
  for (const { options, settlingTime, samples, css } of rust) {
    const spring = new Spring(-20, options);
    spring.target = 100;
    spring.velocity = -300;
    near(spring.settlingTime, settlingTime, 1e-8);
    for (const [time, value, velocity] of samples) {
      near(spring.at(time).value, value, 1e-10);
      near(spring.at(time).velocity, velocity, 1e-9);
    }
    assert.equal(`${cssEasing(options, 1.5)}`, css);
  }
});

test("an overdamped spring, a long frame and a kick give the known values", () => {
  const slow = towards100({ stiffness: 4, damping: 35, mass: 0.5 });
  assert.deepEqual(
    [5, 9, 20].map((time) => slow.at(time).value.toFixed(3)),
    ["43.488", "64.250", "89.851"],
  );

  const quick = towards100({ stiffness: 170, damping: 26 });
  near(quick.at(0.1).value, 37.513, 5e-4);
  assert.deepEqual([quick.advance(5), quick.value, quick.advance(5)], [true, 100, false]);

  const kicked = new Spring(0, { stiffness: 100 });
  kicked.velocity = 1000;
  near(kicked.at(0.121).value, 54.63, 5e-3);
  assert.equal(towards100({ bounce: 1 }).settlingTime, Infinity);
});

test("a follower lags alike at any frame rate", () => {
  for (const rate of [60, 240]) {
    const spring = new Spring([0, 0], { stiffness: 100, damping: 10 });
    for (let frame = 1; frame <= 5 * rate; frame++) {
      spring.target = [0, (500 * frame) / rate];
      const before = spring.at(0.1);
      spring.target = { x: 0, y: (500 * frame) / rate };
      assert.deepEqual(spring.at(0.1), before);
      spring.advance(1 / rate);
    }
    near(spring.target.y - spring.value.y, 50, 250 / rate + 1e-3);
  }
});

test("an angle goes the short way round, and keeps its target through a wide swing", () => {
  const spring = Spring.angle("350deg");
  spring.target = "10deg";
  spring.velocity = 200;
  spring.advance(0.1);
  spring.target = "10deg";
  near(spring.target, (370 * Math.PI) / 180, 1e-12);
});

test("retuning keeps the keys that are left out", () => {
  const spring = new Spring(0, { stiffness: 400, damping: 20 });
  assert.deepEqual(spring.set({ mass: 4 }).tuning, tuning({ stiffness: 400, damping: 20, mass: 4 }));
  assert.deepEqual(spring.set({ frequency: 3 }).tuning, { frequency: 3, dampingRatio: 0.25 });
  assert.deepEqual(spring.set({ bounce: 0.5 }).tuning, { frequency: 2, dampingRatio: 0.5 });
});

test("bad input names its field and changes nothing", () => {
  const spring = towards100({ duration: 1 });
  const before = spring.at(0.2);
  assert.throws(() => spring.set({ duration: 2, stiffness: 5 }), /stiffness can't be used with duration/);
  assert.throws(() => spring.set({ stifness: 5 } as never), /stifness is not an option/);
  assert.throws(() => spring.set({ duration: 2, precision: 0 }), /precision must be/);
  assert.throws(() => spring.set({ perFrame: { spring: 9 } }), /perFrame.spring must be/);
  assert.throws(() => spring.jump("15deg"), /value must be a number/);
  assert.throws(() => Object.assign(spring, { target: Number.NaN }), /target must be/);
  assert.throws(() => new Spring({ x: 1 } as never), /value.y must be/);
  assert.throws(() => cssEasing({ dampingRatio: 0 }), /dampingRatio must be/);
  spring.advance(Number.NaN);
  assert.deepEqual(spring.at(0.2), before);
});

test("a batch moves as single springs do", () => {
  const spring = towards100({});
  const [values, velocities, targets] = [
    [0, 7],
    [0, 0],
    [100, 7],
  ].map((list) => Float64Array.from(list));
  const batch = new Batch();
  for (let frame = 0; frame < 300; frame++) {
    spring.advance(0.01);
    assert.equal(batch.advance(0.01, values, velocities, targets), Number(!spring.isAtRest));
    near(values[0], spring.value, 1e-10);
  }
  assert.throws(() => batch.advance(0.01, values, velocities, new Float64Array(1)), /as long as/);
});

test("a 32-bit batch comes to rest far from zero", () => {
  const [values, velocities, targets] = [0, 0, 4000].map((value) => Float32Array.of(value));
  const batch = new Batch({ duration: 1 });
  for (let frame = 0; frame < 240 * 4; frame++) batch.advance(1 / 240, values, velocities, targets);
  assert.deepEqual([values[0], velocities[0]], [4000, 0]);
});

test("the release velocity is the recent one, and fades after a stop", () => {
  const tracker = new VelocityTracker([0, 0], 50);
  assert.deepEqual(tracker.velocity(50), { x: 0, y: 0 });
  for (let frame = 1; frame <= 60; frame++) tracker.add([frame * 10, Math.min(frame, 30)], 50 + frame / 60);
  near(tracker.velocity(51.01).x, 600, 1e-6);
  assert.equal(tracker.velocity(51.01).y, 0);
  assert.ok(tracker.velocity(51.07).x < 200);
  assert.deepEqual(tracker.velocity(51.2), { x: 0, y: 0 });
});

test("animating where there are no frames, as on a server, does nothing", () => {
  const spring = towards100({});
  animate(spring, () => assert.fail("drew a frame"))();
  assert.equal(spring.value, 0);
});
