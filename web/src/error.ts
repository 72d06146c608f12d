/** A likely slip in a scene that still runs. */
export interface Warning {
  message: string;
  /** Where the value is, such as `bodies[1].angle`. */
  field: string;
  /** The same place as keys and indices: `["bodies", 1, "angle"]`. */
  path: (string | number)[];
}

/** A call was refused, and has changed nothing; or the engine failed, and the message says what was lost. */
export class HazumiError extends Error {
  override readonly name = "HazumiError";
  /** Where the bad value is, such as `bodies[1].shape.radius`. Empty when no one value is at fault. */
  readonly field: string;
  /** The same place as keys and indices: `["bodies", 1, "shape", "radius"]`. */
  readonly path: (string | number)[];

  /** @internal Each entry of the package has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "HazumiError";
  }

  constructor(message: string, field = "") {
    super(message);
    this.field = field;
    this.path = pathOf(field);
  }
}

/** @internal */
export function invalid(field: string, reason: string): HazumiError {
  return new HazumiError(`${field || "the value"} ${reason}`, field);
}

/** @internal */
export function pathOf(field: string): (string | number)[] {
  // A key that isn't a plain word comes in brackets and quotes.
  const steps = field.matchAll(/\[(\d+)\]|\["(.*?)"\]|[^.[\]]+/g);
  return Array.from(steps, ([key, index, quoted]) => (index ? Number(index) : (quoted ?? key)));
}

/** @internal For options that never reach the scene reader, where a misspelt one would pass unnoticed. */
export function checkKeys(options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) throw invalid("options", "must be an object");
  for (const key of Object.keys(options)) {
    if (!known.includes(key)) throw invalid(key, `is not an option. The options are ${known.join(", ")}`);
  }
}
