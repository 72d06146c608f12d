/** Values cross into and out of the module as bytes. `codec.rs`, in the scene crate, is the other end. */

import { invalid } from "../error.ts";
import { isPlain } from "../world/data.ts";
import { generationOf, indexOf, keyAt } from "./key.ts";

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

/** Deeper than any valid scene, and within what the codec reads. It is here to end cycles. */
const DEEPEST = 60;
/** Under these keys an object with `x` and `y` is no point: it is a slip to report, or a table by tile. */
const NEVER_POINTS = ["", "bodies", "body", "shape", "shapes", "kinds", "tileLooks"];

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

  #float(value: number): void {
    this.#view.setFloat64(this.length, value, true);
    this.length += 8;
  }

  /** Up to 32 bits: seven a byte, lowest first, with the top bit set on all but the last. */
  #whole(number: number): void {
    let rest = number;
    for (; rest >= 128; rest >>>= 7) this.bytes[this.length++] = rest | 128;
    this.bytes[this.length++] = rest;
  }

  #tag(tag: Tag): this {
    this.bytes[this.length++] = tag;
    return this;
  }

  #string(text: string): void {
    this.#reserve(5 + 3 * text.length);
    const start = this.length;
    this.#whole(text.length);
    // Keys are short ASCII, for which a loop is several times as fast as the encoder.
    let at = 0;
    for (; at < text.length && text.charCodeAt(at) < 128; at++)
      this.bytes[this.length++] = text.charCodeAt(at);
    if (at === text.length) return;
    const encoded = new TextEncoder().encode(text);
    this.length = start;
    this.#whole(encoded.length);
    this.bytes.set(encoded, this.length);
    this.length += encoded.length;
  }

  /** `key` is the nearest key above the value. Under `data`, only what JSON holds is allowed. */
  value(value: unknown, key: string, isData: boolean): void {
    this.#reserve(11);
    if (value === null || value === undefined) this.#tag(Tag.Null);
    else if (typeof value === "boolean") this.#tag(value ? Tag.True : Tag.False);
    else if (typeof value === "number") this.#tag(Tag.Number).#float(value);
    else if (typeof value === "string") this.#tag(Tag.String).#string(value);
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
      this.#tag(Tag.Array).#whole(items.length);
      for (let index = 0; index < items.length; index++) this.#child(index, items[index], key, isData);
      return;
    }
    const body = isData ? undefined : this.#keyOf?.(value, this.#field);
    const fields = value as Record<string, unknown>;
    if (body !== undefined) {
      this.#tag(Tag.Body).#whole(indexOf(body));
      this.#whole(generationOf(body));
    } else if (!isData && "x" in value && "y" in value && !NEVER_POINTS.includes(key)) {
      this.#object([value.x, value.y], key, isData);
    } else if (isData ? isPlain(value) : Object.prototype.toString.call(value) === "[object Object]") {
      const keys = Object.keys(value).filter((each) => fields[each] !== undefined);
      this.#tag(Tag.Object).#whole(keys.length);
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
  function whole(): number {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      number += (source[at] & 127) * scale;
      if (source[at++] < 128) return number;
    }
  }
  function text(): string {
    const length = whole();
    at += length;
    decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
    return decoder.decode(source.subarray(at - length, at));
  }
  function next(): unknown {
    const tag: Tag = source[at++];
    if (tag <= Tag.True) return tag === Tag.Null ? null : tag === Tag.True;
    if (tag === Tag.String) return text();
    if (tag === Tag.Array) return Array.from({ length: whole() }, next);
    // `fromEntries` makes even "__proto__" an ordinary key.
    if (tag === Tag.Object)
      return Object.fromEntries(Array.from({ length: whole() }, () => [text(), next()]));
    if (tag === Tag.Body) {
      const key = keyAt(whole(), whole());
      return bodyOf?.(key);
    }
    at += 8;
    return numbers.getFloat64(at - 8, true);
  }
  return next() as Value;
}
