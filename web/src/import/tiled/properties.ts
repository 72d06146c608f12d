/** Custom properties: as data, and as the keys of bodies and shapes. */

import { isRaw, Node, quote, type Raw } from "./node.ts";

export type Warn = (message: string) => void;
/** The name of the body that an object's id stands for. */
export type NameOf = (id: number) => string | undefined;

/** Classes and lists inside one another. A body's `data` may be little deeper. */
const DEEPEST = 24;

/** Without `nameOf`, a property that refers to an object keeps its id. */
export function propertiesOf(node: Node, nameOf?: NameOf, depth = 0): Raw {
  // Before Tiled 1.2, JSON held them as a plain object.
  if (isRaw(node.raw.properties)) return node.raw.properties;
  const entries = node
    .children("properties", "property")
    .map((property) => [property.text("name"), read(property, nameOf, depth)]);
  return Object.fromEntries(entries);
}

function read(property: Node, nameOf: NameOf | undefined, depth: number): unknown {
  if (depth > DEEPEST) property.fail(`is nested more than ${DEEPEST} deep`);
  const given = new Node({ value: property.raw.value || undefined }, property.what, property.file);
  switch (property.text("type")) {
    case "int":
    case "float":
      return given.number("value", 0);
    case "bool":
      return given.flag("value");
    case "color":
      return given.colour("value") ?? null;
    case "file":
      return given.path("value");
    case "object":
      return nameOf ? (nameOf(given.number("value", 0)) ?? null) : given.number("value", 0);
    case "list":
      return given.children("value", "item").map((item) => read(item, nameOf, depth + 1));
    case "class":
      return property.raw.value ?? propertiesOf(property, nameOf, depth + 1);
    default:
      return property.raw.value ?? "";
  }
}

type Rule = [passes: (value: unknown) => boolean, expected: string];

const flag: Rule = [(value) => typeof value === "boolean", "a bool"];
const within = (least: number, most: number): Rule => [
  (value) => typeof value === "number" && value >= least && value <= most,
  `a number from ${least} to ${most}`,
];
const layers: Rule = [(value) => Number.isInteger(value) && Math.abs(value as number) < 2 ** 32, "an int"];

const MATERIAL = {
  sensor: flag,
  layers,
  mask: layers,
  density: within(1e-9, 1e9),
  bounce: within(0, 1000),
  friction: within(0, 1000),
  rollingResistance: within(0, 1000),
  surfaceSpeed: within(-1e8, 1e8),
};

export const SHAPE_KEYS: Record<string, Rule> = { ...MATERIAL, oneWay: flag };
export const BODY_KEYS: Record<string, Rule> = {
  ...MATERIAL,
  type: [
    (value) => ["fixed", "kinematic", "dynamic"].includes(value as string),
    "fixed, kinematic or dynamic",
  ],
  gravityScale: within(-1000, 1000),
  fixedRotation: flag,
  draggable: flag,
  z: within(-1e9, 1e9),
};

/** The properties that are named for one of the keys. Any that the key can't take stays mere data. */
export function keysOf(properties: Raw, keys: Record<string, Rule>, node: Node, warn: Warn): Raw {
  const entries = Object.entries(properties).filter(([key, value]) => {
    if (!Object.hasOwn(keys, key)) return false;
    const [passes, expected] = keys[key];
    if (!passes(value))
      warn(`${node.what} has ${quote(value)} for ${key}, which is kept only as data: it is not ${expected}`);
    return passes(value);
  });
  return Object.fromEntries(entries);
}

/** What the properties say of being solid, if anything. Maps made for other engines often have `collides`. */
export function solidityOf({ solid, collides }: Raw): boolean | undefined {
  return [solid, collides].find((value) => typeof value === "boolean");
}
