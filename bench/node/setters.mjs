// `body.set` against assigning the same property, which should cost about the same.
import { World } from "../../dist/index.js";
import { heading, median, row, runs, time } from "./common.mjs";

const COUNT = 1000;
/** Enough for the median to fall after the compiler has warmed up. */
const ROUNDS = 41 * runs;

const world = new World({ gravity: [0, 0] });
const bodies = Array.from({ length: COUNT }, (_, index) =>
  world.add({ position: [30 * index, 0], shape: { type: "circle", radius: 5 } }),
);

/** Each call has a new value, since an unchanged one may be skipped. */
let serial = 0;
const values = {
  velocity: () => [serial++ % 997, 1],
  position: (index) => [30 * index, serial++ % 997],
  angle: () => (serial++ % 997) / 1000,
};

heading("Changing a body from JavaScript", "Property", "Assigned, µs", "By `set`", "Cost");
for (const [key, value] of Object.entries(values)) {
  const ways = [
    (body, index) => {
      body[key] = value(index);
    },
    (body, index) => body.set({ [key]: value(index) }),
  ];
  const rounds = Array.from({ length: ROUNDS }, () => {
    world.step();
    return ways.map((way) => (1000 * time(() => bodies.forEach(way))) / COUNT);
  });
  const [assigned, set] = [0, 1].map((way) => median(rounds.map((round) => round[way])));
  row(key, assigned.toFixed(3), set.toFixed(3), `${(set / assigned).toFixed(1)}×`);
}
