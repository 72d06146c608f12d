/** `split.ts MODULE OUTPUT DICTIONARY` writes a module as the streams that `merge` reads, and LZMA's dictionary. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dictionary } from "../src/wasm/dictionary.ts";
import {
  CODE_SECTION,
  FAR,
  merge,
  NEAR,
  readNumber,
  Stream,
  TYPES,
  UNALIGNED,
  USED,
  walk,
  writeNumber,
} from "../src/wasm/streams.ts";

const [TYPE_SECTION, FUNCTION_SECTION] = [1, 3];

function split(module: Uint8Array): Buffer {
  const streams = Array.from({ length: Stream.Count }, (): number[] => []);
  let at = 8;
  const number = () => readNumber(() => module[at++], Stream.Head);
  const list = <Item>(item: () => Item) => Array.from({ length: number() }, item);
  const store = (stream: Stream, value: number) => writeNumber(value, (byte) => streams[stream].push(byte));

  function splitFunction(parameters: number): void {
    const end = number() + at;
    const types = list(() => Array<number>(number()).fill(module[at++])).flat();
    const [recent, firstUsed] = [0, 1].map(() => [...Array(parameters).keys()]);
    store(Stream.Parameters, parameters);
    walk({
      byte(stream) {
        streams[stream].push(module[at]);
        return module[at++];
      },
      following: () => module[module.subarray(at).findIndex((byte) => byte < 128) + at + 1],
      offset(stream, last) {
        const offset = number();
        const step = offset / 4 - (last >>> 2);
        const code = offset > 0 && Math.abs(step) < NEAR ? NEAR + step : FAR + offset / 4;
        for (const value of offset % 4 === 0 ? [code] : [UNALIGNED, offset]) store(stream, value);
        return offset;
      },
      local(stream) {
        const local = number();
        const place = recent.indexOf(local);
        if (place < 0) firstUsed.push(local);
        else recent.splice(place, 1);
        store(stream, place < 0 ? TYPES.indexOf(types[local - parameters]) : USED + recent.length - place);
        recent.push(local);
        return firstUsed.indexOf(local);
      },
    });
    assert.equal(at, end, "a function has an instruction that the walk doesn't know");
  }

  let [ofTypes, ofFunctions]: number[][] = [];
  while (module[at] !== CODE_SECTION) {
    const [id, end] = [module[at++], number() + at];
    // A type is a mark, its parameters and its results.
    if (id === TYPE_SECTION) ofTypes = list(() => [number(), list(number).length, list(number).length][1]);
    if (id === FUNCTION_SECTION) ofFunctions = list(() => ofTypes[number()]);
    at = end;
  }
  streams[Stream.Head] = [...module.subarray(0, at++)];
  number();
  assert.equal(number(), ofFunctions.length);
  ofFunctions.forEach(splitFunction);
  streams[Stream.Tail] = [...module.subarray(at)];

  const lengths: number[] = [];
  for (const { length } of streams) writeNumber(length, (byte) => lengths.push(byte));
  return Buffer.concat([lengths, ...streams].map((bytes) => Buffer.from(bytes)));
}

const [input, output, dictionaryOutput] = process.argv.slice(2);
const streams = split(readFileSync(input));
const merged = merge(streams);
// Splitting loses only the numbers of locals, so an equal split is an equal program.
assert.ok(
  WebAssembly.validate(merged) && streams.equals(split(merged)),
  "the streams don't merge back into the module",
);
writeFileSync(output, streams);
writeFileSync(dictionaryOutput, dictionary());
