/** The golf course. Every hazard is a field, even the cup, so `predict` foresees them all. */

import type { BodyDef, Field, Vec2 } from "hazumi";

export const BALL_RADIUS = 7;
export const CUP_RADIUS = 13;

/** A rectangle with round corners, by its centre. */
export interface Patch extends Vec2 {
  kind: "wind" | "water" | "sand";
  width: number;
  height: number;
  rounding: number;
  field: Field;
  /** The wind's acceleration or the water's flow. */
  drift: Vec2;
}

export interface Planet extends Vec2 {
  radius: number;
  range: number;
  /** At its surface, in px/s². A negative one repels. */
  gravity: number;
  colour: string;
}

export interface Hole {
  name: string;
  hint: string;
  par: number;
  /** SVG path data of the fence, with any islands. */
  fence: string;
  tee: Vec2;
  cup: Vec2;
  patches: Patch[];
  planets?: Planet[];
  windmill?: Vec2;
}

type Place = [x: number, y: number, width: number, height: number];
const STILL = { x: 0, y: 0 };

function patch(kind: Patch["kind"], [x, y, width, height]: Place, field: Field, drift?: Vec2): Patch {
  const rounding = drift ? 0 : Math.min(width, height) / 2;
  return { kind, x, y, width, height, rounding, field, drift: drift ?? STILL };
}
const wind = (place: Place, x: number, y: number) => patch("wind", place, { acceleration: [x, y] }, { x, y });
const river = (place: Place, x: number) => patch("water", place, { drag: 1.8, flow: [x, 0] }, { x, y: 0 });
const pond = (place: Place) => patch("water", place, { drag: 4 });
const sand = (place: Place) => patch("sand", place, { drag: 6 });

const FIELD =
  "M90 90H330A55 55 0 0 1 385 145V615A55 55 0 0 1 330 670H90A55 55 0 0 1 35 615V145A55 55 0 0 1 90 90Z";

export const HOLES: Hole[] = [
  {
    name: "Crosswind",
    hint: "Aim into the wind.",
    par: 2,
    fence: FIELD,
    tee: { x: 210, y: 600 },
    cup: { x: 210, y: 170 },
    patches: [wind([210, 400, 360, 150], 520, 0), sand([315, 215, 90, 110]), sand([95, 165, 70, 70])],
  },
  {
    name: "Dog-leg",
    hint: "Bank it round the pond.",
    par: 2,
    fence:
      "M50 615V260A170 170 0 0 1 220 90H315A70 70 0 0 1 315 230H260Q220 230 220 270V615A85 55 0 0 1 50 615Z",
    tee: { x: 135, y: 610 },
    cup: { x: 325, y: 160 },
    patches: [pond([160, 305, 96, 170]), sand([255, 195, 70, 44])],
  },
  {
    name: "Two rivers",
    hint: "A fast ball skims across. A slow one sinks.",
    par: 3,
    fence: `${FIELD}M180 385L210 362L240 385L210 408Z`,
    tee: { x: 110, y: 590 },
    cup: { x: 300, y: 160 },
    patches: [river([210, 495, 360, 56], 170), river([210, 275, 360, 56], -170), sand([120, 160, 110, 60])],
  },
  {
    name: "The windmill",
    hint: "Wait for the gap.",
    par: 3,
    fence:
      "M110 90H310Q370 90 370 150V240L300 320V440L370 520V610Q370 670 310 670H110Q50 670 50 610V520L120 440V320L50 240V150Q50 90 110 90Z",
    tee: { x: 290, y: 610 },
    cup: { x: 140, y: 155 },
    patches: [wind([210, 245, 330, 70], -380, 0), pond([305, 150, 84, 76])],
    windmill: { x: 210, y: 380 },
  },
  {
    name: "Fly-by",
    hint: "Let the planet swing you round.",
    par: 2,
    fence: `${FIELD}M35 380H170V400H35Z`,
    tee: { x: 100, y: 600 },
    cup: { x: 110, y: 185 },
    patches: [],
    planets: [{ x: 200, y: 390, radius: 34, range: 165, gravity: 7000, colour: "#f5852f" }],
  },
  {
    name: "Three bodies",
    hint: "The pink one pushes you away.",
    par: 3,
    fence: FIELD,
    tee: { x: 320, y: 620 },
    cup: { x: 110, y: 145 },
    patches: [wind([210, 205, 360, 44], 420, 0)],
    planets: [
      { x: 250, y: 490, radius: 26, range: 105, gravity: 7000, colour: "#45bfe8" },
      { x: 135, y: 330, radius: 30, range: 98, gravity: 6000, colour: "#f4b53f" },
      { x: 305, y: 305, radius: 16, range: 74, gravity: -14000, colour: "#f08bb0" },
    ],
  },
];

/** A hole's bodies. All but the ball and the sails are unseen, and are drawn from the hole itself. */
export function bodiesOf({ fence, tee, cup, patches, planets = [], windmill }: Hole): BodyDef[] {
  const unseen = { type: "fixed", fill: "none", stroke: "none" } as const;
  const sails = (position: Vec2): BodyDef => ({
    type: "kinematic",
    position,
    spin: 0.9,
    shapes: [0, Math.PI / 2].map((angle) => ({ type: "box", size: [140, 12], rounding: 6, angle })),
    fill: "#e8482b",
  });
  return [
    { ...unseen, shape: { type: "path", data: fence } },
    ...patches.map(
      ({ kind, x, y, width, height, rounding, field }): BodyDef => ({
        ...unseen,
        position: [x, y],
        shape: { type: "box", size: [width, height], rounding },
        sensor: true,
        field,
        tags: [kind],
      }),
    ),
    ...planets.map(
      ({ x, y, radius, range, gravity }): BodyDef => ({
        ...unseen,
        position: [x, y],
        shape: { type: "circle", radius },
        bounce: 0.4,
        bounceRule: "min",
        field: { attraction: gravity * radius ** 2, range },
      }),
    ),
    ...(windmill ? [sails(windmill)] : []),
    // The cup brakes the ball and draws it in, so a putt that is too hard lips out.
    {
      ...unseen,
      position: cup,
      shape: { type: "circle", radius: CUP_RADIUS },
      sensor: true,
      field: { attraction: 1500, falloff: 0, drag: 13 },
    },
    {
      name: "ball",
      position: tee,
      shape: { type: "circle", radius: BALL_RADIUS },
      bounce: 0.75,
      friction: 0,
      drag: 1.1,
      fill: "#fffdf7",
      asleep: true,
      tags: ["ball"],
    },
  ];
}
