/**
 * Decompresses a length, then raw LZMA with lc = 1, lp = 0 and pb = 0.
 *
 * The platform's own decompressors are asynchronous, and `new World()` is not. This one reads only what
 * `xtask` wrote, so it checks nothing.
 */

/** A probability is an 11-bit chance that the next bit is 0. */
const CERTAIN = 2048;
/** States below this one follow a literal; the rest follow a match. */
const AFTER_MATCH = 7;

export function decompress(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const header = new DataView(packed.buffer, packed.byteOffset);
  const output = new Uint8Array(header.getUint32(0, true));
  const model = (size: number) => new Uint16Array(size).fill(CERTAIN / 2);

  // The range coder's 32-bit state. A stream's first byte is always 0.
  let code = header.getUint32(5);
  let range = 0xffffffff;
  let read = 9;

  function normalise(): void {
    if (range >= 0x1000000) return;
    range *= 256;
    code = code * 256 + packed[read++];
  }

  function bit(chances: Uint16Array, at: number): number {
    normalise();
    const chance = chances[at];
    const bound = (range >>> 11) * chance;
    if (code < bound) {
      range = bound;
      chances[at] = chance + ((CERTAIN - chance) >> 5);
      return 0;
    }
    range -= bound;
    code -= bound;
    chances[at] = chance - (chance >> 5);
    return 1;
  }

  function evenBits(count: number): number {
    let value = 0;
    for (let i = 0; i < count; i++) {
      normalise();
      range >>>= 1;
      value *= 2;
      if (code >= range) {
        code -= range;
        value++;
      }
    }
    return value;
  }

  function highBitFirst(chances: Uint16Array, base: number, count: number): number {
    let node = 1;
    while (node < 1 << count) node = node * 2 + bit(chances, base + node);
    return node - (1 << count);
  }

  function lowBitFirst(chances: Uint16Array, base: number, count: number): number {
    let value = 0;
    for (let i = 0, node = 1; i < count; i++) {
      const next = bit(chances, base + node);
      node = node * 2 + next;
      value |= next << i;
    }
    return value;
  }

  function length(chances: Uint16Array): number {
    if (!bit(chances, 0)) return 2 + highBitFirst(chances, 8, 3);
    return bit(chances, 1) ? 18 + highBitFirst(chances, 24, 8) : 10 + highBitFirst(chances, 16, 3);
  }

  const [slots, nearDistances, lowDistances] = [model(4 * 64), model(128), model(16)];
  function distance(matchLength: number): number {
    const slot = highBitFirst(slots, Math.min(matchLength - 2, 3) * 64, 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot < 14) return base + lowBitFirst(nearDistances, base - slot, count);
    return base + evenBits(count - 4) * 16 + lowBitFirst(lowDistances, 0, 4);
  }

  const literals = model(2 * 0x300);
  /** After a match, the byte that would have continued it is a hint, until a bit differs. */
  function literal(previous: number, hint: number | undefined): number {
    const base = (previous >> 7) * 0x300;
    let node = 1;
    let hinted = hint !== undefined;
    for (let place = 7; place >= 0; place--) {
      const expected = ((hint ?? 0) >> place) & 1;
      const next = bit(literals, base + node + (hinted ? (1 + expected) * 0x100 : 0));
      hinted &&= next === expected;
      node = node * 2 + next;
    }
    return node;
  }

  const [isMatch, isRepeat, isOlder, isLong, isThird, isFourth] = Array.from({ length: 6 }, () => model(12));
  const [matchLengths, repeatLengths] = [model(280), model(280)];
  const recent = [0, 0, 0, 0];
  for (let written = 0, state = 0; written < output.length; ) {
    const afterMatch = state >= AFTER_MATCH;
    if (!bit(isMatch, state)) {
      const hint = afterMatch ? output[written - recent[0] - 1] : undefined;
      output[written] = literal(written ? output[written - 1] : 0, hint);
      written++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count = 1;
    if (!bit(isRepeat, state)) {
      count = length(matchLengths);
      recent.pop();
      recent.unshift(distance(count));
      state = afterMatch ? 10 : 7;
    } else {
      const which = bit(isOlder, state) && (bit(isThird, state) ? 2 + bit(isFourth, state) : 1);
      recent.unshift(...recent.splice(which, 1));
      const long = which || bit(isLong, state);
      if (long) count = length(repeatLengths);
      state = afterMatch ? 11 : long ? 8 : 9;
    }
    for (; count > 0; count--, written++) output[written] = output[written - recent[0] - 1];
  }
  return output;
}
