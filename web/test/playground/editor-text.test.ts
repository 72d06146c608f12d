/** A change to a scene, as edits of its text. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { ChangeSet, Text } from "@codemirror/state";
import { type ParseError, parse } from "jsonc-parser";
import type { SceneJson } from "../../playground/src/editor/model/scene.ts";
import { put } from "../../playground/src/editor/model/scene.ts";
import { printScene } from "../../playground/src/editor/text/print.ts";
import { rewrite } from "../../playground/src/editor/text/rewrite.ts";

function edited<Value = SceneJson>(text: string, change: (value: Value) => unknown): string {
  return ChangeSet.of(rewrite(text, change), text.length)
    .apply(Text.of(text.split("\n")))
    .toString();
}

function read(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  assert.deepEqual(errors, [], text);
  return value;
}

test("a new value replaces one number, and leaves the spelling of the rest", () => {
  const text = '{"bodies":[ {"position" : [ 1e2, /* low */ 20.50 ], "fill": "\\u0072ed"} ]}';
  const splices = rewrite<SceneJson>(text, ({ bodies = [] }) => put(bodies[0], "position", [100, 30]));
  assert.deepEqual(splices, [{ from: text.indexOf("20.50"), to: text.indexOf(" ],"), insert: "30" }]);
  assert.deepEqual(
    rewrite(text, () => {}),
    [],
  );
});

test("a point that is written with x and y stays so, with its comment", () => {
  const text = '{ "position": { "y": 3e2, /* across */ "x": 200 }, "points": [{ "x": 1, "y": 2 }, [3, 4]] }';
  const moved = edited(text, (body) => {
    put(body, "position", [230, 300]);
    put(body, "points", JSON.parse("[[1, 5], [3, 6]]"));
  });
  assert.equal(moved, text.replace("200", "230").replace(": 2 ", ": 5 ").replace("4]", "6]"));
});

test("a new entry takes the layout of its neighbours, after any comment on the line", () => {
  const push = (list: unknown[]) => list.push(3);
  for (const [before, after] of [
    ["[1, 2]", "[1, 2, 3]"],
    ["[1, 2,]", "[1, 2, 3,]"],
    ["[\n\t1,\n\t2 // two\n]", "[\n\t1,\n\t2, // two\n\t3\n]"],
    ["[\n  1,\n  2, /* two */\n]", "[\n  1,\n  2, /* two */\n  3,\n]"],
    ["[\n  // none yet\n]", "[\n  // none yet\n  3\n]"],
  ]) {
    assert.equal(edited(before, push), after);
  }
  const name = (body: SceneJson) => put(body, "name", "a");
  assert.equal(edited('{ "z": 1 }', name), '{ "name": "a", "z": 1 }');
  assert.equal(edited('{\n  "z": 1\n}', name), '{\n  "name": "a",\n  "z": 1\n}');
  assert.equal(
    edited('{ "position": [1, 2], "z": 1 }', (body) => put(body, "angle", "5deg")),
    '{ "position": [1, 2], "angle": "5deg", "z": 1 }',
  );
  assert.equal(
    edited("{}", (scene) => put(scene, "bodies", [{ z: 1 }])),
    '{\n  "bodies": [\n    { "z": 1 }\n  ]\n}',
  );
});

test("a removed entry takes its comma and its line, and no comment", () => {
  for (const [before, gone, after] of [
    ["[1, 2, 3]", [1], "[2, 3]"],
    ["[1, 2, 3]", [2], "[1, 3]"],
    ["[1, 2, 3]", [2, 3], "[1]"],
    ["[ 1, 2, 3 ]", [1, 3], "[ 2 ]"],
    ["[\n  1,\n  2\n]", [1, 2], "[]"],
    ["[\n  1,\n\n  2,\n  3\n]", [2], "[\n  1,\n\n  3\n]"],
    ["[\n  1, // one\n  // next\n  2\n]", [2], "[\n  1 // one\n  // next\n]"],
    ["[\n  1, // one\n  2\n]", [1], "[\n  // one\n  2\n]"],
    ["[1, // one\n 2]", [2], "[1 // one\n ]"],
  ] as [string, number[], string][]) {
    const remove = (list: number[]) => list.splice(0, 3, ...list.filter((each) => !gone.includes(each)));
    assert.equal(edited(before, remove), after, before);
  }
});

test("of two bodies that are alike, the one that was deleted goes", () => {
  const text = '[\n  { "z": 1 /* first */ },\n  { "z": 1 /* second */ }\n]';
  assert.equal(
    edited(text, (list: unknown[]) => list.shift()),
    '[\n  { "z": 1 /* second */ }\n]',
  );
  assert.equal(
    edited(text, (list: unknown[]) => list.pop()),
    '[\n  { "z": 1 /* first */ }\n]',
  );
});

test("rows of tiles are printed one above another, and long lists are wrapped", () => {
  const points = Array.from({ length: 40 }, (_, index) => [index, index * index]);
  const scene = {
    bodies: [{ shape: { type: "tiles", rows: [" /", "##"] } }, { shape: { type: "chain", points } }],
  };
  const text = printScene(scene);
  assert.deepEqual(JSON.parse(text), scene);
  assert.match(text, /\n( +)" \/",\n\1"##"\n/);
  assert.ok(
    text.split("\n").every((line) => line.length <= 66),
    text,
  );
});

test("random edits of randomly laid out text give the wanted value, and lose no comment outside what went", () => {
  let seed = 1;
  const random = (count: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const leaf = () => [1, -2.5, "a, // b]", true, null, [], { k: [1, 2] }][random(7)];
  for (let trial = 0; trial < 2000; trial++) {
    const comments: string[] = [];
    const comment = () => comments[comments.push(`note${comments.length};`) - 1];
    const gap = (): string =>
      [
        () => "",
        () => " ",
        () => "\n  ",
        () => "\n\n\t",
        () => ` /* ${comment()} */`,
        () => ` // ${comment()}\n`,
      ][random(6)]();
    const [isList, isStacked] = [random(2) === 0, random(3) === 0];
    const entries = Array.from({ length: random(5) }, (_, index) => {
      return `${gap()}${isStacked ? "\n " : ""}${isList ? "" : `"k${index}": `}${JSON.stringify(leaf())}${gap()}`;
    });
    const inside = entries.join(",") + (entries.length > 0 && random(3) === 0 ? "," : "") + gap();
    const text = `{ "top": ${isList ? `[${inside}]` : `{${inside}}`} }`;

    let wanted: unknown;
    const result = edited(text, (value: { top: unknown[] | Record<string, unknown> }) => {
      for (let edits = 1 + random(4); edits > 0; edits--) {
        const { top } = value;
        if (Array.isArray(top))
          top.splice(random(top.length + 1), random(3), ...Array.from({ length: random(3) }, leaf));
        else
          put(top, ["name", "type", "k0", "k1", "k2", "k3", "z"][random(7)], random(2) ? leaf() : undefined);
      }
      wanted = JSON.parse(JSON.stringify(value));
    });
    assert.deepEqual(read(result), wanted, `${text}\nbecame\n${result}`);
    assert.deepEqual(result.match(/note\d+;/g) ?? [], comments, `${text}\nbecame\n${result}`);
  }
});
