// The npm package beside its peers, on the scene files named on the command line.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { engineNames, files, heading, mean, median, p99, row, runs, steps, time, title } from "./common.mjs";

/** Engines take turns of this many steps, so that a busy spell on the machine slows them all alike. */
const TURN = 30;

const modules = await Promise.all(engineNames.map((name) => import(`./engines/${name}.mjs`)));
const engines = modules.flatMap(({ builds }) => builds);
const ours = engines.findIndex(({ name }) => name === "Hazumi");

/** For each engine, the milliseconds of each of its steps, and how far its bodies moved on average. */
function race(scene) {
  const runners = engines.map(({ load, mostSteps = steps }) => ({
    world: load(scene),
    mostSteps,
    times: [],
  }));
  for (let done = 0; done < steps; done += TURN) {
    for (const { world, mostSteps, times } of runners) {
      while (times.length < Math.min(done + TURN, steps, mostSteps)) times.push(time(world.step));
    }
  }
  return runners.map(({ world, times }) => {
    const shifts = scene.bodies.flatMap(({ type, position: [x, y] }, index) => {
      const now = world.position(index);
      return type === "dynamic" ? [[now.x - x, now.y - y]] : [];
    });
    world.free();
    return { times, shift: [0, 1].map((axis) => mean(shifts.map((shift) => shift[axis]))) };
  });
}

const showRatios = (ratios) => [0, 1].map((index) => (ratios ? `${ratios[index].toFixed(2)}×` : ""));

// The mean shift shows that every engine was given the same work.
const columns = [
  "Steps",
  "Mean, ms",
  "99th percentile, ms",
  "Hazumi is faster by",
  "At the 99th",
  "Mean shift, px",
];
heading(`${title}, in Node; the median of ${runs}`, "Scene", "Engine", ...columns);
const allRatios = engines.map(() => []);
for (const file of files) {
  const scene = JSON.parse(readFileSync(file, "utf8"));
  const races = Array.from({ length: runs }, () => race(scene));
  const summarise = (engine, taken) => {
    const times = races.map((race) => race[engine].times.slice(0, taken));
    // Runs repeat exactly, so each step's own median leaves out the moments when the process was not running.
    const typical = times[0].map((_, step) => median(times.map((run) => run[step])));
    return [median(times.map(mean)), p99(typical)];
  };
  engines.forEach(({ name }, engine) => {
    const { times, shift } = races[0][engine];
    const costs = summarise(engine, times.length);
    const isPeer = ours >= 0 && engine !== ours;
    const ratios = isPeer && summarise(ours, times.length).map((cost, index) => costs[index] / cost);
    if (ratios) allRatios[engine].push(ratios);
    const cells = [
      ...costs.map((cost) => cost.toFixed(3)),
      ...showRatios(ratios),
      shift.map(Math.round).join(", "),
    ];
    row(basename(file, ".json"), name, times.length, ...cells);
  });
}
allRatios.forEach((ratios, engine) => {
  if (ratios.length < 2) return;
  const means = [0, 1].map((index) => Math.exp(mean(ratios.map((pair) => Math.log(pair[index])))));
  row("Geometric mean", engines[engine].name, "", "", "", ...showRatios(means), "");
});
