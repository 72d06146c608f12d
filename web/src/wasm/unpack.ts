/** Unpacks the inlined engine, with the `hazumi-unpack` crate. */

import decoder from "../../generated/unpack.hex";
import { dictionary } from "./dictionary.ts";

interface Decoder {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  unpack(from: number, known: number, packed: number, to: number, unpacked: number): void;
}

/** Where a `.lzma` file's header has the unpacked length. */
const LENGTH_AT = 5;

export function unpack(base64: string): Uint8Array<ArrayBuffer> {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(bytesOfHex(decoder)));
  const { memory, reserve, unpack } = instance.exports as unknown as Decoder;
  const [known, packed] = [dictionary(), bytesOf(base64)];
  const length = new DataView(packed.buffer).getUint32(LENGTH_AT, true);
  const [from, to] = [reserve(known.length + packed.length), reserve(length)];
  new Uint8Array(memory.buffer).set(known, from);
  new Uint8Array(memory.buffer).set(packed, from + known.length);
  unpack(from, known.length, packed.length, to, length);
  return new Uint8Array(memory.buffer, to, length);
}

function bytesOfHex(hex: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(hex.length / 2).map((_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
