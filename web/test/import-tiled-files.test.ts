/** `fromTiled` reads every form that Tiled saves, and names what it can't. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { fromTiled } from "hazumi/import";
import { FLIP_X, layer, objects, read, tileset, tmx } from "./support/tiled.ts";

const IDS = [1, 0, 2, FLIP_X + 2, 8, 8, 0, 1];
const BYTES = Buffer.from(Uint32Array.from(IDS).buffer);
const PACKED: Record<string, Buffer> = {
  "": BYTES,
  zlib: deflateSync(BYTES),
  gzip: gzipSync(BYTES),
  // From the `zstd` program.
  zstd: Buffer.from("KLUv/SQgpQAAAgIECfAZA/8bHaVMAcdf187zRwB8lwgs", "base64"),
};

function withData(keys: string, content: string): string {
  return tmx(
    `${tileset()}<layer id="1" name="Ground" width="4" height="2"><data ${keys}>${content}</data></layer>`,
  );
}

function json(keys: object, more: object = {}): string {
  const tilesets = [
    { firstgid: 1, name: "land", image: "land.png", tilewidth: 16, tileheight: 16, tilecount: 8 },
  ];
  const layers = [{ id: 1, name: "Ground", type: "tilelayer", width: 4, height: 2, x: 0, y: 0, ...keys }];
  const size = { width: 4, height: 2, tilewidth: 16, tileheight: 16 };
  return JSON.stringify({ type: "map", orientation: "orthogonal", ...size, tilesets, layers, ...more });
}

test("every encoding, in XML and in JSON, gives the same scene", () => {
  const csv = withData('encoding="csv"', `\n${IDS.slice(0, 4)},\n${IDS.slice(4)}\n`);
  const { scene, map, warnings } = read(csv);
  assert.deepEqual(scene.size, [64, 32]);
  assert.deepEqual(map.shape.rows, ["A BD", "CC A"]);
  assert.deepEqual(map.tileLooks, { A: 0, B: 1, C: 7, D: { frame: 1, flipX: true } });
  assert.deepEqual([map.image, map.sheet, warnings], ["land.png", { size: [16, 16] }, []]);

  const others = [
    `\ufeff${csv.replaceAll("\n", "\r\n")}`,
    withData("", IDS.map((id) => (id ? `<tile gid="${id}"/>` : "<tile/>")).join("\n")),
    `\ufeff${json({ data: IDS })}`,
    ...Object.entries(PACKED).flatMap(([compression, bytes]) => [
      withData(`encoding="base64" compression="${compression}"`, `\n   ${bytes.toString("base64")}\n  `),
      json({ encoding: "base64", compression, data: bytes.toString("base64") }),
    ]),
  ];
  for (const text of others) assert.deepEqual(read(text).scene, scene, text);
});

test("an infinite map's chunks keep their places, on either side of the origin", () => {
  const chunks = [
    { x: -2, y: -2, width: 2, height: 2, data: [0, 0, 0, 1] },
    { x: 4, y: 0, width: 2, height: 2, data: [2, 0, 0, 0] },
  ];
  const xml = chunks.map(({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="2">${data}</chunk>`);
  const { scene, map, warnings } = read(
    withData('encoding="csv"', xml.join("")).replace('infinite="0"', 'infinite="1"'),
  );
  assert.deepEqual(
    [map.position, scene.size],
    [
      [-32, -32],
      [80, 16],
    ],
  );
  assert.deepEqual(map.shape.rows, ["        ", " A      ", "      B ", "        "]);
  assert.deepEqual(warnings, ['layer "Ground" begins at -16, -16, so only a camera shows all of it']);
  assert.deepEqual(read(json({ chunks, startx: -2, starty: -2 }, { infinite: true })).scene, scene);

  const empty = read(withData('encoding="csv"', "").replace('infinite="0"', 'infinite="1"'));
  assert.deepEqual([empty.map.shape.rows, empty.scene.size], [[], [64, 32]]);
});

test("outside tile sets are found by path or by name, and their images lie beside them", () => {
  const text = tmx(
    `<tileset firstgid="1" source="../sets/a.tsx"/><tileset firstgid="9" source="b.tsj"/>${layer([2, 10])}`,
  );
  const a = tileset("", 'tilewidth="16" tileheight="16" margin="1" spacing="2"');
  const b = JSON.stringify({ type: "tileset", image: "./art/b.png", tilewidth: 16, tileheight: 16 });
  for (const name of ["../sets/a.tsx", "a.tsx", "game\\sets\\a.tsx"]) {
    const { map, warnings } = read(text, { files: { [name]: a, "./b.tsj": b } });
    assert.deepEqual([map.image, map.sheet], ["../sets/land.png", { size: [16, 16], margin: 1, spacing: 2 }]);
    assert.deepEqual(map.tileLooks, { A: 1, B: { image: "art/b.png", sheet: { size: [16, 16] }, frame: 1 } });
    assert.deepEqual(warnings, []);
  }
  const { map, warnings } = read(text, { files: { "x/a.tsx": a, "y/a.tsx": a, "b.tsj": b } });
  assert.deepEqual(warnings, ['the tile set "../sets/a.tsx" is not in files, so its tiles are plain blocks']);
  assert.deepEqual(map.shape.kinds.A, { type: "box", size: [16, 16] });
});

test("an object takes what it lacks from its template, whose tile is of the template's own set", () => {
  const files = {
    "things/coin.tx": `<template><tileset firstgid="1" source="items.tsx"/>
      <object name="coin" gid="3" width="8" height="8"><properties>
      <property name="worth" type="int" value="1"/><property name="sound" type="file" value="../ding.wav"/>
      </properties></object></template>`,
    "things/items.tsx": tileset("", 'tilewidth="8" tileheight="8"').replace("land.png", "items.png"),
  };
  const instance = `<object id="4" template="things/coin.tx" x="10" y="20">
    <properties><property name="worth" type="int" value="5"/></properties></object>`;
  const [coin] = read(tmx(tileset() + objects(instance)), { files }).bodies;
  assert.deepEqual(
    [coin.name, coin.position, coin.image, coin.frame],
    ["coin", [14, 16], "things/items.png", 2],
  );
  assert.deepEqual(coin.data, { worth: 5, sound: "ding.wav" });
  assert.match(read(tmx(objects(instance))).warnings[0], /^the template "things\/coin.tx" is not in files/);
});

test("properties keep their types, in XML, in JSON and in the JSON of early releases", () => {
  const xml = `<properties><property name="note">two\nlines</property><property name="n" type="int" value="-3"/>
    <property name="on" type="bool" value="false"/><property name="tint" type="color" value="#80ff0000"/>
    <property name="door" type="object" value="7"/><property name="__proto__" value="1"/>
    <property name="stats" type="class" propertytype="Stats"><properties>
      <property name="hp" type="float" value="1.5"/></properties></property>
    <property name="way" type="list"><item type="int" value="1"/><item value="b"/></property></properties>`;
  const expected =
    JSON.parse(`{ "note": "two\\nlines", "n": -3, "on": false, "tint": "#ff000080", "door": "gate",
    "__proto__": "1", "stats": { "hp": 1.5 }, "way": [1, "b"] }`);
  assert.deepEqual(read(tmx(xml + objects('<object id="7" name="gate"/>'))).scene.data, expected);

  const properties = [
    ["note", "string", "two\nlines"],
    ["n", "int", -3],
    ["on", "bool", false],
    ["tint", "color", "#80ff0000"],
    ["door", "object", 7],
    ["__proto__", "string", "1"],
    ["stats", "class", { hp: 1.5 }],
    [
      "way",
      "list",
      [
        { type: "int", value: 1 },
        { type: "string", value: "b" },
      ],
    ],
  ].map(([name, type, value]) => ({ name, type, value }));
  const things = { type: "objectgroup", objects: [{ id: 7, name: "gate" }] };
  assert.deepEqual(read(json(things, { properties })).scene.data, expected);

  const tilesets = [
    { firstgid: 1, image: "land.png", tiles: { 0: { type: "ice" } }, tileproperties: { 0: { friction: 0 } } },
  ];
  const early = read(json({ data: IDS }, { tilesets, properties: { n: 1 } }));
  assert.deepEqual(
    [early.scene.data, early.map.data.tiles.A],
    [{ n: 1 }, { id: 0, class: "ice", friction: 0 }],
  );
});

test("each thing that is ignored is named once", () => {
  const set = tileset('<tile id="0"><animation><frame tileid="1" duration="100"/></animation></tile>');
  const { warnings, map } = read(
    tmx(
      set.replace("<image", '<image trans="ff00ff"') +
        layer([1, 1, 9, 9], 'tintcolor="#ff0000" parallaxx="0.5" mode="multiply"') +
        objects('<object id="3" name="sign" width="9" height="9"><text>Hi</text></object>') +
        '<imagelayer id="4" name="Sky" repeatx="1"><image source="sky.png"/></imagelayer>',
    ),
  );
  assert.deepEqual(map.shape.rows, ["AA  "]);
  const expected = [
    /"Ground" has a tint/,
    /"Ground" has parallax/,
    /"Ground" has a blend mode/,
    /"Sky" has a repeating image/,
    /tile 0 of tile set "land" is animated/,
    /"land" has a transparent colour/,
    /"Ground" uses the tile 9, which is in no tile set/,
    /"sign" of layer "Things" is a text/,
    /"Sky" doesn't give its image's size/,
  ];
  assert.equal(warnings.length, expected.length, warnings.join("\n"));
  for (const [at, pattern] of expected.entries()) assert.match(warnings[at], pattern);
});

test("what can't be read is refused with its cause", () => {
  const base64 = (compression: string, bytes: Buffer) =>
    withData(`encoding="base64" compression="${compression}"`, bytes.toString("base64"));
  const far = [0, 1e6].map((at) => ({ x: at, y: at, width: 1, height: 1, data: [1] }));
  const cases: [string, RegExp][] = [
    ["level.tmx", /the map is neither XML nor JSON: it begins "level.tmx"/],
    [tmx(layer([1])).slice(0, -20), /the map is not valid XML/],
    ["{ nope", /the map is not valid JSON/],
    [tileset(), /must be a Tiled map, but its type is "tileset"/],
    ["{}", /the map has no tilewidth/],
    [tmx("").replace("orthogonal", "isometric"), /is "isometric", but only an orthogonal map/],
    [withData('encoding="csv"', "1,2,3"), /layer "Ground" must hold 8 tiles, but has 3/],
    [withData('encoding="csv"', "1,2,3,4,5,x,7,8"), /has "x" for tile 6/],
    [withData('encoding="hex"', ""), /the encoding "hex"/],
    [base64("lz4", BYTES), /the compression "lz4"/],
    [base64("zlib", BYTES), /layer "Ground" has damaged zlib data/],
    [base64("zstd", PACKED.zstd.subarray(0, 12)), /damaged zstd data/],
    [base64("gzip", gzipSync(Buffer.alloc(1 << 20))), /must hold 8 tiles, but has more/],
    [json({ chunks: far }, { infinite: true }), /spans 1000001 × 1000001 cells/],
    [tmx(objects('<object id="3" x="1,5"/>')), /object 3 of layer "Things" has "1,5" for x/],
  ];
  for (const [text, message] of cases)
    assert.throws(() => read(text), { name: "HazumiError", message, field: "text" });
  const text = tmx(tileset() + layer([1]));
  assert.throws(
    () => read(text, { solid: ["ground"] }),
    /solid\[0\] is "ground", but the layers are \["Ground"\]/,
  );
  assert.throws(() => fromTiled(text, { file: {} } as object), /file is not an option/);
  assert.throws(() => fromTiled(JSON.parse(json({}))), /text must be the text of a Tiled map/);
});

test("whatever value a JSON map has in any place, it is read or refused, and nothing else is thrown", () => {
  const object = {
    id: 1,
    x: 1,
    y: 2,
    width: 3,
    height: 4,
    properties: [{ name: "a", type: "int", value: 1 }],
  };
  const things = [
    object,
    { ...object, gid: 1 },
    {
      ...object,
      polygon: [
        { x: 0, y: 0 },
        { x: 5, y: 5 },
      ],
    },
  ];
  const whole = JSON.parse(json({ data: IDS }));
  whole.tilesets[0].tiles = [{ id: 0, objectgroup: { objects: [object] } }];
  whole.layers.push({ type: "group", layers: [{ type: "objectgroup", objects: things }] });
  const text = JSON.stringify(whole);
  let [places, refusals] = [0, 0];
  JSON.parse(text, (_, value) => (++places && value) ?? value);
  for (let place = 0; place < places; place++) {
    for (const odd of [null, -1, 1e300, "x", [], [null], {}, true]) {
      let count = 0;
      try {
        read(JSON.stringify(JSON.parse(text, (_, value) => (count++ === place ? odd : value))));
      } catch (error) {
        assert.equal((error as Error).name, "HazumiError", (error as Error).stack);
        refusals++;
      }
    }
  }
  assert.ok(refusals > places);
});
