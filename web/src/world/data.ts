/**
 * The `data` of a body or a world may be anything. Its plain parts are rewound, and the rest is kept by reference. What
 * JSON can hold of it also travels in snapshots and scenes.
 */

/** The type of `data` until a world is given one, as in `new World<Enemy>()`. */
// biome-ignore lint/suspicious/noExplicitAny: it is the user's, and `unknown` would need a cast at each use
export type AnyData = any;

type Members = Record<string, unknown>;

/** The scene reader's limit on lists and objects inside one another, in data. */
const DEEPEST = 32;

/** Made by a literal, in this realm or another. */
export function isPlain(value: unknown): value is Members {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A copy of as much as JSON holds: an object loses the other keys, and a list that can't be whole is left out. */
export function jsonPart(data: unknown): unknown {
  const above = new Set<unknown>();
  let isTooDeep = false;
  const copy = (value: unknown): unknown => {
    if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
    if (above.has(value) || !(Array.isArray(value) || isPlain(value))) return undefined;
    isTooDeep ||= above.size >= DEEPEST;
    if (isTooDeep) return undefined;
    above.add(value);
    const result = Array.isArray(value)
      ? Array.from(value, (item) => copy(item ?? null))
      : Object.fromEntries(
          Object.entries(value)
            .map(([key, member]) => [key, copy(member)])
            .filter(([, member]) => member !== undefined),
        );
    above.delete(value);
    return Array.isArray(result) && result.includes(undefined) ? undefined : result;
  };
  const result = copy(data);
  return isTooDeep ? undefined : result;
}

/** What the engine should be given for `data`, or undefined if what it `holds` is the same. */
export function dataToSave(data: unknown, holds: unknown): { data: unknown } | undefined {
  const json = jsonPart(data) ?? null;
  return JSON.stringify(json) === JSON.stringify(holds ?? null) ? undefined : { data: json };
}

/** `saved`, which is JSON, with those parts of `current` that JSON could not have held. */
export function withUnsaved(saved: unknown, current: unknown): unknown {
  if (!dataToSave(current, saved)) return current;
  if (Array.isArray(saved) && Array.isArray(current))
    return saved.map((item, index) => withUnsaved(item, current[index]) ?? item);
  if (!isPlain(saved) || !isPlain(current)) return saved;
  const unsaved = Object.entries(current).filter(([, member]) => jsonPart(member) === undefined);
  const merged = Object.entries(saved).map(([key, member]) => [key, withUnsaved(member, current[key]) ?? member]);
  return Object.fromEntries([...unsaved, ...merged]);
}

/** Splits off the data, which a handle keeps. What isn't an object is left for the engine to refuse. */
export function withoutData<Def extends { data?: unknown }>(def: Def): Def {
  return def?.data === undefined ? def : { ...def, data: undefined };
}
