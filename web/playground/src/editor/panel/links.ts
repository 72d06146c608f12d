/** What the panel offers for a spring or a joint. */

import { type Item, put, type SceneJson } from "../model/scene.ts";
import { radiansOf, round } from "../model/vectors.ts";
import {
  COLOUR,
  innerKey,
  type Keys,
  key,
  NUMBER,
  name,
  type Property,
  type Section,
  SWITCH,
  slider,
  when,
} from "./property.ts";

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

export function linkSections(scene: SceneJson, item: Item, link: Keys): Section[] {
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
