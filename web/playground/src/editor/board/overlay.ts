/** What is drawn over the canvas: the scene's edge, the grid, paths, links, and the selection with its handles. */

import { svg } from "../../ui/dom.ts";
import { cornersOfBody } from "../model/corners.ts";
import { bodyOf, type Item, idOf, itemsOf, linkOf, onlyShape } from "../model/scene.ts";
import { cellAt, cellCorner } from "../model/tiles.ts";
import { PINS } from "../model/transform.ts";
import {
  cornersOf,
  distance,
  fromFrame,
  heading,
  type Pair,
  pairOf,
  plus,
  tidy,
  times,
  turn,
} from "../model/vectors.ts";
import type { Studio } from "../studio.ts";
import type { Hand } from "../tools/hand.ts";
import { frameAround, type Handle, handlesOf } from "../tools/handles.ts";
import { FORCE_LENGTH, LAUNCH_TIME } from "../tools/launch.ts";
import { select } from "../tools/select.ts";
import { mapToPaint, tiles } from "../tools/tiles.ts";
import { gridStep } from "./snapping.ts";

/** More marks of one kind than this would hide the scene, and slow every drag. */
const MOST_MARKS = 400;
/** Drawn inside a handle, round its centre. */
const GLYPHS: Partial<Record<Handle["kind"], string>> = {
  turn: "M3.5 1A3.6 3.6 0 1 1 2.6-2.5M3-4.5v2.5H.5",
  launch: "M-3.5 0h7M.5-3l3 3-3 3",
};

export function drawOverlay(studio: Studio, hand: Hand, cursor: Pair | undefined): SVGElement[] {
  const { viewport, sketch, selection } = studio;
  const { scene } = sketch;
  const place = (at: Pair) => tidy(viewport.toBoard(at), 1).join(" ");
  const through = (points: Pair[]) => `M${points.map(place).join("L")}`;
  const ring = (at: Pair, radius: number) =>
    `M${place(at)}m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  const path = (kind: string, parts: string[]) =>
    parts.length > 0 ? [svg("path", { class: kind, d: parts.slice(0, MOST_MARKS).join("") })] : [];
  const arrow = (from: Pair, by: Pair) => {
    const tip = plus(from, by);
    const barb = (side: number) => plus(tip, turn([-9 / viewport.scale, 0], heading(by) + side * 0.5));
    return distance(by) > 0 ? [through([from, tip]) + through([barb(-1), tip, barb(1)])] : [];
  };

  const [width, height] = viewport.size;
  const corners = cornersOf({ min: [0, 0], max: viewport.sceneSize });
  const walls = ["top", "right", "bottom", "left"].flatMap((side, index) => {
    const isWalled = scene.walls === true || (Array.isArray(scene.walls) && scene.walls.includes(side));
    return isWalled ? through([corners[index], corners[(index + 1) % 4]]) : [];
  });
  const sheet = `${through(corners)}z`;
  const edge = [
    ...path("veil", [`M0 0H${width + 1}V${height + 1}H0z${sheet}`]),
    ...path("sheet", [sheet]),
    ...path("walls", walls),
  ];
  if (studio.isPlaying) return edge;

  const chosen = new Set(selection.map(idOf));
  const bodies = itemsOf(scene).map((item) => bodyOf(scene, item) ?? {});
  const dots = (isChosen: boolean) =>
    studio.forecast.paths.flatMap(({ id, points }) =>
      chosen.has(id) === isChosen ? points.map((point) => `M${place(point)}h0`).join("") : [],
    );
  const link = (item: Item) => {
    const [[a, b], { type = "", over = [] }] = [sketch.ends(item), linkOf(scene, item) ?? {}];
    if (PINS.includes(type)) return ring(a, 5) + ring(a, 1) + through([a, b]);
    const stops = [a, ...over.map((wheel) => pairOf(wheel)), b];
    return through(stops) + stops.map((stop) => ring(stop, 2.5)).join("");
  };
  const links = (isChosen: boolean) => sketch.links().filter((item) => chosen.has(idOf(item)) === isChosen);
  const arrows = bodies.flatMap(({ position, velocity }) =>
    arrow(pairOf(position), times(pairOf(velocity), LAUNCH_TIME)),
  );
  const forces = bodies.flatMap(({ position, field }) => [
    ...arrow(pairOf(position), times(pairOf(field?.acceleration), FORCE_LENGTH)),
    ...(field?.range ? [ring(pairOf(position), field.range * viewport.scale)] : []),
  ]);

  const context = hand.context(scene);
  const isSelecting = hand.tool === select;
  const frame = isSelecting ? frameAround(context) : undefined;
  const outlined = selection.filter((item) => bodyOf(scene, item) && (!frame || selection.length > 1));
  const outlines = (hand.isBusy && !isSelecting ? [] : outlined.slice(0, MOST_MARKS)).map((item) => {
    const body = bodyOf(scene, item) ?? {};
    const isLine = onlyShape(body)?.type === "line" && item.list !== "grids";
    return `${through(isLine ? cornersOfBody(body) : sketch.corners(item))}z`;
  });
  if (frame) outlines.push(`${through(cornersOf(frame).map((corner) => fromFrame(frame, corner)))}z`);
  const handles = isSelecting && !hand.outcome.guide ? handlesOf(context) : [];

  const { pointer, outcome } = hand;
  const aims: string[] = hand.points.map((point) => ring(point, 4));
  if (pointer && hand.tool === tiles) {
    const map = mapToPaint(scene, selection, pointer.at);
    const cell = cellAt(map, pointer.at);
    aims.push(
      `${through(cornersOf({ min: cell, max: plus(cell, [1, 1]) }).map((it) => cellCorner(map, it)))}z`,
    );
  } else if (pointer && hand.tool.begin && !isSelecting && !hand.isPressed) {
    aims.push(ring(pointer.snap.point(pointer.at), 2));
  }

  return [
    ...edge,
    ...(studio.snaps ? grid(studio) : []),
    ...path("forecast", dots(false)),
    ...path("forecast chosen", dots(true)),
    ...path("link", links(false).map(link)),
    ...path("link chosen", links(true).map(link)),
    ...path("force", forces),
    ...path("velocity", arrows),
    ...path("outline", [
      ...outlines,
      ...handles.flatMap(({ stem, at }) => (stem ? through([stem, at]) : [])),
    ]),
    ...path("guide", outcome.guide ? [through(outcome.guide)] : []),
    ...path("aim", aims),
    ...handles.map((handle) => drawHandle(handle, place(handle.at), frame?.angle ?? 0)),
    ...path("cursor", cursor ? [`M${place(cursor)}m-14 0h9m10 0h9m-14-14v9m0 10v9`] : []),
    ...(pointer && outcome.label ? [drawLabel(outcome.label, viewport.toBoard(pointer.at), width)] : []),
  ];
}

function grid({ viewport }: Studio): SVGElement[] {
  const step = gridStep(viewport.scale);
  const [first, last] = [viewport.toScene([0, 0]), viewport.toScene(viewport.size)];
  const lines = { minor: "", major: "" };
  for (const axis of [0, 1]) {
    const start = Math.ceil(first[axis] / step);
    for (let count = 0; count <= (last[axis] - first[axis]) / step; count++) {
      const at = Math.round(viewport.toBoard(pairOf((start + count) * step))[axis] - 0.5) + 0.5;
      const line = axis === 0 ? `M${at} 0V${viewport.size[1]}` : `M0 ${at}H${viewport.size[0]}`;
      lines[(start + count) % 10 === 0 ? "major" : "minor"] += line;
    }
  }
  return Object.entries(lines).map(([kind, d]) => svg("path", { class: kind, d }));
}

function drawHandle({ kind, stem }: Handle, place: string, angle: number): SVGElement {
  const glyph = stem && GLYPHS[kind];
  const shape =
    kind === "resize"
      ? svg("rect", { x: -4, y: -4, width: 8, height: 8, rx: 2 })
      : svg("circle", { r: glyph ? 9 : kind === "insert" ? 3.5 : 5.5 });
  const transform = `translate(${place}) rotate(${(angle * 180) / Math.PI})`;
  return svg("g", { class: `handle ${kind}`, transform }, shape, glyph && svg("path", { d: glyph }));
}

/** Well above the pointer, where a finger doesn't hide it. */
function drawLabel(label: string, [x, y]: Pair, width: number): SVGElement {
  const half = label.length * 3.7 + 9;
  const place = [Math.min(Math.max(x, half + 4), width - half - 4), y < 60 ? y + 44 : y - 40];
  return svg(
    "g",
    { class: "measure", transform: `translate(${place.join(" ")})` },
    svg("rect", { x: -half, y: -11, width: 2 * half, height: 22, rx: 11 }),
    svg("text", { y: 4 }, label),
  );
}
