/** What gestures do to a scene, checked against the world that the engine then builds. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { type Scene, World } from "hazumi";
import { Sketch } from "../../playground/src/editor/board/sketch.ts";
import { cornersOfBody, moveCorner } from "../../playground/src/editor/model/corners.ts";
import { simplify, smoothPath } from "../../playground/src/editor/model/curves.ts";
import { add, addPlayer, duplicate, remove } from "../../playground/src/editor/model/items.ts";
import { makeLink } from "../../playground/src/editor/model/links.ts";
import {
  type BodyJson,
  bodyOf,
  type Item,
  itemsOf,
  type SceneJson,
} from "../../playground/src/editor/model/scene.ts";
import { cellAt, paint } from "../../playground/src/editor/model/tiles.ts";
import { canStretch, move, resize, rotate } from "../../playground/src/editor/model/transform.ts";
import {
  distance,
  distanceToSegment,
  fromFrame,
  minus,
  type Pair,
} from "../../playground/src/editor/model/vectors.ts";
import { sectionsOf } from "../../playground/src/editor/panel/sections.ts";
import { ball, block, builtIn, near, SCENES } from "../support/checks.ts";

const body = (index: number): Item => ({ list: "bodies", index });
const json = (scene: Scene) => structuredClone(scene) as SceneJson;
const BUILT_IN = readdirSync(SCENES).map((file) => json(builtIn(file.replace(".json", ""))));

const sketch = new Sketch(new World());
function shown(scene: SceneJson): Sketch {
  sketch.show(structuredClone(scene));
  return sketch;
}

test("anything in a built-in scene can be deleted, duplicated or set in the panel, and the scene still loads", () => {
  for (const original of BUILT_IN) {
    const last = (list: string) => itemsOf(original).findLast((item) => item.list === list) ?? [];
    for (const item of [body(0), ...["bodies", "grids", "emitters", "springs", "joints"].flatMap(last)]) {
      if (!original[item.list]?.length) continue;
      const changes: ((scene: SceneJson) => unknown)[] = [
        (scene) => remove(scene, [item]),
        (scene) => duplicate(scene, [item], [20, 20]),
        (scene) => {
          const count = sectionsOf(scene, item).flatMap(([, properties]) => properties).length;
          for (let index = 0; index < count; index++) {
            const property = sectionsOf(scene, item).flatMap(([, properties]) => properties)[index];
            if (property.control.kind === "slider") property.set(Math.min(property.control.max, 2));
            if (property.control.kind === "text") property.set("renamed");
          }
        },
      ];
      for (const change of changes) {
        const scene = structuredClone(original);
        change(scene);
        assert.doesNotThrow(() => World.check(scene), `${original.title}: ${JSON.stringify(item)}`);
      }
    }
  }
});

test("deleting a wheel takes its axle and that axle's controls, and nothing else", () => {
  const scene = json(builtIn("car"));
  remove(scene, [body(2)]);
  assert.deepEqual(
    scene.joints?.map(({ name }) => name),
    ["frontAxle"],
  );
  assert.deepEqual(
    scene.controls?.map(({ joint, body }) => joint ?? body),
    [...Array(4).fill("frontAxle"), "car"],
  );
});

test("a link by number keeps its body, or its wall, as others come and go", () => {
  const scene = json({
    walls: true,
    bodies: [ball(10, 10, 5), ball(20, 20, 5)],
    grids: [{ body: ball(100, 100, 5), columns: 2, rows: 2, spacing: [20, 20], stagger: true }],
    springs: [
      { a: "#1", b: "#4" },
      { a: "#2", b: "#6" },
    ],
  });
  const ends = () =>
    shown(scene)
      .links()
      .map((link) => sketch.ends(link));
  const before = ends();
  remove(scene, [body(0)]);
  assert.deepEqual(ends(), before);
  add(scene, "bodies", ball(0, 0, 1));
  duplicate(scene, [body(1)], [5, 5]);
  assert.deepEqual(ends(), before);
});

test("a copy has names of its own, and the joints among what was copied", () => {
  const scene = json(builtIn("car"));
  const copies = duplicate(scene, [body(1), body(2)], [300, 0]);
  assert.deepEqual(copies, [body(4), body(5), { list: "joints", index: 2 }]);
  const { name, a, b } = scene.joints?.[2] ?? {};
  assert.deepEqual([name, a, b, scene.bodies?.[4].position], ["rearAxle2", "rear2", "car2", [400, 280]]);
});

test("a pinned body takes its pin along, and a hanging one leaves its hook", () => {
  const scene = json({
    bodies: [ball(100, 100.125, 5, { name: "a" })],
    springs: [{ a: "a", b: [100, 0] }],
    joints: [{ type: "hinge", a: "a", b: [104, 100] }],
  });
  move(scene, [body(0)], [30, 0]);
  assert.deepEqual(
    [scene.bodies?.[0].position, scene.springs?.[0].b, scene.joints?.[0].b],
    [
      [130, 100.125],
      [100, 0],
      [134, 100],
    ],
  );
});

test("an angle stays in the unit that it was written in", () => {
  const scene = json({
    bodies: [{}, { angle: "15deg" }, { angle: 0.5 }, { angle: "0.1turn" }, { angle: "170deg" }],
  });
  rotate(scene, itemsOf(scene), Math.PI / 2, [0, 0]);
  assert.deepEqual(
    scene.bodies?.map(({ angle }) => angle),
    ["90deg", "105deg", 2.0708, "0.35turn", "-100deg"],
  );
});

test("any shape, however it is placed, is resized from the corner that stays", () => {
  const points = [
    [0, 0],
    [50, 10],
    [20, 40],
  ];
  for (const shape of [
    { type: "circle", radius: 10, position: [5, 0] },
    { type: "box", size: [40, 20], position: [10, 5] },
    { type: "box", size: [40, 20], angle: 0.4 },
    { type: "capsule", from: [0, 0], to: [30, 10], radius: 5 },
    { type: "polygon", points },
    { type: "chain", points },
    { type: "arc", radius: 30, start: 0, end: 2 },
    { type: "path", data: "m0 0l40 0 10 30" },
    { type: "tiles", size: [10, 10], rows: ["#/", "##"] },
  ]) {
    const scene: SceneJson = { bodies: [{ type: "fixed", position: [100, 50], angle: "30deg", shape }] };
    const before = shown(scene).outline(body(0));
    const by: Pair = [2, canStretch(bodyOf(scene, body(0)) as BodyJson) ? 3 : 2];
    const corner = fromFrame(before, before.min);
    resize(scene, [body(0)], by, { position: corner, angle: before.angle });
    const after = shown(scene).outline(body(0));
    near(distance(fromFrame(after, after.min), corner), 0, 0.1);
    for (const axis of [0, 1]) {
      near(minus(after.max, after.min)[axis], by[axis] * minus(before.max, before.min)[axis], 0.1);
    }
  }
});

test("every kind of link starts where it was drawn, and pulls nothing out of place", () => {
  for (const type of ["spring", "hinge", "rod", "rope", "weld", "slider", "wheel", "gear", "pulley"]) {
    for (const isToPoint of type === "gear" || type === "pulley" ? [false] : [false, true]) {
      const turned = { type: "dynamic", angle: 0.5 } as const;
      const scene = json({
        gravity: [0, 0],
        bodies: [block(100, 200, 60, 30, turned), block(300, 200, 60, 30, turned)],
      });
      const [a, b] = [0, 1].map((index) => shown(scene).end({ ...body(index), member: 0 }));
      const link = makeLink(
        scene,
        type,
        { at: [110, 200], on: a },
        { at: [290, 200], on: isToPoint ? undefined : b },
      );
      add(scene, type === "spring" ? "springs" : "joints", link);
      assert.deepEqual(World.check(scene), [], type);
      const world = new World(scene as Scene);
      world.step(30);
      for (const [index, { x, y }] of world.bodies().entries())
        near(distance([x, y], [100 + 200 * index, 200]), 0, 0.1);
      const [start, end] = [...world.springs(), ...world.joints()][0].ends();
      if (["spring", "rod", "rope", "pulley"].includes(type))
        near(distance([start.x, end.x], [110, 290]), 0, 0.1);
      if (["hinge", "weld"].includes(type)) near(distance([start.x, end.x], [290, 290]), 0, 0.1);
    }
  }
});

test("a new player walks while an arrow key is held, and jumps as high as it says", () => {
  const scene = json({ walls: true, size: [2000, 400] });
  addPlayer(scene, { position: [100, 385], shape: { type: "circle", radius: 15 } });
  const world = new World(scene as Scene);
  const player = world.body("player");
  world.setKey("ArrowRight", true);
  world.step(30);
  near(player.vx, 200, 1);
  world.setKey("Space", true);
  const heights = Array.from({ length: 60 }, () => world.step() ?? 385 - player.y);
  near(Math.max(...heights), 100, 1);
  remove(scene, [body(0)]);
  assert.deepEqual(scene.controls, []);
});

test("a map grows up and to the left without moving its tiles", () => {
  const map: BodyJson = {
    type: "fixed",
    position: [100, 100],
    shape: { type: "tiles", size: [10, 20], rows: ["#🐈"] },
  };
  paint(map, [cellAt(map, [85, 70]), cellAt(map, [135, 125])], "/");
  assert.deepEqual(
    [map.position, map.shape?.rows],
    [
      [80, 60],
      ["/", "", "  #🐈", "     /"],
    ],
  );
  paint(
    map,
    [
      [2, 2],
      [-5, -5],
      [9, 9],
    ],
    " ",
  );
  assert.deepEqual(
    [map.position, map.shape?.rows],
    [
      [80, 60],
      ["/", "", "   🐈", "     /"],
    ],
  );
});

test("a freehand arc becomes a few curves that keep close to it", () => {
  const stroke = Array.from(
    { length: 200 },
    (_, at): Pair => [100 * Math.cos(at / 64), 100 * Math.sin(at / 64)],
  );
  const points = simplify(stroke, 3);
  assert.ok(points.length <= 10, `${points.length} points`);
  for (const at of stroke)
    assert.ok(points.slice(1).some((to, index) => distanceToSegment(at, points[index], to) <= 3));
  const world = new World({ bodies: [{ type: "fixed", shape: { type: "path", data: smoothPath(points) } }] });
  for (const [x, y] of stroke.slice(1, -1))
    near(world.castRay([0, 0], [2 * x, 2 * y])?.distance ?? 0, 100, 1.5);
});

test("a corner of a curve takes its control points along, and no other number changes", () => {
  const curve: BodyJson = {
    position: [100, 0],
    shape: { type: "path", data: "M0,0 C10 0 20-5 30-5 C40-5 50 0 60 0" },
  };
  assert.deepEqual(cornersOfBody(curve), [
    [100, 0],
    [130, -5],
    [160, 0],
  ]);
  moveCorner(curve, 1, [131, 5]);
  assert.equal(curve.shape?.data, "M0,0 C10 0 21 5 31 5 C41 5 50 0 60 0");
});
