/** Completes keys and values from the scene format's schema. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { getLocation, type JSONPath, parse } from "jsonc-parser";
import schemaText from "../../../../crates/hazumi-scene/scene.schema.json?raw";

/** As much of JSON Schema as the scene format uses. */
interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  examples?: unknown[];
  properties?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  if?: Schema;
  then?: Schema;
}
type Value = Record<string | number, unknown> | undefined;

const ROOT: Schema = JSON.parse(schemaText);

/** A schema, and all that it refers to or may be, given the value written so far. */
function expand(schema: Schema | undefined, value: Value): Schema[] {
  if (!schema) return [];
  const holds = Object.entries(schema.if?.properties ?? {}).every(
    ([key, test]) => value?.[key] === test.const || test.enum?.includes(value?.[key]),
  );
  const inner = [
    ROOT.definitions?.[schema.$ref?.split("/").at(-1) ?? ""],
    holds ? schema.then : undefined,
    ...[schema.allOf, schema.anyOf, schema.oneOf].flat(),
  ];
  return [schema, ...inner.flatMap((each) => expand(each, value))];
}

function lookUp(scene: Value, path: JSONPath): { schemas: Schema[]; value: Value } {
  let [schemas, value] = [expand(ROOT, scene), scene];
  for (const step of path) {
    value = value?.[step] as Value;
    schemas = schemas.flatMap(({ items, properties }) =>
      expand(typeof step === "number" ? items : properties?.[step], value),
    );
  }
  return { schemas, value };
}

function keyOptions(scene: Value, path: JSONPath, hasValue: boolean): Completion[] {
  const { schemas, value } = lookUp(scene, path);
  const properties = new Map(schemas.flatMap((schema) => Object.entries(schema.properties ?? {})));
  return [...properties]
    .filter(([key]) => value?.[key] === undefined)
    .map(([key, schema]) => {
      const label = JSON.stringify(key);
      const info = expand(schema, undefined).find((each) => each.description)?.description;
      if (hasValue) return { label, info };
      return { label, info, detail: JSON.stringify(schema.default), apply: `${label}: ` };
    });
}

function valueOptions(scene: Value, path: JSONPath): Completion[] {
  const values = lookUp(scene, path).schemas.flatMap((schema) => [
    ...(schema.enum ?? []),
    ...(schema.examples ?? []),
    ...([schema.type].flat().includes("boolean") ? [true, false] : []),
    schema.const,
    schema.default,
  ]);
  const key = path.at(-1);
  const named =
    key === "joint" ? scene?.joints : key === "a" || key === "b" || key === "body" ? scene?.bodies : [];
  if (Array.isArray(named)) values.push(...named.map((each) => each?.name));
  const labels = new Set(
    values.filter((value) => value !== undefined && value !== null).map((value) => JSON.stringify(value)),
  );
  return Array.from(labels, (label) => ({ label }));
}

export function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/"[\w$#-]*|[a-zA-Z]+/);
  if (!word && !context.explicit) return null;
  const text = context.state.doc.toString();
  const from = word?.from ?? context.pos;
  // Anywhere else, this is a closing quote, or a word in a text or a comment.
  if (!/(^|[{[,:\n])[ \t]*$/.test(text.slice(Math.max(0, from - 200), from))) return null;
  const rest = word?.text.startsWith('"') ? (/^[\w$#-]*"/.exec(text.slice(context.pos))?.[0] ?? "") : "";
  const end = context.pos + rest.length;

  // The half-typed word would throw the parser off, so look at the text without it.
  const hasValue = /^\s*:/.test(text.slice(end));
  const { path, isAtPropertyKey } = getLocation(text.slice(0, from), from);
  const standIn = isAtPropertyKey ? (hasValue ? '""' : '"":0,') : "null";
  const scene: Value = parse(text.slice(0, from) + standIn + text.slice(end));
  const options = isAtPropertyKey
    ? keyOptions(scene, path.slice(0, -1), hasValue)
    : valueOptions(scene, path);
  const starts = (word?.text ?? "").replace('"', "").toLowerCase();
  const matching = options.filter(({ label }) => label.replace('"', "").toLowerCase().startsWith(starts));
  return { from, to: end, options: matching, filter: false };
}
