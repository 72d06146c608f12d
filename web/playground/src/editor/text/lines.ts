/** Where an offset stands in its line. */

export function lineStart(text: string, offset: number): number {
  return offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
}

/** The end of the run of spaces and tabs at an offset. */
export function afterSpaces(text: string, offset: number): number {
  let end = offset;
  while (text[end] === " " || text[end] === "\t") end++;
  return end;
}

export function beforeSpaces(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start;
}

export function indentAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return text.slice(start, afterSpaces(text, start));
}

export function startsLine(text: string, offset: number): boolean {
  return text[beforeSpaces(text, offset) - 1] === "\n";
}
