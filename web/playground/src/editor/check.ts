/** Reads a scene's text, and says where in it each problem is. The engine does the checking. */

import { HazumiError, type Scene, World } from "hazumi";
import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { explain } from "./syntax.ts";

export interface Problem {
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
}

/** More would freeze the page in the middle of typing a number. */
const MOST_BODIES = 50_000;

/** `scene` and `tree` are there unless a problem is an error. */
export interface Checked {
  scene?: Scene;
  tree?: Node;
  problems: Problem[];
}

export function check(text: string): Checked {
  const fail = (place: { from: number; to: number }, message: string) => ({
    problems: [{ ...place, severity: "error" as const, message }],
  });
  let tree: Node | undefined;
  try {
    const errors: ParseError[] = [];
    tree = parseTree(text, errors, { allowTrailingComma: true });
    if (errors.length > 0 || !tree) {
      const slip = explain(text, errors[0]);
      return fail(slip, slip.message);
    }
    const repeated = repeatedKey(tree);
    if (repeated) return fail(span(repeated), `"${repeated.value}" is given twice. Remove one of them`);

    const scene: Scene = getNodeValue(tree);
    const crowded = crowdedKey(scene);
    if (crowded) {
      const message = `The editor runs up to ${MOST_BODIES.toLocaleString("en")} bodies in ${crowded}`;
      return fail(locate(tree, [crowded]), message);
    }
    const problems = World.check(scene).map(({ path, message }) => ({
      ...locate(tree, path),
      severity: "warning" as const,
      message,
    }));
    return { scene, tree, problems };
  } catch (error) {
    if (error instanceof HazumiError) return fail(locate(tree, error.path), error.message);
    // The parser recurses, and runs out of stack.
    if (error instanceof RangeError) return fail({ from: 0, to: 1 }, "The scene is nested too deeply");
    throw error;
  }
}

/** The key that would make too many bodies, if any. The scene has not been checked yet. */
function crowdedKey(scene: Scene | null): "grids" | "emitters" | undefined {
  const count = (given: unknown) => (typeof given === "number" && given > 0 ? given : 1);
  const isCrowded = <Item>(list: readonly Item[] | null | undefined, bodies: (item?: Item) => number) =>
    Array.isArray(list) && list.reduce((sum, item) => sum + bodies(item), 0) > MOST_BODIES;
  if (isCrowded(scene?.grids, (grid) => count(grid?.columns) * count(grid?.rows))) return "grids";
  return isCrowded(scene?.emitters, (emitter) => count(emitter?.cap)) ? "emitters" : undefined;
}

function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<string>();
  for (const child of children) {
    const key = type === "object" ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    if (key) seen.add(key.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

function span({ offset, length }: Node) {
  return { from: offset, to: offset + length };
}

/** The key and value at a path, or the nearest that is written. Of a long value, only how it starts. */
function locate(tree: Node | undefined, path: (string | number)[]): { from: number; to: number } {
  if (!tree) return { from: 0, to: 0 };
  const node = findNodeAtLocation(tree, path);
  if (!node) return locate(tree, path.slice(0, -1));
  const from = node.parent?.type === "property" ? node.parent.offset : node.offset;
  return { from, to: node.offset + (node.children && node.length > 80 ? 1 : node.length) };
}
