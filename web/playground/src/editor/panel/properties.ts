/** What the panel offers for each kind of thing. Every property is a key of the scene format. */

import { keepingReferences } from "../model/names.ts";
import {
  type BodyJson,
  bodyOf,
  entryOf,
  type Item,
  isMoving,
  isThin,
  linkOf,
  onlyShape,
  put,
  type SceneJson,
  shapesOf,
} from "../model/scene.ts";
import { move, putAngle } from "../model/transform.ts";
import { DEGREE, minus, type Pair, pairOf, radiansOf, round } from "../model/vectors.ts";

type Keys = Record<string, unknown>;

export type Control =
  | { kind: "slider"; min: number; max: number; step: number }
  | { kind: "choice"; choices: [value: string, label: string][] }
  | { kind: "number" | "pair" | "text" | "switch" | "colour" };

export interface Property {
  label: string;
  control: Control;
  value: unknown;
  /** Writes to the scene that `sectionsOf` was given. */
  set(value: unknown): void;
}

export type Section = [title: string, properties: Property[]];

const slider = (min: number, max: number, step: number): Control => ({ kind: "slider", min, max, step });
const choice = (...values: string[]): Control => ({
  kind: "choice",
  choices: values.map((value) => [value, value[0].toUpperCase() + value.slice(1)]),
});
const [NUMBER, PAIR, TEXT, SWITCH, COLOUR] = (["number", "pair", "text", "switch", "colour"] as const).map(
  (kind): Control => ({ kind }),
);

const MATERIALS: Record<string, Keys> = {
  rubber: { bounce: 0.85, friction: 0.9, density: 1 },
  wood: { bounce: 0.2, friction: 0.5, density: 0.6 },
  steel: { bounce: 0.3, friction: 0.3, density: 8 },
  ice: { bounce: 0, friction: 0, density: 0.9 },
};

/** `absent` is what the key means when it is left out. */
function key(label: string, owner: Keys, name: string, control: Control, absent?: unknown): Property {
  const written = owner[name] ?? absent;
  return {
    label,
    control,
    value: control === PAIR ? pairOf(written as Pair) : written,
    set: (value) => put(owner, name, String(value) === String(absent) ? undefined : value),
  };
}

/** A key of an object inside `owner`, which is made when it is first needed. */
function innerKey(
  label: string,
  owner: Keys,
  names: [string, string],
  control: Control,
  absent?: unknown,
): Property {
  const inner = (owner[names[0]] ?? {}) as Keys;
  const property = key(label, inner, names[1], control, absent);
  const set = (value: unknown) => {
    property.set(value);
    put(owner, names[0], inner);
  };
  return { ...property, set };
}

function when(holds: unknown, ...properties: Property[]): Property[] {
  return holds ? properties : [];
}

function name(scene: SceneJson, owner: Keys): Property {
  const property = key("Name", owner, "name", TEXT, "");
  return { ...property, set: (value) => keepingReferences(scene, () => property.set(value)) };
}

function sceneSections(scene: SceneJson): Section[] {
  const properties = [
    key("Title", scene, "title", TEXT, ""),
    key("Size", scene, "size", PAIR, [400, 400]),
    key("Gravity", scene, "gravity", PAIR, [0, 720]),
    key("Background", scene, "background", COLOUR, "#eeeeee"),
    key("Walls", scene, "walls", SWITCH, false),
    key("Draggable", scene, "draggable", SWITCH, false),
    key("Out of view", scene, "leaveView", choice("keep", "remove", "respawn", "wrap"), "keep"),
  ];
  return [["", properties]];
}

function placement(scene: SceneJson, item: Item, body: BodyJson): Property[] {
  const shape = onlyShape(body) ?? { type: "" };
  const type = key("Type", body, "type", choice("dynamic", "fixed", "kinematic"), "dynamic");
  const setType = (value: unknown) => {
    type.set(value);
    if (value === "fixed") for (const motion of ["velocity", "spin"]) delete body[motion];
  };
  const position = key("Position", body, "position", PAIR);
  return [
    ...when(item.list !== "emitters", name(scene, body)),
    { ...type, set: setType },
    { ...position, set: (to) => move(scene, [item], minus(to as Pair, pairOf(body.position))) },
    {
      label: "Angle",
      control: slider(-180, 180, 1),
      value: round(radiansOf(body.angle) / DEGREE),
      set: (degrees) => putAngle(body, (degrees as number) * DEGREE),
    },
    ...when(shape.radius, key("Radius", shape, "radius", NUMBER)),
    ...when(shape.size, key(shape.type === "tiles" ? "Cell" : "Size", shape, "size", PAIR)),
    ...when(isMoving(body), key("Velocity", body, "velocity", PAIR, [0, 0])),
    ...when(shape.type === "line" || shape.type === "chain", key("One-way", shape, "oneWay", SWITCH, false)),
  ];
}

function material(body: BodyJson): Property[] {
  const shape = onlyShape(body);
  // A shape's own value would hide its body's.
  const own = (label: string, control: Control, absent: number, name = label.toLowerCase()) =>
    shape?.[name] === undefined ? key(label, body, name, control, absent) : key(label, shape, name, control);
  const parts = [
    own("Bounce", slider(0, 1.5, 0.05), 0),
    own("Friction", slider(0, 2, 0.05), 0.3),
    ...when(isMoving(body), own("Density", slider(0.1, 10, 0.1), 1)),
  ];
  const of = (preset: string, { label }: Property) => MATERIALS[preset][label.toLowerCase()];
  const presets = Object.keys(MATERIALS);
  const preset: Property = {
    label: "Preset",
    control: choice(...presets),
    value: presets.find((each) => parts.every((part) => part.value === of(each, part))),
    set(value) {
      for (const part of parts) part.set(of(value as string, part));
    },
  };
  return [
    preset,
    ...parts,
    ...when(!isMoving(body), own("Conveyor", slider(-400, 400, 10), 0, "surfaceSpeed")),
  ];
}

function look(body: BodyJson, repeat: Keys | undefined): Property[] {
  const isWire = shapesOf(body).length > 0 && shapesOf(body).every(isThin);
  const fill = key("Fill", body, "fill", COLOUR);
  const setFill = (value: unknown) => {
    fill.set(value);
    delete repeat?.fills;
  };
  const isCat: Property = {
    label: "Cat",
    control: SWITCH,
    value: body.image === "cat",
    set: (isOn) => put(body, "image", isOn ? "cat" : undefined),
  };
  return [
    ...when(!isWire, { ...fill, set: setFill }),
    key("Stroke", body, "stroke", COLOUR),
    key("Line width", body, "lineWidth", slider(0, 12, 0.5), 1),
    key("Alpha", body, "alpha", slider(0, 1, 0.05), 1),
    ...when(isMoving(body), key("Trail", body, "trail", slider(0, 3, 0.1), 0)),
    ...when(isMoving(body) && !isWire && (!body.image || isCat.value), isCat),
  ];
}

function bodySections(scene: SceneJson, item: Item, body: BodyJson): Section[] {
  const repeat = item.list === "bodies" ? undefined : entryOf(scene, item);
  const field = (label: string, name: string, control: Control, absent?: unknown) =>
    innerKey(label, body, ["field", name], control, absent);
  const grid = (grid: Keys) => [
    key("Columns", grid, "columns", slider(1, 30, 1), 1),
    key("Rows", grid, "rows", slider(1, 30, 1), 1),
    key("Spacing", grid, "spacing", PAIR),
  ];
  const emitter = (emitter: Keys) => [
    key("Rate", emitter, "rate", slider(1, 60, 1), 10),
    key("Cap", emitter, "cap", slider(1, 500, 1), 100),
  ];
  const forces = [
    field("Acceleration", "acceleration", PAIR, [0, 0]),
    field("Attraction", "attraction", NUMBER, 0),
    ...when(body.field?.attraction, field("Falloff", "falloff", slider(0, 3, 0.5), 2)),
    ...when(body.sensor, field("Buoyancy", "density", slider(0, 10, 0.1), 0)),
    field("Drag", "drag", slider(0, 10, 0.1), 0),
    ...when(body.field?.drag, field("Flow", "flow", PAIR, [0, 0])),
  ];
  return [
    ["", repeat ? (item.list === "grids" ? grid : emitter)(repeat) : []],
    ["Field", body.field ? forces : []],
    ["Material", body.sensor || shapesOf(body).length === 0 ? [] : material(body)],
    ["Look", look(body, repeat)],
    ["Body", placement(scene, item, body)],
  ];
}

/** Only one of a spring's four descriptions may be written, so the panel keeps to the one that is. */
function tuning(spring: Keys): Property[] {
  const has = (...names: string[]) =>
    names.some((name) => spring[name] !== undefined && spring[name] !== null);
  if (has("perFrame")) {
    return [
      innerKey("Spring", spring, ["perFrame", "spring"], slider(0.001, 0.5, 0.001)),
      innerKey("Friction", spring, ["perFrame", "friction"], slider(0.5, 1, 0.005), 1),
    ];
  }
  if (has("stiffness", "damping", "mass")) {
    return [
      key("Stiffness", spring, "stiffness", slider(1, 1000, 1)),
      key("Damping", spring, "damping", slider(0, 100, 1)),
    ].map((property, index) => ({ ...property, value: property.value ?? [100, 10][index] }));
  }
  if (has("duration", "bounce")) {
    return [
      key("Duration", spring, "duration", slider(0.05, 3, 0.05)),
      key("Bounce", spring, "bounce", slider(-0.9, 0.95, 0.05)),
    ].map((property, index) => ({ ...property, value: property.value ?? [0.5, 0][index] }));
  }
  return [
    key("Frequency", spring, "frequency", slider(0.1, 10, 0.1), 2),
    key("Damping ratio", spring, "dampingRatio", slider(0, 2, 0.05), 0.5),
  ];
}

function linkSections(scene: SceneJson, item: Item, link: Keys): Section[] {
  const is = (...types: string[]) => types.includes(link.type as string);
  const speed = (link.motor as Keys | undefined)?.speed;
  const motor = innerKey(
    "Motor speed",
    link,
    ["motor", "speed"],
    is("slider") ? slider(-400, 400, 10) : slider(-20, 20, 0.5),
  );
  const hasMotor: Property = {
    label: "Motor",
    control: SWITCH,
    value: Boolean(link.motor),
    set: (isOn) => put(link, "motor", isOn ? { speed: is("slider") ? 100 : 3 } : undefined),
  };
  const motion = [
    ...(item.list === "springs" ? [...tuning(link), key("Length", link, "length", NUMBER, 0)] : []),
    ...when(is("rod", "rope"), key("Length", link, "length", NUMBER)),
    ...when(is("gear", "pulley"), key("Ratio", link, "ratio", NUMBER)),
    ...when(is("hinge", "slider", "wheel"), hasMotor),
    ...when(link.motor, { ...motor, value: round(radiansOf(speed as number)) }),
    ...when(item.list === "joints", key("Break force", link, "breakForce", NUMBER)),
    name(scene, link),
  ];
  return [
    ["", motion],
    [
      "Look",
      [key("Stroke", link, "stroke", COLOUR), key("Line width", link, "lineWidth", slider(0, 12, 0.5), 1)],
    ],
  ];
}

/** Without an item, the scene's own. */
export function sectionsOf(scene: SceneJson, item: Item | undefined): Section[] {
  if (!item) return sceneSections(scene);
  const body = bodyOf(scene, item);
  const sections = body
    ? bodySections(scene, item, body)
    : linkSections(scene, item, linkOf(scene, item) as Keys);
  return sections.filter(([, properties]) => properties.length > 0);
}
