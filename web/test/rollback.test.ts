import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "hazumi";
import { ball, block, refused } from "./support/checks.ts";

class Sprite {
  frame = 0;
}

for (const how of ["checkpoint", "snapshot"] as const) {
  test(`a ${how} brings back the handles of its moment, in any order`, () => {
    const world = new World({ walls: true });
    const first = world.add(ball(100, 100, 10, { name: "first", tags: ["a"] }));
    const rod = world.addJoint({ type: "rod", a: first, b: [100, 0] });
    let hits = 0;
    first.on("hit", () => hits++);
    const early = world[how]();
    first.remove();
    const second = world.add(ball(200, 100, 10, { data: 2 }));
    const spring = world.addSpring({ a: second, b: [0, 0] });
    const late = world[how]();

    world.restore(early);
    assert.deepEqual([first.exists, rod.exists, second.exists, spring.exists], [true, true, false, false]);
    first.set({ name: "renamed", tags: [] });
    first.remove();
    const third = world.add(ball(300, 100, 10, { data: 3 }));
    world.restore(late);
    assert.deepEqual([first.exists, second.exists, spring.exists, third.exists], [false, true, true, false]);
    assert.deepEqual([world.bodies().at(-1) === second, second.data, second.x], [true, 2, 200]);

    world.restore(early);
    assert.deepEqual([world.body("first") === first, first.name, first.tags], [true, "first", ["a"]]);
    rod.remove();
    world.step(90);
    assert.equal(hits, 1);
  });

  test(`a ${how} rewinds the plain parts of data in place, and keeps the rest by reference`, () => {
    const [sprite, shared] = [new Sprite(), { gold: 1 }];
    const world = new World({ data: { shared, turn: 0 }, bodies: [{ name: "late", data: { n: 1 } }] });
    const data = {
      hp: 10,
      sprite,
      shared,
      bag: [1, 2],
      seen: new Set([1]),
      grid: new Uint8Array(2),
      far: Infinity,
    };
    const [body, bare] = [world.add({ data }), world.add({})];
    const hash = world.stateHash({ data: true });
    const saved = world[how]();

    for (let round = 0; round < 2; round++) {
      Object.assign(data, { hp: 0, sprite: undefined, more: 1 });
      data.bag.push(3);
      data.seen.clear();
      data.grid[0] = 7;
      sprite.frame = shared.gold = world.body("late").data.n = 5;
      [body.data, bare.data, world.data] = ["gone", 1, null];
      assert.notEqual(world.stateHash({ data: true }), hash);
      world.restore(saved);
      assert.ok(body.data === data && data.sprite === sprite && world.data.shared === data.shared);
      const expected = {
        hp: 10,
        sprite,
        shared: { gold: 1 },
        bag: [1, 2],
        seen: new Set([1]),
        grid: new Uint8Array(2),
      };
      assert.deepEqual(data, { ...expected, far: Infinity });
      assert.deepEqual([sprite.frame, bare.data, world.body("late").data], [5, undefined, { n: 1 }]);
      assert.equal(world.stateHash({ data: true }), hash);
    }
  });
}

test("bytes from elsewhere rewind what JSON holds, and leave the sprite", () => {
  const [world, sprite] = [new World({ data: { score: 1 } }), new Sprite()];
  const body = world.add({ data: { hp: 10, sprite, parts: [{ hp: 1, sprite }] } });
  const bytes = world.snapshot().slice();
  assert.deepEqual(World.restore(bytes).bodies()[0].data, { hp: 10, parts: [{ hp: 1 }] });
  body.data.hp = body.data.parts[0].hp = world.data.score = 0;
  world.restore(bytes);
  assert.deepEqual([body.data, world.data], [{ hp: 10, sprite, parts: [{ hp: 1, sprite }] }, { score: 1 }]);
});

test("replaying from a ring of checkpoints gives the bits of a straight run", () => {
  const run = (rollsBack: boolean) => {
    const emitters = [
      { body: ball(200, 50, 6, { bounce: 0.4 }), rate: 30, spread: [90, 0], cap: 40, recycle: true },
    ];
    const world = new World({
      walls: true,
      emitters,
      bodies: [block(200, 200, 60, 8, { breakImpulse: 2e4 })],
      data: [],
    });
    world.on("hit", ({ a }) => world.data.push(a.index));
    const ring = Array.from({ length: 4 }, () => world.checkpoint());
    const play = () => world.checkpoint(ring[world.steps % 4]) && world.step();
    for (let step = 1; step <= 120; step++) {
      if (rollsBack && step > 4) world.restore(ring[(step - 4) % 4]);
      while (world.steps < step) play();
    }
    return [world.stateHash({ data: true }), world.data.length > 10];
  };
  assert.deepEqual(run(true), [run(false)[0], true]);
});

test("a checkpoint of another world, or a disposed one, is refused and changes nothing", () => {
  const [world, other] = [new World(), new World({ walls: true })];
  const saved = world.checkpoint();
  refused(() => other.restore(saved), /another world/);
  refused(() => world.checkpoint({} as never), "into");
  saved.dispose();
  refused(() => world.restore(saved), /disposed/);
  assert.equal(other.bodyCount, 4);
});
