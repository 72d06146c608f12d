/** What the slingshot throws, and the towers that it throws them at. */

import type { BodyDef } from "hazumi";

export const GROUND = 430;
export const POUCH = { x: 110, y: 345 };
export const IMP_RADIUS = 14;
const BEAM = 12; // px thick

/** For scale, a stone at full speed has a momentum of 750,000. */
const MATERIALS = {
  glass: { density: 0.8, breakImpulse: 70_000, friction: 0.5, fill: "#bdeeff80", stroke: "#e8faff" },
  wood: { density: 0.8, breakImpulse: 300_000, friction: 0.7, fill: "#d99a55", stroke: "#7d4a24" },
  rock: { density: 2.2, friction: 0.8, fill: "#9a9cb3", stroke: "#4d4e68" },
  powder: { density: 0.6, breakImpulse: 110_000, friction: 0.7, fill: "#e8482b", stroke: "#7c1d12" },
} satisfies Record<string, BodyDef>;
type Material = keyof typeof MATERIALS;

const shot = (tag: string, radius: number, density: number, fill: string): BodyDef => ({
  shape: { type: "circle", radius },
  density,
  bounce: 0.2,
  friction: 0.8,
  rollingResistance: 0.3,
  fill,
  stroke: "#24203a",
  lineWidth: 1.5,
  tags: ["shot", tag],
});
export const SHOTS = {
  stone: shot("stone", 11, 3, "#e6e1d6"),
  boulder: shot("boulder", 17, 3.5, "#8f8a9e"),
  bomb: shot("bomb", 12, 1.5, "#2f2b45"),
};

export interface Level {
  name: string;
  hint: string;
  shots: (keyof typeof SHOTS)[];
  bodies: BodyDef[];
}

/** Everything is placed by its middle across, and by how far its underside is above the ground. */
const block = (material: Material, x: number, base: number, width: number, height: number): BodyDef => ({
  position: [x, GROUND - base - height / 2],
  shape: { type: "box", size: [width, height] },
  lineWidth: 1.5,
  tags: ["block", material],
  ...MATERIALS[material],
});
const keg = (x: number, base: number) => block("powder", x, base, 28, 28);

const imp = (x: number, base: number): BodyDef => ({
  position: [x, GROUND - base - IMP_RADIUS],
  shape: { type: "circle", radius: IMP_RADIUS },
  density: 0.7,
  friction: 0.8,
  rollingResistance: 0.2,
  fill: "#8fe05a",
  stroke: "#2f6b2a",
  lineWidth: 1.5,
  tags: ["imp"],
});

/** Two posts and a beam, 70 px high in all. */
const storey = (posts: Material, beam: Material, x: number, base: number, width = 84): BodyDef[] => [
  ...[-1, 1].map((side) => block(posts, x + side * (width / 2 - 10), base, BEAM, 70 - BEAM)),
  block(beam, x, base + 70 - BEAM, width, BEAM),
];

const crag = (x: number, width: number, height: number): BodyDef => ({
  type: "fixed",
  position: [x, GROUND],
  shape: {
    type: "polygon",
    points: [
      [-width / 2 - 22, 0],
      [-width / 2 - 6, -0.6 * height],
      [-width / 2, -height],
      [width / 2, -height],
      [width / 2 + 12, -0.4 * height],
      [width / 2 + 18, 0],
    ],
  },
  friction: 0.8,
  fill: "#4a3a5c",
  stroke: "#2c2342",
  lineWidth: 2,
});

export const LEVELS: Level[] = [
  {
    name: "The greenhouse",
    hint: "A stone goes straight through glass.",
    shots: ["stone", "stone", "stone"],
    bodies: [
      ...storey("glass", "wood", 480, 0),
      ...storey("glass", "wood", 570, 0),
      ...storey("glass", "glass", 525, 70),
      block("wood", 525, 140, 24, 24),
      imp(480, 0),
      imp(570, 0),
      imp(525, 70),
    ],
  },
  {
    name: "The powder store",
    hint: "Red kegs blow up.",
    shots: ["stone", "stone", "stone"],
    bodies: [
      block("rock", 400, 0, 30, 44),
      block("rock", 400, 44, 30, 44),
      ...storey("wood", "wood", 475, 0),
      ...storey("wood", "wood", 475, 70),
      ...storey("wood", "rock", 635, 0),
      ...storey("glass", "wood", 635, 70),
      keg(475, 70),
      keg(555, 0),
      keg(555, 28),
      imp(475, 0),
      imp(475, 140),
      imp(635, 0),
      imp(635, 70),
    ],
  },
  {
    name: "A heavy roof",
    hint: "Bring the roof down on them.",
    shots: ["stone", "boulder", "stone"],
    bodies: [
      crag(370, 30, 95),
      ...storey("glass", "rock", 545, 0, 150),
      ...storey("wood", "rock", 545, 70, 110),
      block("rock", 545, 140, 44, 30),
      imp(520, 0),
      imp(570, 0),
      imp(545, 70),
      ...storey("wood", "glass", 672, 0, 70),
      imp(672, 0),
    ],
  },
  {
    name: "Behind the crag",
    hint: "Tap while a bomb flies to set it off.",
    shots: ["bomb", "bomb", "stone"],
    bodies: [
      crag(420, 80, 130),
      ...storey("wood", "wood", 420, 130, 76),
      imp(420, 130),
      ...storey("wood", "rock", 560, 0),
      ...storey("wood", "wood", 655, 0),
      ...storey("glass", "glass", 655, 70),
      imp(560, 0),
      imp(655, 0),
      imp(655, 70),
    ],
  },
  {
    name: "The keep",
    hint: "Find its weak spot.",
    shots: ["boulder", "bomb", "stone", "bomb"],
    bodies: [
      ...storey("rock", "rock", 420, 0),
      ...storey("wood", "wood", 420, 70),
      ...storey("rock", "rock", 535, 0, 120),
      ...storey("wood", "wood", 535, 70, 110),
      ...storey("glass", "wood", 535, 140),
      ...storey("wood", "rock", 650, 0),
      ...storey("glass", "wood", 650, 70),
      ...[-30, 30].map((side) => block("rock", 420 + side, 140, 18, 18)),
      keg(535, 70),
      keg(650, 140),
      imp(420, 70),
      imp(535, 0),
      imp(535, 140),
      imp(535, 210),
      imp(650, 0),
      imp(650, 70),
    ],
  },
];
