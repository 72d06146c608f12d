/** What `fromTiled` makes of layers, tiles and objects, asked of the engine. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "hazumi";
import { ball, near } from "./support/checks.ts";
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  layer,
  objects,
  properties,
  read,
  tileset,
  tmx,
} from "./support/tiled.ts";

function namesAt(world: World, x: number, y: number): (string | undefined)[] {
  return world.queryPoint([x, y]).map(({ name }) => name);
}

function shaped(id: number, content: string, own = ""): string {
  return `<tile id="${id}">${own}<objectgroup draworder="index">${content}</objectgroup></tile>`;
}

test("a tile's own shapes are flipped as its picture is: the diagonal first", () => {
  // Each holds (12, 2), and none of that point's seven mirror images.
  const outlines = [
    '<object id="1" x="10" y="1" width="5" height="2"/>',
    '<object id="1" x="9" y="1" width="6" height="2"><ellipse/></object>',
    '<object id="1" x="9" y="1" width="6" height="2"><capsule/></object>',
    '<object id="1" x="12" y="0" width="4" height="2" rotation="60"/>',
    '<object id="1" x="10" y="0"><polygon points="0,0 5,0 2,4"/></object>',
  ];
  const flips = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]);
  const ids = flips.map(([x, y, diagonal]) => 1 + x * FLIP_X + y * FLIP_Y + diagonal * FLIP_DIAGONAL);
  const spots = flips.map(([x, y, diagonal]) => {
    const [across, down] = diagonal ? [2, 12] : [12, 2];
    return [x ? 16 - across : across, y ? 16 - down : down];
  });
  for (const outline of outlines) {
    const world = new World(read(tmx(tileset(shaped(0, outline)) + layer(ids))).scene);
    for (const column of ids.keys()) {
      const held = spots.map(([x, y]) => namesAt(world, 16 * column + x, y).length);
      assert.deepEqual(
        held,
        flips.map((_, at) => Number(at === column)),
        `${outline}, column ${column}`,
      );
    }
  }
});

test("properties give tiles their material, their kind and their solidity", () => {
  const set = tileset(`<tile id="1" type="ice">${properties({ friction: 0, kind: "~", harm: 2 })}</tile>
    <tile id="2">${properties({ solid: false })}</tile><tile id="3">${properties({ oneWay: true, bounce: "much" })}</tile>
    <tile id="4">${properties({ kind: "A" })}</tile>`);
  const { scene, map, warnings } = read(tmx(set + layer([1, 2, 3, 4])));
  const cell = { type: "box", size: [16, 16] };
  assert.deepEqual(map.shape.rows, ["B~CD"]);
  assert.deepEqual(map.shape.kinds, {
    A: cell,
    B: cell,
    "~": { ...cell, name: "ice", friction: 0 },
    C: [],
    D: { ...cell, oneWay: true },
  });
  assert.deepEqual(map.data.tiles["~"], { id: 1, class: "ice", friction: 0, kind: "~", harm: 2 });
  assert.match(
    warnings.join(),
    /^tile 3 of tile set "land" has "much" for bounce, which is kept only as data/,
  );

  const world = new World(scene);
  const dropped = [8, 40].map((x) => world.add(ball(x, -20, 4)));
  world.step(60);
  near(dropped[0].y, -4, 0.5);
  assert.ok(dropped[1].y > 100);
});

test("layers, tile sets and options say what is only decoration", () => {
  const slab = shaped(1, '<object id="1" x="0" y="0" width="16" height="12"/>');
  const solidCells = (text: string, options = {}) => {
    const world = new World(read(tmx(text), options).scene);
    return [8, 24, 40].map((x) => namesAt(world, x, 8).length).join("");
  };
  const [set, ground] = [tileset(slab), layer([1, 2, 3])];
  assert.equal(solidCells(set + ground), "111");
  assert.equal(solidCells(set + ground, { fillCells: false }), "010");
  assert.equal(solidCells(tileset(properties({ solid: false }) + slab) + ground), "010");
  assert.equal(
    solidCells(tileset(`${slab}<tile id="2">${properties({ collides: true })}</tile>`) + ground),
    "011",
  );
  const group = `${set}<group name="Back">${properties({ solid: false })}${ground}</group>`;
  assert.equal(solidCells(group), "000");
  assert.equal(solidCells(group, { solid: ["Back"] }), "111");
  assert.equal(solidCells(set + ground, { solid: [] }), "000");
});

test("groups pass down their offsets and opacity, and a hidden layer still collides", () => {
  const inner =
    layer([1], 'offsetx="3" opacity="0.5"') +
    objects('<object id="1" x="50" width="4" height="4"/>', 'visible="0"');
  const sky =
    '<imagelayer id="9" name="Sky" offsety="2"><image source="sky.png" width="40" height="20"/></imagelayer>';
  const { scene, bodies } = read(
    tmx(`${tileset()}<group name="All" offsetx="100" offsety="10" opacity="0.5">${inner}${sky}</group>`),
  );
  const places = bodies.map(({ name, position, alpha }) => [name, position, alpha]);
  assert.deepEqual(places, [
    ["Ground", [103, 10], 0.25],
    ["1", [152, 12], 0],
    ["Sky", [120, 22], 0.5],
  ]);
  const world = new World(scene);
  assert.deepEqual([namesAt(world, 152, 12), world.bodies("All").length], [["1"], 3]);
});

test("a tile larger than the grid stands on its cell's bottom left corner, with its shapes", () => {
  const set = `<tileset firstgid="1" name="trees" tilewidth="32" tileheight="48" tilecount="2"><tileoffset x="2" y="1"/>
    ${shaped(5, '<object id="1" x="20" y="0" width="10" height="10"/>', '<image source="oak.png" width="32" height="48"/>')}
    <tile id="6" x="8" y="4" width="16" height="16"><image source="all.png" width="64" height="64"/></tile></tileset>`;
  const { scene, map } = read(tmx(set + layer([6, 0, 0, 7, 6 + FLIP_DIAGONAL])));
  assert.deepEqual(map.tileLooks, {
    A: { image: "oak.png", imageSize: [32, 48], imagePosition: [10, -15] },
    B: { image: "all.png", sheet: { size: [16, 16], margin: [8, 4] }, imagePosition: [2, 1] },
    C: { image: "oak.png", flipDiagonal: true, imageSize: [48, 32], imagePosition: [18, -7] },
  });
  const world = new World(scene);
  assert.deepEqual([namesAt(world, 27, -26), namesAt(world, 8, 8)], [["Ground"], []]);
});

test("objects turn about their corners, and keep their names, classes and properties", () => {
  const { scene, warnings } = read(
    tmx(
      objects(`<object id="1" name="crate" type="Prop" x="100" y="100" width="40" height="20" rotation="90">
          ${properties({ type: "dynamic", density: 2, loot: "key" })}</object>
        <object id="2" name="pond" class="Water" x="200" y="0" width="80" height="20">${properties({ solid: false })}<ellipse/></object>
        <object id="3" name="guard" x="0" y="300"><polyline points="0,0 50,10 90,0"/></object>
        <object id="4" name="guard" x="0" y="200"><polygon points="0,0 50,0 100,0"/></object>
        <object id="5" name="pointer" x="7" y="8"><point/></object>`),
    ),
  );
  const world = new World(scene);
  const [crate, pond] = [world.body("crate"), world.body("pond")];
  assert.deepEqual([crate.position, crate.type, crate.mass], [{ x: 90, y: 120 }, "dynamic", 1600]);
  assert.deepEqual(
    [crate.tags, crate.data],
    [["crate", "Prop", "Things"], { type: "dynamic", density: 2, loot: "key" }],
  );
  near(crate.bounds.max.y, 140);
  assert.ok(pond.isSensor && pond.hasTag("Water"));
  near(pond.bounds.max.x, 280, 0.1);
  near(pond.bounds.max.y, 20, 0.1);
  assert.deepEqual(
    world.bodies("guard").map(({ name }) => name),
    ["guard-4", "guard"],
  );
  assert.deepEqual([world.body("pointer-5").position, warnings], [{ x: 7, y: 8 }, []]);
});

test("a tile object is placed by its set's alignment, and its tile's shapes are stretched with it", () => {
  const half = shaped(0, '<object id="1" x="0" y="0" width="8" height="16"/>', properties({ bounce: 0.5 }));
  const object = objects(`<object id="1" gid="${1 + FLIP_X}" x="100" y="100" width="64" height="32"/>`);
  const middles = {
    unspecified: [132, 84],
    topleft: [132, 116],
    center: [100, 100],
    bottom: [100, 84],
    right: [68, 100],
  };
  for (const [alignment, [x, y]] of Object.entries(middles)) {
    const set = tileset(half, `firstgid="1" tilewidth="16" tileheight="16" objectalignment="${alignment}"`);
    const { scene, bodies } = read(tmx(set + object));
    const { position, imageSize, flipX, bounce } = bodies[0];
    assert.deepEqual([position, imageSize, flipX, bounce], [[x, y], [64, 32], true, 0.5]);
    assert.deepEqual(new World(scene).body("1").bounds, {
      min: { x, y: y - 16 },
      max: { x: x + 32, y: y + 16 },
    });
  }
});

test("a turned shape of a stretched tile is sheared with the picture", () => {
  const diamond = shaped(
    0,
    `<object id="1" x="8" y="0" width="${8 * Math.SQRT2}" height="${8 * Math.SQRT2}" rotation="45"/>`,
  );
  const world = new World(
    read(tmx(tileset(diamond) + objects('<object id="1" gid="1" y="16" width="64" height="16"/>'))).scene,
  );
  const held = [
    [2, 8],
    [62, 8],
    [32, 1],
    [14, 3],
    [50, 13],
  ].map(([x, y]) => namesAt(world, x, y).length);
  assert.deepEqual(held, [1, 1, 1, 0, 0]);
});
