// What games do besides stepping: rollback, large tile maps, characters and traced outlines.
import { catOutline } from "../../dist/import.js";
import { World } from "../../dist/index.js";
import { heading, mean, median, row, runs, steps, time } from "./common.mjs";

const times = (count, work) => Array.from({ length: count }, (_, index) => time(() => work(index)));
const ball = (radius) => ({ type: "circle", radius });

/** A frame of one restore, eight saves and nine steps, against the steps alone. */
function rollback(pegs) {
  const world = new World({
    size: [600, 600],
    walls: true,
    sleep: false,
    grids: [
      { body: { position: [30, 30], shape: ball(8), bounce: 0.9 }, columns: 20, rows: 5, spacing: [28, 28] },
      { body: { type: "fixed", position: [0, 900], shape: ball(4) }, columns: pegs, spacing: [20, 0] },
    ],
  });
  const saved = Array.from({ length: 8 }, () => world.checkpoint());
  const frames = Array.from({ length: steps * runs }, () => {
    let stepping = 0;
    const whole = time(() => {
      world.restore(saved[0]);
      for (const checkpoint of [...saved, undefined]) {
        stepping += time(() => world.step());
        if (checkpoint) world.checkpoint(checkpoint);
      }
    });
    return whole / stepping;
  });
  world.dispose();
  return median(frames).toFixed(2);
}

function tiles(side) {
  const rows = Array.from({ length: side }, (_, row) => (row % 4 === 3 ? "#" : " ").repeat(side));
  const world = new World();
  const shape = { type: "tiles", size: [32, 32], rows };
  const loading = time(() => world.add({ name: "map", type: "fixed", shape }));
  const figure = { shape: { type: "box", size: [20, 32] }, character: { speed: 20 } };
  for (let each = 0; each < 10; each++) world.add({ ...figure, position: [40 + 100 * each, 80] }).walk(1);
  const stepping = times(steps * runs, () => world.step());
  const map = world.body("map");
  const editing = times(steps * runs, (index) => map.setTile(5, 5, index % 2 ? " " : "#"));
  world.dispose();
  return [loading.toFixed(1), ...[stepping, editing].map((each) => (1000 * median(each)).toFixed(0))];
}

function cats() {
  const body = { position: [60, 60], shape: { ...catOutline(), scale: 0.5 } };
  const grids = [{ body, columns: 20, rows: 10, spacing: [55, 55], spread: [8, 8] }];
  const world = new World({ size: [1200, 800], walls: true, sleep: false, grids });
  return mean(times(steps, () => world.step())).toFixed(1);
}

heading("Rollback of 100 balls", "Fixed bodies", "A frame, in times its steps");
for (const pegs of [500, 50_000]) row(pegs, rollback(pegs));
heading("Ten characters on a tile map", "Cells a side", "Loading, ms", "A step, µs", "`setTile`, µs");
for (const side of [50, 1000]) row(side, ...tiles(side));
heading("A heap of 200 cats", "A step, ms");
row(cats());
