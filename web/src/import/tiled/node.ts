/** Reads the values of a Tiled file. XML gives them all as strings, and a damaged file may give anything. */

import { HazumiError } from "../../error.ts";

export type Raw = Record<string, unknown>;

export function isRaw(value: unknown): value is Raw {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** For a message. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}

/** NaN unless it is a number, or a string that holds one. */
export function toNumber(value: unknown): number {
  return typeof value === "number" || (typeof value === "string" && value.trim())
    ? Number(value)
    : Number.NaN;
}

/** One object of Tiled's JSON format: a map, a layer, a tile set, a tile or an object. */
export class Node {
  readonly raw: Raw;
  /** What a message calls it, such as `layer "Ground"`. */
  readonly what: string;
  /** The file that it is in, from the map's folder. */
  readonly file: string;

  constructor(raw: Raw, what: string, file: string) {
    this.raw = raw;
    this.what = what;
    this.file = file;
  }

  fail(reason: string): never {
    throw new HazumiError(`${this.what} ${reason}`, this.file ? "files" : "text");
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined && this.raw[key] !== null;
  }

  /** Without a fallback, the key is needed. */
  number(key: string, fallback?: number): number {
    if (!this.has(key)) return fallback ?? this.fail(`has no ${key}`);
    const number = toNumber(this.raw[key]);
    return Number.isFinite(number) ? number : this.#refuse(key, "a number");
  }

  whole(key: string, least: number, fallback?: number): number {
    const number = this.number(key, fallback);
    if (!Number.isInteger(number) || Math.abs(number) >= 2 ** 32)
      this.#refuse(key, "a whole number of 32 bits");
    return number >= least ? number : this.#refuse(key, `at least ${least}`);
  }

  text(key: string): string {
    const text = this.raw[key] ?? "";
    return typeof text === "string" ? text : this.#refuse(key, "a string");
  }

  flag(key: string, fallback = false): boolean {
    if (!this.has(key)) return fallback;
    const text = String(this.raw[key]);
    return /^(0|1|false|true)$/i.test(text) ? /1|true/i.test(text) : this.#refuse(key, "true or false");
  }

  /** As CSS. Tiled puts alpha first. */
  colour(key: string): string | undefined {
    if (!this.text(key)) return undefined;
    const [, alpha = "", rgb] = this.text(key).match(/^#?([\da-f]{2})?([\da-f]{6})$/i) ?? [];
    return rgb ? `#${rgb}${alpha}` : this.#refuse(key, "a colour such as #ff8800");
  }

  /** A file's name, from the map's folder. */
  path(key: string): string {
    return this.text(key) && joinPath(this.file, this.text(key));
  }

  /** Tiled 1.9 alone wrote `class` on objects and tiles. */
  get class(): string {
    return this.text("class") || this.text("type");
  }

  child(key: string): Node | undefined {
    const child = this.raw[key];
    if (!this.has(key)) return undefined;
    return isRaw(child) ? new Node(child, this.what, this.file) : this.#refuse(key, "an object");
  }

  /** Each is called by the noun, and its own name or id. */
  children(key: string, noun: string): Node[] {
    const list = this.raw[key] ?? [];
    if (!Array.isArray(list) || !list.every(isRaw)) return this.#refuse(key, "a list of objects");
    const within = this.what === "the map" ? "" : ` of ${this.what}`;
    return list.map((raw, index) => new Node(raw, `${noun} ${labelOf(raw, index)}${within}`, this.file));
  }

  #refuse(key: string, expected: string): never {
    this.fail(`has ${quote(this.raw[key])} for ${key}, which must be ${expected}`);
  }
}

function labelOf({ name, source, id }: Raw, index: number): string {
  return quote(name || source || (id === undefined ? index + 1 : toNumber(id)));
}

/** Follows `path` from the folder of `file`. An address or an absolute path stays as it is. */
export function joinPath(file: string, path: string): string {
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(path)) return path;
  const steps = file.split(/[/\\]/).slice(0, -1);
  for (const step of path.split(/[/\\]/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}
