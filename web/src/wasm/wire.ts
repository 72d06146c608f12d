/**
 * Values cross into and out of the module as bytes: a tag, then a float, or a count and that many things.
 * `wire.rs` is the other end. Unlike JSON this keeps NaN and −0, and needs no number parser in the download.
 */

import { invalid } from "../error.ts";
import { isPlain } from "../world/data.ts";

enum Tag {
  Null,
  False,
  True,
  Number,
  String,
  Array,
  Object,
  Body,
}

/** Deeper than the scene reader allows, which has the last word. It is here to end cycles. */
const DEEPEST = 80;
/** Under these keys an object with `x` and `y` is a slip to report, not a point. */
const NEVER_POINTS = ["", "bodies", "body", "shape", "shapes"];

/** The engine's key for a body handle, or undefined for any other object. */
export type KeyOf = (value: object, field: () => string) => number | undefined;

/** Small definitions reuse one buffer. A writer takes it, since a getter in its value may encode too. */
let spare: Uint8Array | undefined;
let decoder: TextDecoder | undefined;

class Writer {
  bytes = spare ?? new Uint8Array(1024);
  length = 0;
  #view = new DataView(this.bytes.buffer);
  readonly #path: (string | number)[];
  readonly #keyOf: KeyOf | undefined;

  constructor(field: string, keyOf?: KeyOf) {
    this.#path = field ? [field] : [];
    this.#keyOf = keyOf;
    spare = undefined;
  }

  #field = (): string =>
    this.#path.map((step, at) => (typeof step === "number" ? `[${step}]` : at ? `.${step}` : step)).join("");

  #reserve(extra: number): void {
    if (this.length + extra <= this.bytes.length) return;
    const grown = new Uint8Array(2 * (this.length + extra));
    grown.set(this.bytes);
    this.bytes = grown;
    this.#view = new DataView(grown.buffer);
  }

  #float(tag: Tag, value: number): void {
    this.bytes[this.length] = tag;
    this.#view.setFloat64(this.length + 1, value, true);
    this.length += 9;
  }

  #count(tag: Tag, count: number): void {
    this.bytes[this.length] = tag;
    this.#view.setUint32(this.length + 1, count, true);
    this.length += 5;
  }

  #string(text: string): void {
    this.#reserve(5 + 3 * text.length);
    const start = this.length + 5;
    let size = 0;
    // Keys are short ASCII, for which a loop is several times as fast as the encoder.
    for (; size < text.length && text.charCodeAt(size) < 128; size++)
      this.bytes[start + size] = text.charCodeAt(size);
    if (size < text.length) size = new TextEncoder().encodeInto(text, this.bytes.subarray(start)).written;
    this.#count(Tag.String, size);
    this.length += size;
  }

  /** `key` is the nearest key above the value. Under `data`, only what JSON holds is allowed. */
  value(value: unknown, key: string, isData: boolean): void {
    this.#reserve(9);
    if (value === null || value === undefined) this.bytes[this.length++] = Tag.Null;
    else if (typeof value === "boolean") this.bytes[this.length++] = value ? Tag.True : Tag.False;
    else if (typeof value === "number") this.#float(Tag.Number, value);
    else if (typeof value === "string") this.#string(value);
    else if (typeof value === "object") this.#object(value, key, isData);
    else throw invalid(this.#field(), `can't be a ${typeof value}`);
  }

  #object(value: object, key: string, isData: boolean): void {
    if (this.#path.length > DEEPEST) {
      this.#path.length = 4;
      throw invalid(this.#field(), "is nested too deeply, or contains itself");
    }
    if (Array.isArray(value) || (!isData && ArrayBuffer.isView(value) && "length" in value)) {
      const items = value as ArrayLike<unknown>;
      this.#count(Tag.Array, items.length);
      for (let index = 0; index < items.length; index++) this.#child(index, items[index], key, isData);
      return;
    }
    const body = isData ? undefined : this.#keyOf?.(value, this.#field);
    const fields = value as Record<string, unknown>;
    if (body !== undefined) {
      this.#float(Tag.Body, body);
    } else if (!isData && "x" in value && "y" in value && !NEVER_POINTS.includes(key)) {
      this.#object([value.x, value.y], key, isData);
    } else if (isData ? isPlain(value) : Object.prototype.toString.call(value) === "[object Object]") {
      const keys = Object.keys(value).filter((each) => fields[each] !== undefined);
      this.#count(Tag.Object, keys.length);
      for (const each of keys) {
        this.#string(each);
        this.#child(each, fields[each], each, isData || each === "data");
      }
    } else {
      const kind = value.constructor?.name;
      throw invalid(
        this.#field(),
        `can't be a ${kind}${isData ? " in a scene. Set body.data afterwards" : ""}`,
      );
    }
  }

  #child(step: string | number, value: unknown, key: string, isData: boolean): void {
    this.#path.push(step);
    this.value(value, key, isData);
    this.#path.pop();
  }
}

/** `field` names the value in errors. */
export function encode(value: unknown, field = "", keyOf?: KeyOf): Uint8Array {
  const writer = new Writer(field, keyOf);
  writer.value(value, field, field === "data");
  if (writer.bytes.length <= 1 << 16) spare = writer.bytes;
  return writer.bytes.slice(0, writer.length);
}

/** `bodyOf` gives the handle for a body's key. */
export function decode<Value>(source: Uint8Array, bodyOf?: (key: number) => unknown): Value {
  const numbers = new DataView(source.buffer, source.byteOffset);
  let at = 0;
  function next(): unknown {
    const tag: Tag = source[at++];
    if (tag <= Tag.True) return tag === Tag.Null ? null : tag === Tag.True;
    if (tag === Tag.Number || tag === Tag.Body) {
      const number = numbers.getFloat64(at, true);
      at += 8;
      return tag === Tag.Body ? bodyOf?.(number) : number;
    }
    const length = numbers.getUint32(at, true);
    at += 4;
    if (tag === Tag.Array) return Array.from({ length }, next);
    // `fromEntries` makes even "__proto__" an ordinary key.
    if (tag === Tag.Object) return Object.fromEntries(Array.from({ length }, () => [next(), next()]));
    at += length;
    decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
    return decoder.decode(source.subarray(at - length, at));
  }
  return next() as Value;
}
