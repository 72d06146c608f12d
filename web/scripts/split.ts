/** `split.ts MODULE OUTPUT` writes a module as the streams that `merge` reads. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { merge, Stream, walk } from "../src/wasm/streams.ts";

const [input, output] = process.argv.slice(2);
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
walk(module.length, move, () => at, following, skipSize);

const header = Buffer.alloc(4 + 4 * Stream.Count);
header.writeUint32BE(module.length);
for (const [index, stream] of streams.entries()) header.writeUint32BE(stream.length, 4 + 4 * index);
const split = Buffer.concat([header, ...streams.map((stream) => Buffer.from(stream))]);
assert.ok(module.equals(merge(split)), "the streams don't merge back into the module");
writeFileSync(output, split);
