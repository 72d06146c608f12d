/**
 * What LZMA is given to refer to before it starts: the leading 128 bits of each power of five from 5⁻³⁴² to 5³⁰⁸.
 * Rust reads decimal numbers with this table, whose 10 kB don't compress. If the module's copy ever differs, the
 * download grows, and nothing else changes.
 */
export function dictionary(): Uint8Array {
  const words = new BigUint64Array(2 * (342 + 1 + 308));
  // 256 bits, rounded up so that the exact powers come out exact.
  let power = (1n << 1050n) / 5n ** 342n + 1n;
  for (let at = 0; at < words.length; at += 2) {
    words[at] = power >> 192n;
    words[at + 1] = power >> 128n;
    power *= 5n;
    power = (power >> (power >> 258n ? 3n : 2n)) + 1n;
  }
  return new Uint8Array(words.buffer);
}
