/** A key of the scene format, as the panel shows it. */

import { keepingReferences } from "../model/names.ts";
import { put, type SceneJson } from "../model/scene.ts";
import { type Pair, pairOf } from "../model/vectors.ts";

export type Keys = Record<string, unknown>;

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

export const slider = (min: number, max: number, step: number): Control => ({
  kind: "slider",
  min,
  max,
  step,
});
export const choice = (...values: string[]): Control => ({
  kind: "choice",
  choices: values.map((value) => [value, value[0].toUpperCase() + value.slice(1)]),
});
export const [NUMBER, PAIR, TEXT, SWITCH, COLOUR] = (
  ["number", "pair", "text", "switch", "colour"] as const
).map((kind): Control => ({ kind }));

/** `absent` is what the key means when it is left out. */
export function key(label: string, owner: Keys, name: string, control: Control, absent?: unknown): Property {
  const written = owner[name] ?? absent;
  return {
    label,
    control,
    value: control === PAIR ? pairOf(written as Pair) : written,
    set: (value) => put(owner, name, String(value) === String(absent) ? undefined : value),
  };
}

/** A key of an object inside `owner`, which is made when it is first needed. */
export function innerKey(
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

export function when(holds: unknown, ...properties: Property[]): Property[] {
  return holds ? properties : [];
}

export function name(scene: SceneJson, owner: Keys): Property {
  const property = key("Name", owner, "name", TEXT, "");
  return { ...property, set: (value) => keepingReferences(scene, () => property.set(value)) };
}
