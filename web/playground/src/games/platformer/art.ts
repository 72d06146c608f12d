/** The game's pictures: path data, painted once onto a sprite sheet that is also the tile set. */

import type { BodyDef } from "hazumi";

export const CELL = 32;
export const INK = "#43302b";
/** Pixels of the sheet to a px of the scene. */
const DETAIL = 3;

/** Path data in a square of one cell, its fill, and whether it goes without an outline. */
type Stroke = [data: string, fill: string, isFlat?: boolean];

const oval = (x: number, y: number, across: number, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0Z`;

const [SOIL, PEBBLE, GRASS, SHADE] = ["#9a6845", "#8a5b3b", "#7cc95b", "#4f9e48"];
const earth: Stroke[] = [
  ["M0 0H32V32H0Z", SOIL, true],
  [oval(8, 21, 3, 2) + oval(24, 28, 2, 1.4) + oval(22, 9, 1.6, 1.2), PEBBLE, true],
];
const coin = (width: number): Stroke[] => [
  [oval(16, 16, 9 * width, 9), "#ffcf33"],
  [oval(16, 16, 5.5 * width, 5.5), "#f2a91e", true],
  [oval(16 - 3 * width, 11.5, 1.6 * width, 1.8), "#fff6cf", true],
];
const beetle = (stride: number): Stroke[] => [
  [`M11 26l${-stride} 5M17 26l${stride} 5M23 26l${-stride} 5M6 19Q5 13 2 12M8 18Q9 13 7 11`, "#0000"],
  [oval(7.5, 23, 5.5, 5), "#5b4a6b"],
  ["M8 27Q8 13 19 13T30 27Z", "#9b5de5"],
  [oval(15, 20, 2) + oval(23, 18.5, 1.8) + oval(21, 24, 1.6) + oval(5.5, 22, 2), "#f6ecff", true],
  [oval(5, 22.3, 1), INK, true],
];
const hedgehog = (stride: number): Stroke[] => [
  [`M12 27l${-stride} 4M23 27l${stride} 4`, "#0000"],
  ["M10 28L7 17l4 1V10l4 4 3-7 3 7 5-4v6l5-1-3 6 3 3-4 4Z", "#6d5a52"],
  ["M2 25Q7 18 11 19T15 28H8Q4 28 2 25Z", "#f3d7b0"],
  [oval(2.5, 24.5, 1.6) + oval(9, 23, 1.1), INK, true],
];
const flag = (cloth: string): Stroke[] => [
  ["M16.5 5L29 10 16.5 15Z", cloth],
  ["M15.2 4h1.6V32h-1.6Z", "#fff9ec"],
  [oval(16, 3, 1.8), "#ffcf33"],
];
const block = (fill: string): Stroke => ["M4 1H28q3 0 3 3V28q0 3-3 3H4q-3 0-3-3V4q0-3 3-3Z", fill];

const FRAMES = {
  earth,
  grass: [
    ...earth,
    ["M0 0H32V9q-4 6-8 0-4 6-8 0-4 6-8 0-4 6-8 0Z", SHADE, true],
    ["M0 0H32V7H0Z", GRASS, true],
  ],
  slope: [
    ["M0 32L32 0V32Z", SOIL, true],
    ["M0 32L32 0V12L12 32Z", SHADE, true],
    ["M0 32L32 0V7L7 32Z", GRASS, true],
  ],
  foot: [...earth, ["M0 0H12L0 12Z", SHADE, true], ["M0 0H7L0 7Z", GRASS, true]],
  plank: [
    ["M3 1H29q2 0 2 2V8q0 2-2 2H3Q1 10 1 8V3Q1 1 3 1Z", "#dda15e"],
    [oval(6, 5.5, 1) + oval(26, 5.5, 1), INK, true],
  ],
  stone: [block("#b9b4c2"), ["M5 5H27V8H8V27H5Z", "#d8d4df", true]],
  gift: [
    block("#ffb938"),
    [
      oval(16, 20, 5.5, 4.5) +
        oval(8.5, 14, 2.3) +
        oval(13, 10, 2.4) +
        oval(19, 10, 2.4) +
        oval(23.5, 14, 2.3),
      "#fff9ec",
      true,
    ],
  ],
  thorns: [["M1 32L6 17l5 15 5-17 5 17 5-15 5 15Z", "#e9e6ef"]],
  mushroom: [
    ["M12 22H20l1 10H11Z", "#fff3dc"],
    ["M1 23Q1 9 16 9T31 23Z", "#ef4f4f"],
    [oval(9, 17, 2.6) + oval(17, 13.5, 2.2) + oval(23.5, 18, 2.6), "#fff9ec", true],
  ],
  flowers: [
    ["M8 32V22h1.5V32ZM21 32V18h1.5V32ZM12 32l2-7 2 7 3-5v5Z", SHADE, true],
    [oval(8.7, 21, 4), "#fff9ec", true],
    [oval(21.7, 17, 4.5), "#ff8fb1", true],
    [oval(8.7, 21, 1.6) + oval(21.7, 17, 1.8), "#ffcf33", true],
  ],
  fish: [
    ["M22 16l8-7q-2 7 0 14Z", "#ef4f6f"],
    ["M2 16Q12 2 24 16 12 30 2 16Z", "#ff9aa8"],
    [oval(8, 14.5, 1.3), INK, true],
    ["M12 12q3 4 0 8", "#0000"],
  ],
  crate: [
    ["M1 1H31V31H1Z", "#dda15e"],
    ["M6 6H26V26H6Z", "#b97c42"],
    ["M6 22L22 6h4v4L10 26H6Z", "#dda15e"],
  ],
  coin: coin(1),
  coinTurning: coin(0.7),
  coinEdge: coin(0.25),
  beetle: beetle(2),
  beetleStriding: beetle(-2),
  hedgehog: hedgehog(2),
  hedgehogStriding: hedgehog(-2),
} satisfies Record<string, Stroke[]>;

const TREE: Stroke[] = [
  ["M14.5 16h3l.7 16h-4.4Z", "#8a5b3b", true],
  [oval(9, 15, 6) + oval(23, 15, 6) + oval(16, 14, 7.5), "#3f9155", true],
  [oval(10, 12, 5.5) + oval(21, 11.5, 5.5) + oval(15.5, 8, 6.5), "#55ad5f", true],
  [oval(11, 9, 0.9) + oval(20, 13, 0.9) + oval(18, 6, 0.9) + oval(9, 16, 0.9), "#ff8a70", true],
];
const HOME: Stroke[] = [
  ["M22 5h3v8h-3Z", "#b9b4c2"],
  ["M5 16L16 7l11 9V32H5Z", "#fff3dc"],
  ["M1.5 17L16 4l14.5 13-2 2L16 8.5 3.5 19Z", "#ef6f6c"],
  ["M12 32V25a4 4 0 0 1 8 0v7Z", "#6d4a38"],
  [oval(16, 15, 2.4), "#ffcf33"],
];

/** Each frame's number in the sheet. */
export const FRAME = Object.fromEntries(Object.keys(FRAMES).map((name, index) => [name, index])) as Record<
  keyof typeof FRAMES,
  number
>;
export const SPRITE: BodyDef = { image: "sprites", sheet: { size: [DETAIL * CELL, DETAIL * CELL] } };

/** Paints frames in a row, for showing `cells` cells wide. */
function paint(frames: Stroke[][], cells: number): OffscreenCanvas {
  const side = DETAIL * CELL * cells;
  const canvas = new OffscreenCanvas(side * frames.length, side);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { strokeStyle: INK, lineWidth: 1.5 / cells, lineJoin: "round", lineCap: "round" });
  for (const [index, strokes] of frames.entries()) {
    context.setTransform(side / CELL, 0, 0, side / CELL, side * index, 0);
    for (const [data, fill, isFlat] of strokes) {
      context.fillStyle = fill;
      context.fill(new Path2D(data));
      if (!isFlat) context.stroke(new Path2D(data));
    }
  }
  return canvas;
}

export function paintImages(): Record<string, OffscreenCanvas> {
  return {
    sprites: paint(Object.values(FRAMES), 1),
    tree: paint([TREE], 5),
    home: paint([HOME], 5),
    flag: paint([flag("#e9e6ef")], 2),
    raisedFlag: paint([flag("#ef4f4f")], 2),
  };
}

/** How each kind of tile is drawn. Coins turn as `beat` counts up. */
export function tileLooks(beat: number): BodyDef["tileLooks"] {
  const standing = (image: string, cells: number) => ({
    image,
    imageSize: { x: CELL * cells, y: CELL * cells },
    imagePosition: { x: 0, y: (CELL * (1 - cells)) / 2 },
  });
  return {
    "#": FRAME.earth,
    g: FRAME.grass,
    "/": FRAME.slope,
    "\\": { frame: FRAME.slope, flipX: true },
    "<": FRAME.foot,
    ">": { frame: FRAME.foot, flipX: true },
    "-": FRAME.plank,
    "=": FRAME.stone,
    "?": FRAME.gift,
    "^": FRAME.thorns,
    "*": FRAME.flowers,
    M: FRAME.mushroom,
    f: FRAME.fish,
    o: FRAME.coin + [0, 0, 0, 1, 2, 1][beat % 6],
    T: standing("tree", 5),
    H: standing("home", 5),
    F: standing("flag", 2),
    P: standing("raisedFlag", 2),
  };
}
