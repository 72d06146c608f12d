/** The level, typed as text: a tile map, and a body for each letter that stands for one. */

import type { Body, BodyDef, Vec2, World } from "hazumi";
import { CELL, FRAME, SPRITE, tileLooks } from "./art.ts";

// Tiles:  # / \ ground   - plank   = stone   ? gift   o coin   f fish   ^ thorns   M mushroom   F flag
//         T tree   * flowers   H home   ~ water   : the track of a lift
// Bodies: C cat   b beetle   h hedgehog   c crate   r raft   L lift   _ bridge
const STRETCHES = [
  String.raw`
                                 f
                                ---

                         ooo
                        -----
             oo
           o    o   ?=?        ooo
          o /##\              -----
           /####\
 T  C *ooo/######\  *   b T     b    *
######################################
######################################
######################################`,
  String.raw`




                     o o o
                *  T    h   *   o
   ?           ################\ o
               #################\ o
       c       ##################\
 F     c   c   ###################\ * F
########################################
########################################
########################################`,
  `

                                   f


                                  o o

                                  o o         o     o
                 ?                           o o   o o
    o o o o
               b     *  b   ^^    M   F                   *
##_________#############################  r    r    r   #####
##~~~~~~~~~#############################~~~~~~~~~~~~~~~~#####
#############################################################`,
  String.raw`
                 o  o  o                   f
     : *  F                T   b  o
     : ######  L::::::::  ########\o --   ---
     : ######             #########\o
    o: ######             ##########\o
     : ######             ###########\
    o: ######             ############\
     : ######             #############\        o o     o o
    o: ######             ##############\
 T   : ######             ###############\  h    ^   b     b   *   H    T
#### L ######             ##################################################
#############~~~~~~~~~~~~~##################################################
############################################################################`,
].map((text) => text.split("\n").slice(1));

/** Rows of sky above the text, and of earth below it, for a tall screen. */
const [SKY, EARTH] = [9, 10];
const JOINED = STRETCHES[0].map((_, row) =>
  STRETCHES.map((lines) => lines[row].padEnd(lines[lines.length - 1].length)).join(""),
);
const TEXT: string[] = [...Array(SKY).fill(""), ...JOINED, ...Array(EARTH).fill(JOINED.at(-1))];

export const BOUNDS = { min: { x: 0, y: 0 }, max: { x: CELL * JOINED[0].length, y: CELL * TEXT.length } };
/** Every pool has this surface, and this floor. */
export const WATER = { top: CELL * (SKY + 10.6), bottom: CELL * (SKY + 12) };

const letter = (column: number, row: number) => TEXT[row]?.[column] ?? " ";

export function centreOf({ column, row }: { column: number; row: number }): Vec2 {
  return { x: CELL * (column + 0.5), y: CELL * (row + 0.5) };
}

/** Each match of a pattern in the text: the centre of its first cell, and its length in cells. */
function* find(pattern: RegExp): Generator<Vec2 & { column: number; row: number; length: number }> {
  for (const [row, text] of TEXT.entries()) {
    for (const { 0: match, index: column } of text.matchAll(pattern)) {
      yield { ...centreOf({ column, row }), column, row, length: match.length };
    }
  }
}

export const POOLS = [...find(/~+/g)].map(({ column, length }) => ({
  left: CELL * column,
  width: CELL * length,
}));

/** Ground gets grass (g) where it is open to the sky, and a corner of it (<, >) under a slope. */
function kindAt(column: number, row: number): string {
  const [kind, above] = [letter(column, row), letter(column, row - 1)];
  if (kind !== "#") return "CbhcrL_~:".includes(kind) ? " " : kind;
  return { "#": "#", "~": "#", "/": "<", "\\": ">" }[above] ?? "g";
}

function addMap(world: World): Body {
  const rows = TEXT.map((text, row) => [...text].map((_, column) => kindAt(column, row)).join(""));
  return world.add({
    type: "fixed",
    shape: {
      type: "tiles",
      size: [CELL, CELL],
      rows,
      kinds: {
        ...Object.fromEntries([..."g<>=?"].map((solid) => [solid, {}])),
        ...Object.fromEntries([..."T*FPH"].map((onlyDrawn) => [onlyDrawn, []])),
        o: { type: "circle", radius: 11, sensor: true },
        f: { type: "circle", radius: 14, sensor: true },
        "^": { type: "box", size: [20, 10], position: [0, 11], sensor: true },
        M: { type: "box", size: [30, 22], position: [0, 5] },
      },
    },
    ...SPRITE,
    tileLooks: tileLooks(0),
  });
}

function addBridge(world: World, left: number, top: number, width: number): void {
  const count = Math.round(width / 24);
  const SAG = 10; // px; a bridge with no slack would need endless tension
  const pin = (index: number) => ({
    x: left + (width * index) / count,
    y: top + 4 + SAG * Math.sin((Math.PI * index) / count),
  });
  let last: Body | undefined;
  for (let index = 0; index < count; index++) {
    const [from, to] = [pin(index), pin(index + 1)];
    const half = Math.hypot(to.x - from.x, to.y - from.y) / 2;
    const plank = world.add({
      position: [(from.x + to.x) / 2, (from.y + to.y) / 2],
      angle: Math.atan2(to.y - from.y, to.x - from.x),
      shape: { type: "box", size: [2 * half - 1, 8], rounding: 3 },
      drag: 2,
      ...TIMBER,
    });
    world.addJoint({ type: "hinge", a: plank, anchorA: [-half, 0], b: last ?? from });
    if (index === count - 1) world.addJoint({ type: "hinge", a: plank, anchorA: [half, 0], b: to });
    last = plank;
  }
}

const TIMBER: BodyDef = { fill: "#dda15e", stroke: "#43302b", lineWidth: 1.5 };

function addLift(world: World, { x, y, column, row }: Vec2 & { column: number; row: number }): void {
  let [across, up] = [0, 0];
  while (letter(column + across + 1, row) === ":") across++;
  while (letter(column, row - up - 1) === ":") up++;
  // Its top is level with the top of its cell.
  const from = { x, y: y - CELL / 2 + 6 };
  world.add({
    type: "kinematic",
    position: from,
    shape: { type: "box", size: [88, 12], rounding: 4, oneWay: true },
    ...TIMBER,
    fill: "#ef6f6c",
    tags: ["lift"],
    data: { from, to: { x: x + CELL * across, y: from.y - CELL * Math.max(up - 1, 0) } },
  });
}

/** Adds everything to the world, and returns the two bodies that the rules need. */
export function build(world: World): { map: Body; cat: Body } {
  const map = addMap(world);
  for (const x of [BOUNDS.min.x, BOUNDS.max.x]) {
    world.add({ type: "fixed", shape: { type: "line", from: [x, 0], to: [x, BOUNDS.max.y] }, alpha: 0 });
  }
  for (const { x, column, row } of find(/[FH]/g)) {
    world.add({
      type: "fixed",
      // As tall as the level, so that nobody leaps over it.
      position: [x, BOUNDS.max.y / 2],
      shape: { type: "box", size: [8, BOUNDS.max.y] },
      sensor: true,
      alpha: 0,
      tags: [letter(column, row) === "F" ? "flag" : "home"],
      data: { column, row },
    });
  }
  for (const { left, width } of POOLS) {
    world.add({
      type: "fixed",
      position: [left + width / 2, (WATER.top + WATER.bottom) / 2],
      shape: { type: "box", size: [width, WATER.bottom - WATER.top] },
      sensor: true,
      field: { density: 3, drag: 4 },
      alpha: 0,
    });
  }
  for (const { x, y, length } of find(/_+/g)) addBridge(world, x - CELL / 2, y - CELL / 2, CELL * length);
  for (const place of find(/L/g)) addLift(world, place);
  for (const { x } of find(/r/g)) {
    const position = { x, y: WATER.top - 4 };
    const raft = world.add({ position, shape: { type: "box", size: [84, 22], rounding: 9 }, ...TIMBER });
    world.addSpring({ a: raft, b: position, frequency: 0.4, dampingRatio: 1, stroke: "none" });
  }
  for (const { x, y } of find(/c/g)) {
    const shape = { type: "box", size: [CELL, CELL] } as const;
    world.add({ position: [x, y], shape, density: 0.6, friction: 0.5, ...SPRITE, frame: FRAME.crate });
  }
  for (const { x, y, column, row } of find(/[bh]/g)) {
    const isBeetle = letter(column, row) === "b";
    world.add({
      position: [x, y + 6],
      shape: { type: "box", size: [26, 20], rounding: 6 },
      character: { speed: isBeetle ? 50 : 35 },
      ...SPRITE,
      imageSize: [36, 36],
      imagePosition: [0, -8],
      tags: ["enemy", isBeetle ? "beetle" : "hedgehog"],
      data: { home: x, heading: -1 },
    });
  }
  const [start] = find(/C/g);
  const cat = world.add({
    name: "cat",
    position: [start.x, start.y + 1],
    shape: { type: "box", size: [22, 30], rounding: 7 },
    character: { speed: 220, jumpHeight: 110, airControl: 0.8 },
    image: "cat",
    flipX: true,
    z: 1,
  });
  return { map, cat };
}
