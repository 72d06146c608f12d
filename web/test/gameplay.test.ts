import assert from "node:assert/strict";
import { test } from "node:test";
import { type BodyDef, World } from "hazumi";
import { ball, block, near, refused } from "./support/checks.ts";

test("each body hears a hit as it feels it, with its own shape first", () => {
  const world = new World({ gravity: [0, 0] });
  const shapes = [{ type: "box", size: [4, 40], name: "pane" }] as const;
  const glass = world.add({ type: "fixed", position: [50, 0], shapes, breakImpulse: 1 });
  const stone = world.add(ball(0, 0, 5, { velocity: [600, 0] }));
  const heard: unknown[] = [];
  world.on("hit", ({ shapeA, shapeB, normal }) => heard.push([shapeA, shapeB, Math.round(normal.x)]));
  for (const body of [glass, stone])
    for (const type of ["hit", "contactBegin"] as const)
      body.on(type, ({ shape, otherShape, normal }) => heard.push([shape, otherShape, Math.round(normal.x)]));
  world.step(10);
  const own = [
    ["pane", 0, 1],
    [0, "pane", -1],
  ];
  assert.deepEqual(heard, [["pane", 0, -1], ...own, ...own]);
});

test("a tile map is read, changed and named by cell", () => {
  const world = new World();
  const map = world.add({ type: "fixed", shape: { type: "tiles", size: [32, 32], rows: ["", "###"] } });
  const body = world.add(ball(48, 0, 8));
  const cells: unknown[] = [];
  body.on("hit", ({ cell }) => cells.push(cell));
  world.step(120);
  const [contact] = body.contacts();
  cells.push(contact.cell, world.castRay([40, 90], [40, 0])?.cell, map.cellAt([33, 33]));
  assert.deepEqual(cells, Array(4).fill({ column: 1, row: 1 }));
  near(contact.force / body.mass, 720, 1);
  map.setTile(1, 1, " ");
  assert.deepEqual(
    [body.isAsleep, map.tile(1, 1), map.tile(0, 1), map.tile(-1, 0)],
    [false, " ", "#", undefined],
  );
});

test("a bad argument is named", () => {
  const world = new World();
  const map = world.add({ type: "fixed", shape: { type: "tiles", size: [8, 8], rows: ["#"] } });
  const [body, hero] = [world.add(ball(0, -50, 5)), world.add(ball(50, -50, 5, { character: {} }))];
  const hash = world.stateHash();
  refused(() => map.setTile(1, 0, "#"), "column");
  refused(() => map.setTile(0, 0.5, "#"), "row");
  refused(() => map.setTile(0, 0, "?"), "kind");
  refused(() => body.setTile(0, 0, "#"), "shape");
  refused(() => body.jump(), "character");
  refused(() => hero.walk(Number.NaN), "direction");
  refused(() => body.ignore(body), "other");
  refused(() => body.ignore(hero, -1), "seconds");
  refused(() => body.inside("nose"), "shape");
  refused(() => map.sleep(), "asleep");
  refused(() => world.isStill({ speed: 21 }), "speed");
  refused(() => world.explode({ position: [0, 0], radius: 0, speed: 1 }), "radius");
  refused(() => world.explode({ position: [0, 0], radius: 9 } as never), "speed");
  refused(() => world.add(block(0, 0, 1, 1, { field: { density: -1 } })), "field.density");
  assert.equal(world.stateHash(), hash);
});

test("kinds of tile may be called x and y", () => {
  const shape = { type: "tiles", size: [8, 8], rows: ["xy"], kinds: { x: {}, y: {} } };
  const map = new World().add({ type: "fixed", shape, tileLooks: { x: "red", y: "blue" } } as BodyDef);
  assert.deepEqual([map.tile(0, 0), map.tile(1, 0)], ["x", "y"]);
});
