// A batch of animation springs beside as many of Motion's spring generators.
import { spring } from "motion";
import { Batch } from "../../dist/spring.js";
import { heading, median, row, runs, steps, time } from "./common.mjs";

const COUNT = 100_000;
const FRAME_RATE = 60;
/** Lightly damped, so that none comes to rest while it is timed. */
const tuning = { stiffness: 170, damping: 4, mass: 1 };
const frames = Math.min(steps, FRAME_RATE) * runs;

const targets = Float64Array.from({ length: COUNT }, (_, index) => 100 + (index % 500));
const [ours, velocities, theirs] = [0, 0, 0].map(() => new Float64Array(COUNT));
const batch = new Batch(tuning);
const generators = Array.from(targets, (target) => spring({ keyframes: [0, target], ...tuning }));

function advanceMotion(milliseconds) {
  for (let index = 0; index < COUNT; index++) theirs[index] = generators[index].next(milliseconds).value;
}

const [ourTimes, theirTimes] = [[], []];
for (let frame = 0; frame < frames; frame++) {
  if (frame % FRAME_RATE === 0) for (const state of [ours, velocities]) state.fill(0);
  ourTimes.push(time(() => batch.advance(1 / FRAME_RATE, ours, velocities, targets)));
  theirTimes.push(time(() => advanceMotion((1000 * ((frame % FRAME_RATE) + 1)) / FRAME_RATE)));
}

const difference = ours.reduce((worst, value, index) => Math.max(worst, Math.abs(value - theirs[index])), 0);
const [hazumi, motion] = [ourTimes, theirTimes].map(median);
heading("100,000 animation springs", "Hazumi, ms a frame", "Motion", "Hazumi is faster by", "They differ by");
row(hazumi.toFixed(3), motion.toFixed(3), `${(motion / hazumi).toFixed(1)}×`, difference.toExponential(0));
