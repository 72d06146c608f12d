/** Adds and removes the entries of one list or object in its text, with their commas and their space. */

import { createScanner, type Node } from "jsonc-parser";
import { afterSpaces, beforeSpaces, indentAt, lineStart, startsLine } from "./lines.ts";
import { inline, isObject, isStacked, print, printMember, WIDTH } from "./print.ts";

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** An item of a list, or with a `key` a member of an object. `old` is where it is already written. */
export interface Entry {
  old?: Node;
  key?: string;
  value: unknown;
}

/** A line that is already long may grow this far before it is broken. */
const LONGEST_LINE = 110;

const endOf = (node: Node) => node.offset + node.length;
const cut = (from: number, to: number): Splice => ({ from, to, insert: "" });
const add = (at: number, insert: string): Splice => ({ from: at, to: at, insert });

/** What makes `node` hold these entries. Comments between entries all stay. `key` is the node's own. */
export function spliceEntries(text: string, node: Node, entries: Entry[], key?: string): Splice[] {
  const children = node.children ?? [];
  const kept = new Set(entries.flatMap(({ old }) => old ?? []));
  if (kept.size === children.length && kept.size === entries.length) return [];
  if (kept.size === 0) return refill(text, node, entries, key);

  const splices = removals(text, children, kept);
  const isOneALine = children.every(({ offset }) => startsLine(text, offset));
  const hasLastComma = commaAfter(text, children[children.length - 1]) !== undefined;
  const first = entries.findIndex(({ old }) => old);
  if (first > 0) {
    const { offset } = entries[first].old as Node;
    const indent = indentAt(text, offset);
    const gap = isOneALine ? `,\n${indent}` : ", ";
    const written = entries.slice(0, first).map((entry) => printEntry(entry, indent) + gap);
    splices.push(add(offset, written.join("")));
  }
  entries.forEach(({ old }, index) => {
    if (!old) return;
    let next = index + 1;
    while (next < entries.length && !entries[next].old) next++;
    const added = entries.slice(index + 1, next);
    if (added.length === 0 && next < entries.length) return;
    const comma = commaAfter(text, old);
    const endsInComma = next < entries.length || hasLastComma;
    if (added.length > 0 && isOneALine) {
      const indent = indentAt(text, old.offset);
      const lines = added.map((entry) => `\n${indent}${printEntry(entry, indent)}`);
      if (comma === undefined) splices.push(add(endOf(old), ","));
      const at = afterRemark(text, comma === undefined ? endOf(old) : comma + 1);
      splices.push(add(at, lines.join(",") + (endsInComma ? "," : "")));
      return;
    }
    if (added.length > 0) splices.push(add(endOf(old), runOn(text, node, old, added)));
    if (comma !== undefined && !endsInComma) splices.push(cut(comma, comma + 1));
  });
  return splices;
}

function printEntry({ key, value }: Entry, indent: string): string {
  return key === undefined ? print(value, indent) : printMember(key, value, indent);
}

/** For a list or object of which nothing stays. */
function refill(text: string, node: Node, entries: Entry[], key?: string): Splice[] {
  const children = node.children ?? [];
  const indent = indentAt(text, node.offset);
  const starts = [node.offset + 1, ...children.map(endOf)];
  const ends = [...children.map(({ offset }) => offset), endOf(node) - 1];
  const hasComments = starts.some((start, index) => text.slice(start, ends[index]).includes("/"));
  const values = entries.map(({ value }) => value);
  const lines = entries.map((entry) => `\n${indent}  ${printEntry(entry, `${indent}  `)}`).join(",");
  const closer = endOf(node) - 1;
  if (!hasComments) {
    if (!node.parent && lines) return [{ from: node.offset + 1, to: closer, insert: `${lines}\n` }];
    const whole =
      node.type === "array" ? values : Object.fromEntries(entries.map((it) => [it.key, it.value]));
    return [{ from: node.offset, to: endOf(node), insert: print(whole, indent, key) }];
  }
  const splices = removals(text, children, new Set());
  if (!lines) return splices;
  const isBelow = startsLine(text, closer);
  return [
    ...splices,
    isBelow ? add(beforeSpaces(text, closer) - 1, lines) : add(closer, `${lines}\n${indent}`),
  ];
}

/** New entries after one that shares its line. They go on that line too, while there is room. */
function runOn(text: string, node: Node, old: Node, added: Entry[]): string {
  const model = node.children?.find(({ offset }) => startsLine(text, offset));
  const indent = model ? indentAt(text, model.offset) : `${indentAt(text, node.offset)}  `;
  const lineEnd = text.indexOf("\n", endOf(old));
  let length = (lineEnd < 0 ? text.length : lineEnd) - lineStart(text, endOf(old));
  const room = length > WIDTH + 10 ? LONGEST_LINE : WIDTH + 10;
  const parts = added.map((entry) => {
    const isItem = entry.key === undefined && isObject(entry.value);
    const isList = Array.isArray(entry.value) && isStacked(entry.value, entry.key);
    const short = (entry.key === undefined ? "" : `${JSON.stringify(entry.key)}: `) + inline(entry.value);
    length += short.length + 2;
    if (length <= room && !isItem && !isList) return `, ${short}`;
    length = indent.length + short.length;
    return `,\n${indent}${printEntry(entry, indent)}`;
  });
  return parts.join("");
}

function removals(text: string, children: Node[], kept: Set<Node>): Splice[] {
  const runs: Splice[] = [];
  const extend = (from: number, to: number) => {
    const last = runs.at(-1);
    if (last && !text.slice(last.to, from).trim()) last.to = to;
    else runs.push(cut(from, to));
  };
  for (const child of children) {
    if (kept.has(child)) continue;
    extend(child.offset, endOf(child));
    const comma = commaAfter(text, child);
    if (comma !== undefined) extend(comma, comma + 1);
  }
  let reached = 0;
  return runs.map(({ from, to }) => {
    const [before, after] = [Math.max(reached, beforeSpaces(text, from)), afterSpaces(text, to)];
    const [isFirst, isLast] = [text[before - 1] === "\n", text[after] === "\n"];
    const isCloser = "]}".includes(text[after]);
    // A bracket can't move up to a line that may end in a comment.
    const mayJoin = isFirst && isCloser && !text.slice(lineStart(text, before - 1), before).includes("//");
    let splice = cut(from, after);
    if (isLast) splice = cut(isFirst ? before - 1 : before, after);
    else if (mayJoin) splice = cut(before - 1, to);
    else if (isCloser && !isFirst) splice = cut(before, to);
    reached = splice.to;
    return splice;
  });
}

function commaAfter(text: string, child: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(child));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Past any comments that end the line, since they are about what they follow. */
function afterRemark(text: string, offset: number): number {
  const remark = /(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*(?:[ \t]*\/\/.*)?(?=[ \t]*\n)/y;
  remark.lastIndex = offset;
  return offset + (remark.exec(text)?.[0].length ?? 0);
}
