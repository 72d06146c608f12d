import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./support/browser.ts";

test("the TypeScript types have the very keys and choices of the scene schema", (t) => {
  const schema = JSON.parse(readFileSync(`${root}crates/hazumi-scene/scene.schema.json`, "utf8"));
  const { body, spring, joint, tuning, control, grid, emitter, shape } = schema.definitions;
  const objects: [type: string, definition: { properties: Record<string, { enum?: string[] }> }][] = [
    ...Object.entries({ Scene: schema, BodyDef: body, SpringDef: spring, JointDef: joint, Tuning: tuning }),
    ...Object.entries({ Control: control, Grid: grid, EmitterDef: emitter }),
  ].map(([name, definition]) => [`S.${name}`, definition]);
  for (const kind of shape.properties.type.enum) {
    objects.push([`Extract<S.Shape, { type: "${kind}" }>`, schema.definitions[kind]]);
  }

  // A record must have every member of its key type, and no other.
  const exactly = (type: string, members: string[]) =>
    `({ ${members.map((member) => `"${member}": 0`)} }) satisfies Record<${type}, 0>;`;
  const lines = objects.flatMap(([type, { properties }]) => [
    exactly(`keyof ${type}`, Object.keys(properties)),
    ...Object.entries(properties)
      .filter(([key, { enum: choices }]) => key !== "key" && typeof choices?.[0] === "string")
      .map(([key, { enum: choices = [] }]) => exactly(`NonNullable<${type}["${key}"]>`, choices)),
  ]);

  const folder = mkdtempSync(join(tmpdir(), "hazumi-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const types = JSON.stringify(`${root}dist/types/scene.js`);
  writeFileSync(join(folder, "keys.ts"), `import type * as S from ${types};\n${lines.join("\n")}`);
  const tsc = [`${root}node_modules/typescript/bin/tsc`, "--strict", "--noEmit", "keys.ts"];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
