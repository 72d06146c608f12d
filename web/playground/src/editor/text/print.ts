/** Writes values in the layout of the built-in scenes: on one line where they fit. */

/** In characters. About what the editor shows beside the canvas. */
export const WIDTH = 60;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function entriesOf(value: Record<string, unknown>): [string, unknown][] {
  return Object.entries(value).filter(([, each]) => each !== undefined);
}

export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = entriesOf(value).map(([key, each]) => `${JSON.stringify(key)}: ${inline(each)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** Objects and rows of tiles read best one to a line. */
export function isStacked(list: unknown[], key?: string): boolean {
  return list.length > 0 && (key === "rows" || list.every(isObject));
}

/** `indent` is that of the line on which the value starts, and `key` is the one that it belongs to. */
export function print(value: unknown, indent: string, key?: string): string {
  const inner = `${indent}  `;
  if (Array.isArray(value) && isStacked(value, key)) {
    return `[\n${value.map((each) => inner + print(each, inner)).join(",\n")}\n${indent}]`;
  }
  if (Array.isArray(value)) {
    const items = value.map((each) => print(each, inner));
    return `[${fill(items, indent.length + (key?.length ?? -4) + 5, inner)}]`;
  }
  if (!isObject(value) || entriesOf(value).length === 0) return inline(value);
  const members = entriesOf(value).map(([name, each]) => printMember(name, each, inner));
  return `{ ${fill(members, indent.length + (key?.length ?? -4) + 6, inner)} }`;
}

export function printMember(key: string, value: unknown, indent: string): string {
  return `${JSON.stringify(key)}: ${print(value, indent, key)}`;
}

export function printScene(scene: object): string {
  const members = entriesOf({ ...scene }).map(([key, value]) => `  ${printMember(key, value, "  ")}`);
  return `{\n${members.join(",\n")}\n}\n`;
}

/** As many to a line as fit. One that takes several lines shares none of them. */
function fill(parts: string[], column: number, indent: string): string {
  let [text, used] = ["", column];
  for (const part of parts) {
    const length = part.includes("\n") ? WIDTH : part.length;
    const fits = !text || used + 2 + length <= WIDTH;
    if (text) text += fits ? ", " : `,\n${indent}`;
    text += part;
    used = (fits ? used + 2 : indent.length) + length;
  }
  return text;
}
