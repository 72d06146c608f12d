/** Turns a change to a scene into the smallest edits of its text. Only what differs is touched. */

import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { type Entry, type Splice, spliceEntries } from "./entries.ts";
import { indentAt } from "./lines.ts";
import { entriesOf, inline, isObject, print } from "./print.ts";

/** `change` edits the parsed text in place. The splices are in order, with offsets in the old text. */
export function rewrite<Value>(text: string, change: (value: Value) => void): Splice[] {
  const tree = parseTree(text, [], { allowTrailingComma: true }) as Node;
  const value = getNodeValue(tree);
  // Items are followed by identity, so that of two alike, the one that was deleted goes.
  const origins = new Map<unknown, Node>();
  const note = (node: Node, each: unknown) => {
    if (!node.children) return;
    origins.set(each, node);
    const inner = each as Record<string | number, unknown>;
    node.children.forEach((child, index) => {
      if (node.type === "array") note(child, inner[index]);
      else note(partsOf(child)[1], inner[partsOf(child)[0].value]);
    });
  };
  note(tree, value);
  change(value);

  const splices: Splice[] = [];
  const compare = (node: Node, given: unknown, key?: string) => {
    const wanted = inFormOf(node, given);
    let entries: Entry[];
    if (node.type === "object" && isObject(wanted)) entries = alignMembers(node, wanted);
    else if (node.type === "array" && Array.isArray(wanted)) entries = alignItems(node, wanted, origins);
    else {
      if (!node.children && node.value === wanted) return;
      const indent = typeof wanted === "object" ? indentAt(text, node.offset) : "";
      splices.push({ from: node.offset, to: node.offset + node.length, insert: print(wanted, indent, key) });
      return;
    }
    for (const { old, key, value } of entries) {
      if (old) compare(key === undefined ? old : partsOf(old)[1], value, key);
    }
    for (const splice of spliceEntries(text, node, entries, key)) splices.push(splice);
  };
  compare(tree, value);
  return splices.sort((a, b) => a.from - b.from || a.to - b.to);
}

/** A point that is written `{ "x": 1, "y": 2 }` stays so, though gestures give pairs. */
function inFormOf(node: Node, value: unknown): unknown {
  if (node.type !== "object" || !Array.isArray(value) || value.length !== 2) return value;
  const isPoint = Object.keys(getNodeValue(node)).sort().join() === "x,y";
  return isPoint ? { x: value[0], y: value[1] } : value;
}

function partsOf(property: Node): [key: Node, value: Node] {
  return property.children as [Node, Node];
}

/** Written keys stay in their order, and a new one follows the key before it in `wanted`. */
function alignMembers({ children = [] }: Node, wanted: Record<string, unknown>): Entry[] {
  const entries: Entry[] = children
    .map((old) => ({ old, key: partsOf(old)[0].value, value: wanted[partsOf(old)[0].value] }))
    .filter(({ value }) => value !== undefined);
  const written = new Set(entries.map(({ key }) => key));
  entriesOf(wanted).forEach(([key, value], index, all) => {
    if (written.has(key)) return;
    entries.splice(entries.findIndex((entry) => entry.key === all[index - 1]?.[0]) + 1, 0, { key, value });
  });
  return entries;
}

function alignItems(node: Node, wanted: unknown[], origins: Map<unknown, Node>): Entry[] {
  const children = node.children ?? [];
  const places = new Map(children.map((child, index) => [child, index]));
  const entries: Entry[] = wanted.map((value) => ({ value }));
  let [oldFrom, newFrom] = [0, 0];
  entries.forEach((entry, index) => {
    const place = places.get(origins.get(entry.value) as Node) ?? -1;
    if (place < oldFrom) return;
    pairUp(children.slice(oldFrom, place), entries.slice(newFrom, index));
    entry.old = children[place];
    [oldFrom, newFrom] = [place + 1, index + 1];
  });
  pairUp(children.slice(oldFrom), entries.slice(newFrom));
  return entries;
}

/** Between items that kept their identity: pairs the equal ones at the end, and the rest from the start. */
function pairUp(olds: Node[], entries: Entry[]): void {
  while (olds.length !== entries.length && olds.length > 0 && entries.length > 0) {
    const [old, entry] = [olds[olds.length - 1], entries[entries.length - 1]];
    if (inline(getNodeValue(old)) !== inline(entry.value)) break;
    entry.old = olds.pop();
    entries.pop();
  }
  entries.forEach((entry, index) => {
    entry.old = olds[index];
  });
}
