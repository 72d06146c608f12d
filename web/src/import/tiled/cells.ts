/** Decodes a tile layer to the global ids of its tiles. */

import { gunzipSync, unzlibSync } from "fflate";
import { Decompress } from "fzstd";
import { type Node, quote, toNumber } from "./node.ts";

/** As many as the engine takes in one map. */
const MOST_CELLS = 2 ** 24;

export interface Cells {
  /** The first cell's column and row in Tiled. */
  left: number;
  top: number;
  columns: number;
  rows: number;
  /** Row by row, with the flips in their highest bits. 0 is empty. */
  ids: Uint32Array;
}

/** In an infinite map, the least box of cells that holds all of the layer's chunks. */
export function cellsOf(layer: Node, isInfinite: boolean): Cells {
  const chunks = (isInfinite || layer.has("chunks") ? layer.children("chunks", "chunk") : [layer]).map(
    (node) => {
      const [x, y] = ["x", "y"].map((key) => node.whole(key, -Infinity, 0));
      return { node, x, y, width: node.whole("width", 0), height: node.whole("height", 0) };
    },
  );
  let [left, top, right, bottom] =
    chunks.length > 0 ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0];
  for (const { x, y, width, height } of chunks) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  const [columns, rows] = [right - left, bottom - top];
  const stored = chunks.reduce((sum, { width, height }) => sum + (width || 1) * height, 0);
  if (Math.max(Math.max(columns, 1) * rows, stored) > MOST_CELLS)
    layer.fail(`spans ${columns} × ${rows} cells, but a map holds at most ${MOST_CELLS}`);

  const ids = new Uint32Array(columns * rows);
  for (const { node, x, y, width, height } of chunks) {
    const own = decode(node, layer, width * height);
    for (let row = 0; row < height; row++)
      ids.set(own.subarray(row * width, (row + 1) * width), (y - top + row) * columns + x - left);
  }
  return { left, top, columns, rows, ids };
}

function decode(chunk: Node, layer: Node, count: number): Uint32Array {
  const { data } = chunk.raw;
  const encoding = layer.text("encoding") || "csv";
  if (encoding !== "csv" && encoding !== "base64")
    layer.fail(`has the encoding ${quote(encoding)}, which is neither csv nor base64`);
  const checkCount = (found: number) => {
    if (found !== count) chunk.fail(`must hold ${count} tiles, but has ${found > count ? "more" : found}`);
  };
  if (typeof data === "string" && encoding === "base64") {
    const bytes = unpack(data, chunk, layer.text("compression"), 4 * count);
    checkCount(bytes.length / 4);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    return new Uint32Array(count).map((_, at) => view.getUint32(4 * at, true));
  }
  const list = typeof data === "string" ? (data.match(/[^\s,]+/g) ?? []) : data;
  if (!Array.isArray(list)) return chunk.fail("has no data");
  checkCount(list.length);
  return Uint32Array.from(list, (item, at) => {
    const id = toNumber(item);
    if (id >>> 0 !== id) chunk.fail(`has ${quote(item)} for tile ${at + 1}, which is not the id of a tile`);
    return id;
  });
}

/** Stops a little past `expected` bytes, so that a small file can't fill the memory. */
function unpack(text: string, chunk: Node, compression: string, expected: number): Uint8Array {
  if (!["", "zlib", "gzip", "zstd"].includes(compression))
    chunk.fail(`has the compression ${quote(compression)}, which is not zlib, gzip or zstd`);
  try {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
    if (!compression) return bytes;
    const out = new Uint8Array(expected + 4);
    if (compression !== "zstd") return (compression === "zlib" ? unzlibSync : gunzipSync)(bytes, { out });
    let length = 0;
    new Decompress((block) => {
      if (length + block.length > out.length) throw new Error("it is too long");
      out.set(block, length);
      length += block.length;
    }).push(bytes, true);
    return out.subarray(0, length);
  } catch (error) {
    return chunk.fail(`has damaged ${compression || "base64"} data: ${(error as Error).message}`);
  }
}
