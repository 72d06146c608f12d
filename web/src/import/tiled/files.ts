/** Opens the map, and the tile sets and templates that it names. */

import { isRaw, joinPath, Node, quote, type Raw } from "./node.ts";
import { readXml } from "./xml.ts";

type FileType = "map" | "tileset" | "template";

/** `file` is empty for the map itself. */
export function parse(text: string, type: FileType, file: string): Node {
  const what = file ? quote(file) : "the map";
  const blank = new Node({}, what, file);
  // This drops a byte order mark too.
  const trimmed = text.trim();
  if (!/^[<{]/.test(trimmed)) blank.fail(`is neither XML nor JSON: it begins ${quote(trimmed.slice(0, 40))}`);
  const isXml = trimmed[0] === "<";
  let raw: Raw = {};
  try {
    raw = isXml ? readXml(trimmed) : JSON.parse(trimmed);
  } catch (error) {
    blank.fail(`is not valid ${isXml ? "XML" : "JSON"}: ${(error as Error).message.split("\n")[0]}`);
  }
  if ((raw.type ?? type) !== type) blank.fail(`must be a Tiled ${type}, but its type is ${quote(raw.type)}`);
  return new Node(raw, what, file);
}

export class Files {
  readonly #texts: [path: string, text: string][];
  readonly #opened = new Map<string, Node | undefined>();

  constructor(files: Readonly<Record<string, string>>) {
    const blank = new Node({}, "files", "files");
    if (!isRaw(files) || files instanceof Map) blank.fail("must be an object of names and their text");
    this.#texts = Object.entries(files).map(([name, text]) => {
      if (typeof text !== "string") blank.fail(`must give the text of ${quote(name)} as a string`);
      return [joinPath("", name), text];
    });
  }

  /** By its path from the map's folder, or else by its last part if only one file has that. */
  open(path: string, type: FileType): Node | undefined {
    const key = `${type} ${path}`;
    if (!this.#opened.has(key)) {
      const alike = this.#texts.filter(([name]) => lastPart(name) === lastPart(path));
      const found = alike.length === 1 ? alike[0] : alike.find(([name]) => name === path);
      this.#opened.set(key, found && parse(found[1], type, path));
    }
    return this.#opened.get(key);
  }
}

function lastPart(path: string): string | undefined {
  return path.split(/[/\\]/).at(-1);
}
