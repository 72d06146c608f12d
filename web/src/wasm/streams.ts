/**
 * Sorts a module's bytes into streams of like things (opcodes, locals, offsets, constants), which compress
 * an eighth better than the mixture. One walk over the instructions both splits and merges, so the two can't
 * disagree, and the build checks that they don't. Functions' sizes are left out, since the walk finds their ends.
 *
 * No library does this, and it saves over 40 kB of download for about 20 ms at the start.
 */

export enum Stream {
  /** Everything outside the functions' instructions. */
  Plain,
  Opcode,
  Set,
  Single,
  Double,
  Label,
  Branch,
  Callee,
  /** Has a stream for each alignment. */
  Offset,
  /** Has a stream for each opcode, which all but settles it. */
  Alignment = Offset + 5,
  /** These two have a stream for each opcode that can follow, which says much about what the value is for. */
  Get = Alignment + 64,
  Integer = Get + 256,
  Count = Integer + 256,
}

const CODE_SECTION = 10;

/**
 * Fields are mostly used near the last one used, so an offset is stored as a code, in words of four bytes. Below
 * `FAR`, the code less `NEAR` is the step from the last offset. From `FAR` on, it counts from zero. After the code
 * `UNALIGNED` comes the offset itself.
 */
export const [UNALIGNED, NEAR, FAR] = [0, 8, 16];

/** Reads a number of seven bits to the byte. It is right only below 2³¹, as all are that the walk looks at. */
export function readNumber(next: (stream: Stream) => number, stream: Stream): number {
  let value = 0;
  for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
    byte = next(stream);
    value |= (byte & 127) << shift;
  }
  return value;
}

/** Undoes `readNumber`, in the fewest bytes. */
export function writeNumber(value: number, put: (byte: number) => void): void {
  let left = value;
  for (; left > 127; left >>>= 7) put((left & 127) | 128);
  put(left);
}

/**
 * `move` takes the module's next byte to or from a stream, and returns it. It must return 0 past the end.
 * `position` is how many bytes it has moved. `following` is the opcode after the number that comes next.
 * `sized` deals with a function's size, round the call that moves the rest of it.
 * `offset` moves a load's or store's offset, which is likely to be near `last`, and returns it.
 */
export function walk(
  length: number,
  move: (stream: Stream) => number,
  position: () => number,
  following: () => number,
  sized: (rest: () => void) => void,
  offset: (stream: Stream, last: number) => number,
): void {
  /** The last offset of a store, and then that of a load through each local. */
  const lastOffsets = new Int32Array(256);
  let lastLocal = 0;

  const number = (stream: Stream) => readNumber(move, stream);

  function bytes(stream: Stream, count: number): void {
    for (let each = 0; each < count; each++) move(stream);
  }

  function memoryArgument(opcode: number): void {
    const alignment = move(Stream.Alignment + (opcode % 64));
    const isStore = opcode === 11 || (opcode >= 0x36 && opcode <= 0x3e);
    const base = isStore ? 0 : 1 + (lastLocal % 255);
    lastOffsets[base] = offset(Stream.Offset + alignment, lastOffsets[base]);
  }

  /** Returns the change in the depth of blocks. */
  function instruction(): number {
    const opcode = move(Stream.Opcode);
    if (opcode === 0x20) lastLocal = number(Stream.Get + following());
    else if (opcode === 0x21 || opcode === 0x22) number(Stream.Set);
    else if (opcode >= 0x28 && opcode <= 0x3e) memoryArgument(opcode);
    else if (opcode === 0x41 || opcode === 0x42) number(Stream.Integer + following());
    else if (opcode === 0x43) bytes(Stream.Single, 4);
    else if (opcode === 0x44) bytes(Stream.Double, 8);
    else if (opcode === 0x0c) number(Stream.Label);
    else if (opcode === 0x0d) number(Stream.Branch);
    else if (opcode === 0x0e) for (let left = number(Stream.Label); left >= 0; left--) number(Stream.Label);
    else if (opcode === 0x10 || opcode === 0x11) number(Stream.Callee);
    else if (opcode === 0xfd) vectorInstruction(number(Stream.Opcode));
    // Blocks, globals and the 0xfc group have one small operand that goes well with the opcode.
    else if ((opcode >= 2 && opcode <= 4) || opcode === 0x23 || opcode === 0x24 || opcode === 0xfc)
      move(Stream.Opcode);
    return opcode === 0x0b ? -1 : Number(opcode >= 2 && opcode <= 4);
  }

  function vectorInstruction(opcode: number): void {
    if (opcode <= 11 || (opcode >= 84 && opcode <= 93)) memoryArgument(opcode);
    if (opcode === 12 || opcode === 13) bytes(Stream.Single, 16);
    if ((opcode >= 21 && opcode <= 34) || (opcode >= 84 && opcode <= 91)) move(Stream.Opcode);
  }

  bytes(Stream.Plain, 8);
  while (position() < length) {
    const id = move(Stream.Plain);
    const end = Math.min(length, number(Stream.Plain) + position());
    if (id !== CODE_SECTION) {
      bytes(Stream.Plain, end - position());
      continue;
    }
    number(Stream.Plain);
    while (position() < end) {
      lastOffsets.fill(0);
      sized(() => {
        for (let groups = number(Stream.Plain); groups > 0; groups--) {
          number(Stream.Plain);
          move(Stream.Plain);
        }
        for (let depth = 1; depth > 0 && position() < end; ) depth += instruction();
      });
    }
  }
}

/** `split` holds the module's length and each stream's, in four bytes each, and then the streams. */
export function merge(split: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(split.buffer, split.byteOffset);
  const next = new Int32Array(Stream.Count + 1).fill(4 + 4 * Stream.Count);
  for (let stream = 0; stream < Stream.Count; stream++)
    next[stream + 1] = next[stream] + header.getUint32(4 + 4 * stream);
  const module = new Uint8Array(header.getUint32(0));
  let at = 0;
  const move = (stream: Stream) => {
    if (at === module.length) return 0;
    module[at] = split[next[stream]++];
    return module[at++];
  };
  const take = (stream: Stream) => split[next[stream]++];
  const put = (byte: number) => {
    module[at++] = byte;
  };
  walk(
    module.length,
    move,
    () => at,
    () => split[next[Stream.Opcode]],
    (rest) => {
      const start = at;
      rest();
      const size: number[] = [];
      writeNumber(at - start, (byte) => size.push(byte));
      module.copyWithin(start + size.length, start, at).set(size, start);
      at += size.length;
    },
    (stream, last) => {
      const code = readNumber(take, stream);
      const words = code < FAR ? (last >>> 2) + code - NEAR : code - FAR;
      const offset = code === UNALIGNED ? readNumber(take, stream) : 4 * words;
      writeNumber(offset, put);
      return offset;
    },
  );
  return module;
}
