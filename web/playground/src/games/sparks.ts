/** Splinters, spray and confetti. They are only drawn, and fly in the world's time. */

import type { Stage, Vec2 } from "hazumi";
import { along } from "./pull.ts";

const LIFE = 0.8; // s

export interface Burst {
  colours: string[];
  count: number;
  /** Of the fastest, in px/s. */
  speed: number;
}

/** Returns a function that throws sparks from a point, under or over the bodies. */
export function sparks(stage: Stage, layer: "under" | "over"): (at: Vec2, burst: Burst) => void {
  const { world } = stage;
  let flying: { from: Vec2; angle: number; speed: number; colour: string; time: number }[] = [];
  stage.on(layer, ({ context }) => {
    const { time: now, gravity } = world;
    flying = flying.filter(({ time }) => now - time < LIFE);
    for (const { from, angle, speed, colour, time } of flying) {
      const age = now - time;
      const { x, y } = along(angle, speed * age * (1 - age / (2 * LIFE)), from);
      const centre = { x, y: y + (gravity.y * age ** 2) / 2 };
      context.beginPath();
      for (const corner of [0, 2.4, 3.7]) {
        const point = along(corner + angle + 9 * age, 7 * (1 - age / LIFE), centre);
        context.lineTo(point.x, point.y);
      }
      context.fillStyle = colour;
      context.fill();
    }
  });
  return ({ x, y }, { colours, count, speed }) => {
    for (let index = 0; index < count; index++) {
      flying.push({
        from: { x, y },
        angle: 2 * Math.PI * Math.random(),
        speed: speed * (0.3 + 0.7 * Math.random()),
        colour: colours[index % colours.length],
        time: world.time,
      });
    }
  };
}
