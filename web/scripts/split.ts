/** `split.ts MODULE OUTPUT DICTIONARY` writes a module as the streams that `merge` reads, and LZMA's dictionary. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dictionary } from "../src/wasm/dictionary.ts";
import { FAR, merge, NEAR, readNumber, Stream, UNALIGNED, walk, writeNumber } from "../src/wasm/streams.ts";

const [input, output, dictionaryOutput] = process.argv.slice(2);
const module = readFileSync(input);
const streams = Array.from({ length: Stream.Count }, (): number[] => []);
let at = 0;
const move = (stream: Stream) => {
  if (at === module.length) return 0;
  streams[stream].push(module[at]);
  return module[at++];
};
const following = () => {
  let last = at;
  while (module[last] >= 128) last++;
  return module[last + 1];
};
const skipSize = (rest: () => void) => {
  while (module[at++] >= 128);
  rest();
};
const moveOffset = (stream: Stream, last: number) => {
  const offset = readNumber(() => module[at++], stream);
  const step = offset / 4 - (last >>> 2);
  const code = offset > 0 && Math.abs(step) < NEAR ? NEAR + step : FAR + offset / 4;
  for (const number of offset % 4 === 0 ? [code] : [UNALIGNED, offset])
    writeNumber(number, (byte) => streams[stream].push(byte));
  return offset;
};
walk(module.length, move, () => at, following, skipSize, moveOffset);

const header = Buffer.alloc(4 + 4 * Stream.Count);
header.writeUint32BE(module.length);
for (const [index, stream] of streams.entries()) header.writeUint32BE(stream.length, 4 + 4 * index);
const split = Buffer.concat([header, ...streams.map((stream) => Buffer.from(stream))]);
assert.ok(module.equals(merge(split)), "the streams don't merge back into the module");
writeFileSync(output, split);
writeFileSync(dictionaryOutput, dictionary());
