/** Traces an image's opaque pixels: marching squares, and then Douglas and Peucker's simplification. */

import { contours } from "d3-contour";
import simplify from "simplify-js";
import { checkKeys, invalid } from "../error.ts";
import type { Point, Vec2 } from "../geometry.ts";
import type { Shape } from "../scene.ts";
import { LARGEST_SIZE, MOST_CORNERS, round, SMALLEST_SIZE, sizeWithin, within } from "./numbers.ts";

/** As a canvas's `ImageData`: four bytes to a pixel, of which the last is alpha, row by row. */
export interface Pixels {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

export interface OutlineOptions {
  /** The size that the image is drawn at, in px. By default, its own. */
  size?: Point;
  /** The alpha from which a pixel is opaque, from 0 to 1. Default 0.5. */
  threshold?: number;
  /** How far the outline may lie from the image's edge, in px as drawn. Default 0.75. */
  tolerance?: number;
  /** Islands and holes with less area are left out, but for the largest island. In px² as drawn. Default 2. */
  minArea?: number;
}

/** A ring is traced more finely while simplifying changes its area by more than this share, so that thin parts last. */
const AREA_CHANGE = 0.05;

/** One polygon for each island, with its holes, about the centre of the image. */
export function outlineOf(image: Pixels, options: OutlineOptions = {}): Shape[] {
  checkKeys(options, ["size", "threshold", "tolerance", "minArea"]);
  const alphas = alphasOf(image);
  const { width, height } = image;
  const size = sizeWithin("size", options.size ?? [width, height], SMALLEST_SIZE, LARGEST_SIZE);
  const threshold = within("threshold", options.threshold ?? 0.5, 0, 1);
  const tolerance = within("tolerance", options.tolerance ?? 0.75, 0, LARGEST_SIZE);
  const minArea = within("minArea", options.minArea ?? 2, 0, Number.POSITIVE_INFINITY);

  // Between two whole values, so that no pixel's centre is on the outline.
  const level = Math.max(Math.ceil(threshold * 255), 1) - 0.5;
  const traced = contours()
    .size([width, height])
    .contour(alphas as unknown as number[], level);
  const place = ([x, y]: number[]) => ({ x: (x / width - 0.5) * size[0], y: (y / height - 0.5) * size[1] });
  const islands = traced.coordinates.map((rings) => rings.map((ring) => sharpen(ring.slice(1)).map(place)));
  const largest = islands.reduce((most, [ring]) => Math.max(most, areaOf(ring)), 0);

  return islands
    .filter(([ring]) => areaOf(ring) >= Math.min(minArea, largest))
    .map(([ring, ...inner]): Shape => {
      const rings = [ring, ...inner.filter((hole) => areaOf(hole) >= minArea)];
      const [points, ...holes] = rings.map((ring) => simplified(ring, tolerance));
      const corners = holes.reduce((sum, hole) => sum + hole.length, points.length);
      if (corners > MOST_CORNERS) {
        const reason = `leaves an island with ${corners} corners, and a shape has at most ${MOST_CORNERS}`;
        throw invalid("tolerance", `${reason}. Raise it or minArea, or give a smaller size`);
      }
      return { type: "polygon", points, ...(holes.length > 0 && { holes }) };
    });
}

function alphasOf(image: Pixels): Uint8Array {
  if (!image?.data) throw invalid("image", "must be { width, height, data }, as getImageData gives");
  const { width, height, data } = image;
  for (const [side, value] of Object.entries({ width, height })) {
    if (!Number.isInteger(value) || value < 1) throw invalid(side, "must be a whole number, at least 1");
  }
  if (data.length !== 4 * width * height) {
    throw invalid("data", `must have ${4 * width * height} bytes, four to a pixel, not ${data.length}`);
  }
  return new Uint8Array(width * height).map((_, pixel) => data[4 * pixel + 3]);
}

/** Marching squares cuts across each square corner. This puts the corner back. */
function sharpen(ring: number[][]): number[][] {
  return ring.map((point, index) => {
    const at = (offset: number) => ring[(index + offset + 2 * ring.length) % ring.length];
    for (const way of [1, -1]) {
      const [before, after, next] = [at(-way), at(way), at(2 * way)];
      if (before[0] === point[0] && after[1] === next[1]) return [point[0], after[1]];
      if (before[1] === point[1] && after[0] === next[0]) return [after[0], point[1]];
    }
    return point;
  });
}

function simplified(ring: Vec2[], tolerance: number): number[][] {
  // The first point is always kept, so it should be a corner: the farthest from any point is one.
  const reach = ({ x, y }: Vec2) => (x - ring[0].x) ** 2 + (y - ring[0].y) ** 2;
  const first = ring.reduce((far, point, index) => (reach(point) > reach(ring[far]) ? index : far), 0);
  const closed = [...ring.slice(first), ...ring.slice(0, first + 1)];
  const area = areaOf(ring);
  for (let within = tolerance; ; within /= 2) {
    const kept = simplify(closed, within, true).slice(1);
    if (Math.abs(areaOf(kept) - area) <= AREA_CHANGE * area || within < 1e-9) {
      return kept.map(({ x, y }) => [round(x), round(y)]);
    }
  }
}

function areaOf(ring: Vec2[]): number {
  const twice = ring.reduce((sum, { x, y }, index) => {
    const next = ring[(index + 1) % ring.length];
    return sum + x * next.y - y * next.x;
  }, 0);
  return Math.abs(twice) / 2;
}
