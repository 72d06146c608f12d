/**
 * The paths that bodies will take. One run of a second world gives them all, and unlike `predict` it includes
 * the scene's emitters, so the paths are those that Play will show.
 */

import { type Body, World } from "hazumi";
import { membersOf } from "../model/names.ts";
import { bodyOf, type Item, idOf, isMoving, type SceneJson } from "../model/scene.ts";
import { distance, type Pair, pairOf } from "../model/vectors.ts";
import { sized } from "./sketch.ts";

const SECONDS = 3;
const DOTS_A_SECOND = 60;
/** With more moving bodies than this, only those that are launched or picked get a path. */
const FEW = 8;
const MOST_PATHS = 24;
/** In milliseconds: the work between two chances for input, and the most for one scene. */
const [SLICE, BUDGET] = [12, 600];
/** A scene whose first slice overran this far would make a drag stutter, so it waits for a lull. In milliseconds. */
const [OVERRUN, LULL] = [80, 300];

export interface Path {
  /** Of its item. */
  id: string;
  points: Pair[];
}

/** A body by its number, and the id of its item. */
interface Wanted {
  number: number;
  id: string;
}

export class Forecast {
  paths: Path[] = [];
  readonly #grew: () => void;
  #world: World | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isSlow = false;

  /** `grew` is called when paths that took too long for `follow` have got longer. */
  constructor(grew: () => void) {
    this.#grew = grew;
  }

  follow(scene: SceneJson, picked: Item[]): void {
    this.clear();
    const start = () => {
      const began = performance.now();
      this.#run(scene, choose(scene, picked));
      this.#isSlow = performance.now() - began > OVERRUN;
    };
    if (this.#isSlow) this.#later(start, LULL);
    else start();
  }

  clear(): void {
    this.#stop();
    this.paths = [];
  }

  #run(scene: SceneJson, wanted: Wanted[]): void {
    if (wanted.length === 0 && !scene.emitters?.length) return;
    const world = new World(sized(scene));
    this.#world = world;
    const bodies = world.bodies();
    const followed = new Map<Body, Path>(
      wanted.map(({ number, id }) => [bodies[number], { id, points: [] }]),
    );
    let spent = 0;
    const work = () => {
      const began = performance.now();
      while (world.time < SECONDS && performance.now() - began < SLICE) {
        world.step();
        // An emitter's first body stands for the rest.
        for (const body of world.steps === 1 && scene.emitters ? world.bodies().slice(-MOST_PATHS) : []) {
          const index = body.def().emitter;
          if (typeof index === "number")
            followed.set(body, { id: idOf({ list: "emitters", index }), points: [] });
        }
        for (const [body, { points }] of followed) {
          if (body.exists && points.length < world.time * DOTS_A_SECOND + 1) points.push([body.x, body.y]);
        }
      }
      this.paths = [...followed.values()];
      spent += performance.now() - began;
      if (world.time >= SECONDS || spent > BUDGET) this.#stop();
      else this.#later(work, 0);
    };
    work();
  }

  #later(work: () => void, delay: number): void {
    this.#timer = setTimeout(() => {
      work();
      this.#grew();
    }, delay);
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#world?.dispose();
    this.#world = undefined;
  }
}

function choose(scene: SceneJson, picked: Item[]): Wanted[] {
  const ids = new Set(picked.map(idOf));
  const moving = membersOf(scene).flatMap((member, number) => {
    const body = bodyOf(scene, member) ?? {};
    const isLaunched = distance(pairOf(body.velocity)) > 0;
    return isMoving(body)
      ? [{ number, id: idOf(member), isLaunched, isSingle: member.list === "bodies" }]
      : [];
  });
  const singles = moving.filter(({ isSingle }) => isSingle);
  const others = singles.length <= FEW ? singles : singles.filter(({ isLaunched }) => isLaunched);
  return [...new Set([...moving.filter(({ id }) => ids.has(id)), ...others])].slice(0, MOST_PATHS);
}
