/** Decides when elements on springs pass through things, since a spring can't pull one round an obstacle. */

import type { World } from "../world/world.ts";
import { AWAY, type Member } from "./member.ts";

/** Within this many px of resting at home, an element has arrived. No last swing from there takes it `AWAY`. */
const ARRIVED = 0.5;
/** An element that is away, leans on something and is slower than this, in px/s, is stuck. */
const STUCK = 5;
/** How often to look for stuck elements, in seconds. Bodies take longer than this to fall asleep. */
const PERIOD = 0.25;

export class Homing {
  /** Once they have arrived they go on passing until one is disturbed, as their places may overlap. */
  #state: "solid" | "returning" | "arrived" = "solid";
  #sinceLook = 0;

  get isPassing(): boolean {
    return this.#state !== "solid";
  }

  start(): void {
    this.#state = "returning";
  }

  stop(): void {
    this.#state = "solid";
  }

  /** Returns whether `isPassing` has changed. */
  update(world: World, members: readonly Member[], isDragging: boolean, seconds: number): boolean {
    const wasPassing = this.isPassing;
    this.#sinceLook += seconds;
    if (isDragging) {
      this.stop();
    } else if (this.#state === "returning") {
      if (members.every(({ unrest }) => unrest < ARRIVED)) this.#state = "arrived";
    } else if (this.#state === "arrived") {
      if (members.some(({ unrest }) => unrest > AWAY)) this.stop();
    } else if (this.#sinceLook >= PERIOD) {
      this.#sinceLook = 0;
      const leaning = new Set(world.contacts().flatMap(({ a, b }) => [a, b]));
      const isStuck = ({ dynamic: body, unrest }: Member) =>
        body && leaning.has(body) && unrest > AWAY && body.speed < STUCK;
      if (members.some(isStuck)) this.start();
    }
    return this.isPassing !== wasPassing;
  }
}
