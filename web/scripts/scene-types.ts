/** Writes `web/src/scene.ts`, the types of a scene's keys, from the JSON Schema. */

import { readFileSync, writeFileSync } from "node:fs";

/** As much of JSON Schema as decides a type. */
interface Schema {
  $ref?: string;
  $comment?: string;
  description?: string;
  default?: unknown;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  allOf?: Schema[];
  anyOf?: Schema[];
  items?: Schema;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

const SOURCE = "crates/hazumi-scene/scene.schema.json";
const root: Schema & { definitions: Record<string, Schema> } = JSON.parse(readFileSync(SOURCE, "utf8"));
const { definitions } = root;

/** The definitions that are exported, and their names. Any other is written out where it is used. */
const NAMES: Record<string, string> = {
  body: "BodyDef",
  home: "Motion",
  tuning: "Tuning",
  spring: "SpringDef",
  joint: "JointDef",
  control: "Control",
  grid: "Grid",
  emitter: "EmitterDef",
  field: "Field",
  character: "Character",
};

/** Where JavaScript takes more than a file does, by definition and key. */
const WIDER: Record<string, string> = {
  "body.data": "Data | null",

  "spring.a": "Body | string",
  "spring.b": "Body | string | Point",
  "joint.a": "Body | string",
  "joint.b": "Body | string | Point",
  "control.key": "string | null",
};
/** `set` can change the others and leave this one. */
const OPTIONAL = ["perFrame.spring"];

const nameOf = (schema: Schema) => schema.$ref?.split("/").at(-1) ?? "";
const keysOf = (schema: Schema) => Object.keys(schema.properties ?? {});
const literals = (values: unknown[]) => values.map((value) => JSON.stringify(value)).join(" | ");

function typeOf(schema: Schema): string {
  const name = nameOf(schema);
  if (name) {
    const known = NAMES[name] ?? { angle: "Angle", color: "Color", shape: "Shape" }[name];
    const orNull = [definitions[name].type].flat().includes("null") ? " | null" : "";
    if (known || definitions[name].properties) return (known ?? objectOf(name, definitions[name])) + orNull;
    return typeOf(definitions[name]);
  }
  const choices = schema.anyOf ?? schema.allOf;
  if (choices) return choices.map(typeOf).join(" | ");
  if (schema.enum || schema.const) return literals(schema.enum ?? [schema.const]);
  const types = [schema.type ?? "unknown"].flat().map((type) => {
    if (type === "object" && typeof schema.additionalProperties === "object")
      return `{ [key: string]: ${typeOf(schema.additionalProperties)} }`;
    if (type !== "array") return type === "integer" ? "number" : type;
    const item = typeOf(schema.items ?? {});
    return item === "number" && schema.maxItems === 2 ? "Point" : `readonly (${item})[]`;
  });
  return types.join(" | ");
}

function commentOf(schema: Schema): string {
  const { description, default: value } = { ...definitions[nameOf(schema)], ...schema };
  return `/** ${description}${value === undefined ? "" : ` Default \`${JSON.stringify(value)}\`.`} */`;
}

function objectOf(name: string, { properties = {}, required = [] }: Schema): string {
  const members = Object.entries(properties).map(([key, schema]) => {
    const mark = required.includes(key) && !OPTIONAL.includes(`${name}.${key}`) ? "" : "?";
    return `  ${commentOf(schema)}\n  ${key}${mark}: ${WIDER[`${name}.${key}`] ?? typeOf(schema)};\n`;
  });
  return `{\n${members.join("")}}`;
}

export function writeSceneTypes(): void {
  const { body, circle, shape } = definitions;
  const shapes = ((shape.properties?.type.enum ?? []) as string[]).map((kind) =>
    objectOf(kind, definitions[kind]),
  );
  const ofBody = (passes: (key: string) => boolean) =>
    `Pick<BodyDef, ${literals(keysOf(body).filter(passes))}>`;
  const isMaterial = (key: string) => key !== "type" && nameOf(circle.properties?.[key] ?? {}) === key;
  const objects = Object.entries(NAMES).map(([name, type]) => {
    const parameter = name === "body" ? "<Data = unknown>" : "";
    return `/** ${definitions[name].description} */\nexport type ${type}${parameter} = ${objectOf(name, definitions[name])};`;
  });
  const text = `// Generated from ${SOURCE} by web/scripts/scene-types.ts.

import type { Angle, Point } from "./geometry.ts";
import type { Body } from "./world/body.ts";

/** The same object as a scene file. An optional key set to \`null\` returns to its default. */
export type Scene = ${objectOf("scene", root)};
/** What \`world.set\` can change. */
export type Settings = Omit<Scene, "$schema" | "version" | "bodies" | "grids" | "springs" | "joints" | "ignore">;
${objects.join("\n")}
${commentOf(shape)}
export type Shape = ${shapes.join(" | ")};
${commentOf(definitions.color)}
export type Color = string;
/** The keys that a body and its shapes share. */
export type Material = ${ofBody(isMaterial)};
/** The keys that say how a body is drawn. */
export type Look = ${ofBody((key) => body.properties?.[key].$comment === "Look")};
export type BodyType = NonNullable<BodyDef["type"]>;
/** How the values of two touching surfaces combine. */
export type Combine = NonNullable<BodyDef["bounceRule"]>;
/** What becomes of a body that leaves the view. */
export type LeaveView = NonNullable<BodyDef["leaveView"]>;
export type JointType = JointDef["type"];
`;
  writeFileSync("web/src/scene.ts", text);
}
