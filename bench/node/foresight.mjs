// predict and aim on a plinko board of 16 rows.
import { World } from "../../dist/index.js";
import { heading, median, row, runs, steps, time } from "./common.mjs";

const ROWS = 16;
const SLOTS = ROWS + 1;
const PITCH = 36;
const [WIDTH, FLOOR] = [SLOTS * PITCH, 700];
/** Where a ball may be dropped: the middle third. */
const drops = { from: [WIDTH / 3, 20], to: [(2 * WIDTH) / 3, 20] };

const range = (count) => Array.from({ length: count }, (_, index) => index);
const fixed = (position, shape, more) => ({ type: "fixed", position, shape, ...more });

const pegs = range(ROWS).flatMap((level) =>
  range(SLOTS - (level % 2)).map((column) => {
    const position = [PITCH * (column + (level % 2 ? 1 : 0.5)), 80 + PITCH * level];
    return fixed(position, { type: "circle", radius: 4 });
  }),
);
const slots = range(SLOTS).flatMap((slot) => [
  fixed([PITCH * slot, FLOOR], { type: "line", from: [0, 0], to: [0, -50] }),
  fixed(
    [PITCH * (slot + 0.5), FLOOR - 10],
    { type: "box", size: [PITCH - 4, 20] },
    { sensor: true, name: `${slot}` },
  ),
]);
const world = new World({
  size: [WIDTH, FLOOR],
  gravity: [0, 1500],
  walls: true,
  bodies: [...pegs, ...slots],
});
const ball = world.add({
  position: drops.from,
  shape: { type: "circle", radius: 6 },
  bounce: 0.5,
  friction: 0.1,
});

function report(call, times, remark) {
  row(call, median(times).toFixed(3), Math.max(...times).toFixed(3), remark);
}

const count = steps * runs;
const predict = (index) =>
  world.predict(ball, { seconds: 3, position: [WIDTH / 3 + (index * WIDTH) / 3 / count, 20] });
heading(`Seeing the future, on ${pegs.length} pegs`, "Call", "Median, ms", "Worst, ms", "Work");
// This pass also warms the code up.
const hits = range(count).map((index) => predict(index).hits.length);
const predictions = range(count).map((index) => time(() => predict(index)));
report("predict 3 s", predictions, `median of ${median(hits)} hits`);

let found = 0;
const aim = (slot) => {
  if (world.aim(ball, { target: world.body(`${slot}`), position: drops, seconds: 8 })) found++;
};
const aims = range(SLOTS).map((slot) => time(() => aim(slot)));
report("aim at each slot", aims, `${found} of ${SLOTS} found`);
