// The npm package beside its peers, on the scene files named on the command line.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { files, heading, row, runs, steps, time } from "./common.mjs";
import { engines } from "./engines.mjs";

/** Engines take turns of this many steps, so that a busy spell on the machine slows them all alike. */
const TURN = 30;

/** For each engine, the milliseconds of each of its turns, and how far its bodies fell on average. */
function race(scene) {
  const runners = engines.map(({ load, mostSteps = steps }) => ({
    world: load(scene),
    mostSteps,
    turns: [],
  }));
  for (let done = 0; done < steps; done += TURN) {
    for (const { world, turns } of runners.filter(({ mostSteps }) => done < mostSteps)) {
      const turn = () => {
        for (let step = done; step < Math.min(done + TURN, steps); step++) world.step();
      };
      turns.push(time(turn));
    }
  }
  return runners.map(({ world, turns }) => {
    const fall = ({ type, position }, index) =>
      type === "fixed" ? [] : world.position(index).y - position[1];
    const falls = scene.bodies.flatMap(fall);
    world.free();
    return { turns, fall: sum(falls) / falls.length };
  });
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// The mean fall shows that every engine was given the same work.
heading("Speed in Node", "Scene", "Engine", "Steps", "ms a step", "Hazumi is faster by", "Mean fall, px");
for (const file of files) {
  const scene = JSON.parse(readFileSync(file, "utf8"));
  const races = Array.from({ length: runs }, () => race(scene));
  const best = (engine, turns) => Math.min(...races.map((race) => sum(race[engine].turns.slice(0, turns))));
  engines.forEach(({ name }, engine) => {
    const { turns, fall } = races[0][engine];
    const [taken, total] = [Math.min(steps, TURN * turns.length), best(engine, turns.length)];
    const ratio = engine > 0 ? `${(total / best(0, turns.length)).toFixed(2)}×` : "";
    row(basename(file, ".json"), name, taken, (total / taken).toFixed(3), ratio, fall.toFixed(1));
  });
}
