/** What the panel offers for a body, a grid or an emitter. */

import {
  type BodyJson,
  entryOf,
  type Item,
  isMoving,
  isThin,
  onlyShape,
  put,
  type SceneJson,
  shapesOf,
} from "../model/scene.ts";
import { move, putAngle } from "../model/transform.ts";
import { DEGREE, minus, type Pair, pairOf, radiansOf, round } from "../model/vectors.ts";
import {
  COLOUR,
  type Control,
  choice,
  innerKey,
  type Keys,
  key,
  NUMBER,
  name,
  PAIR,
  type Property,
  type Section,
  SWITCH,
  slider,
  when,
} from "./property.ts";

const MATERIALS: Record<string, Keys> = {
  rubber: { bounce: 0.85, friction: 0.9, density: 1 },
  wood: { bounce: 0.2, friction: 0.5, density: 0.6 },
  steel: { bounce: 0.3, friction: 0.3, density: 8 },
  ice: { bounce: 0, friction: 0, density: 0.9 },
};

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

export function bodySections(scene: SceneJson, item: Item, body: BodyJson): Section[] {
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
  const moves = [
    innerKey("Speed", body, ["character", "speed"], slider(0, 600, 10), 200),
    innerKey("Jump height", body, ["character", "jumpHeight"], slider(0, 300, 5), 80),
    innerKey("Air jumps", body, ["character", "airJumps"], slider(0, 3, 1), 0),
  ];
  return [
    ["Character", body.character ? moves : []],
    ["", repeat ? (item.list === "grids" ? grid : emitter)(repeat) : []],
    ["Field", body.field ? forces : []],
    ["Material", body.sensor || shapesOf(body).length === 0 ? [] : material(body)],
    ["Look", look(body, repeat)],
    ["Body", placement(scene, item, body)],
  ];
}
