/** Painting the cells of a `tiles` shape. */

import { shapeSpace } from "./corners.ts";
import { type BodyJson, onlyShape, type ShapeJson } from "./scene.ts";
import { putPoint } from "./transform.ts";
import { boxAround, minus, type Pair, pairOf, plus, stretch } from "./vectors.ts";

export const isTiles = (body: BodyJson | undefined): boolean => onlyShape(body)?.type === "tiles";

/** Its column and row, which are negative before the map's first cell. */
export function cellAt(body: BodyJson, at: Pair): Pair {
  const [[x, y], [width, height]] = [shapeSpace(body).toShape(at), pairOf(onlyShape(body)?.size)];
  return [Math.floor(x / width), Math.floor(y / height)];
}

/** The top left corner of a cell, in the scene. */
export function cellCorner(body: BodyJson, cell: Pair): Pair {
  return shapeSpace(body).toScene(stretch(cell, pairOf(onlyShape(body)?.size)));
}

/** The cells on the way from one to another, so that a quick stroke leaves no gap. */
export function cellsBetween(from: Pair, to: Pair): Pair[] {
  const [across, down] = minus(to, from);
  const count = Math.max(Math.abs(across), Math.abs(down), 1);
  return Array.from({ length: count + 1 }, (_, step) =>
    plus(from, [Math.round((across * step) / count), Math.round((down * step) / count)]),
  );
}

/** The map grows in any direction to take the cells, and those that it had stay where they are. */
export function paint(body: BodyJson, cells: Pair[], kind: string): void {
  const shape = onlyShape(body) as ShapeJson;
  const rows = (shape.rows ?? []).map((row) => Array.from(row));
  const wanted = kind === " " ? cells.filter(([column, row]) => rows[row]?.[column]) : cells;
  const { min } = boxAround([[0, 0], ...wanted]);
  const shift = minus(cellCorner(body, min), cellCorner(body, [0, 0]));
  putPoint(body, "position", plus(pairOf(body.position), shift));
  const grown: string[][] = [
    ...Array.from({ length: -min[1] }, () => []),
    ...rows.map((row) => (row.length > 0 ? [..." ".repeat(-min[0]), ...row] : row)),
  ];
  for (const [column, row] of wanted.map((cell) => minus(cell, min))) {
    while (grown.length <= row) grown.push([]);
    while (grown[row].length < column) grown[row].push(" ");
    grown[row][column] = kind;
  }
  shape.rows = grown.map((row) => row.join(""));
}
