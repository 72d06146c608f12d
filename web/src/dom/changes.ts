/** Compares definitions by value, so that one that is written out afresh changes nothing. */

/** Deeper than a scene may be nested, so only a cycle gets there. */
const DEEPEST = 64;

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);
}

/** Arrays and plain objects are compared by their contents, and anything else by identity. */
export function isSame(a: unknown, b: unknown, depth = 0): boolean {
  if (Object.is(a, b)) return true;
  if (!isPlain(a) || !isPlain(b) || depth > DEEPEST) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key], depth + 1));
}

/** The keys of `after` that differ from `before`, with `cleared` for any that is gone. Undefined if none does. */
export function changesOf<Def extends object>(before: Def, after: Def, cleared?: null): Def | undefined {
  const keys = Object.keys({ ...before, ...after }) as (keyof Def)[];
  const changed = keys.filter((key) => !isSame(before[key], after[key]));
  if (changed.length === 0) return undefined;
  return Object.fromEntries(changed.map((key) => [key, after[key] ?? cleared])) as Def;
}
