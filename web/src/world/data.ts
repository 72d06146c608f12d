/** A body's `data` may be anything. Only when it is JSON does it travel in snapshots and scenes. */

/** The type of `data` until a world is given one, as in `new World<Enemy>()`. */
// biome-ignore lint/suspicious/noExplicitAny: it is the user's, and `unknown` would need a cast at each use
export type AnyData = any;

/** JSON text for a value that JSON holds without loss; otherwise undefined. */
export function asJson(value: unknown): string | undefined {
  return isJson(value, new Set()) ? JSON.stringify(value) : undefined;
}

/** The scene reader's limit on lists and objects inside one another, in a body's data. */
const DEEPEST = 32;

function isJson(value: unknown, above: Set<object>): boolean {
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value !== "object") return Number.isFinite(value);
  if (above.size >= DEEPEST || above.has(value) || !(Array.isArray(value) || isPlain(value))) return false;
  above.add(value);
  const result = Object.values(value).every((each) => each === undefined || isJson(each, above));
  above.delete(value);
  return result;
}

/** Made by a literal, in this realm or another. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Splits off the data, which a handle keeps. What isn't an object is left for the engine to refuse. */
export function withoutData<Def extends { data?: unknown }>(def: Def): Def {
  return def?.data === undefined ? def : { ...def, data: undefined };
}
