import type { World } from "hazumi";

/** The share of real time that stepping may take. */
const BUDGET = 0.7;

/** Runs a world that is too heavy for real time in slow motion, since catching up would hold up the typing. */
export function slowWhenHeavy(world: World): void {
  let began = 0;
  world.on("beforeStep", () => {
    began = performance.now();
  });
  world.on("afterStep", ({ dt }) => {
    const cost = (performance.now() - began) / 1000;
    world.timeScale = Math.min(1, (BUDGET * dt) / cost);
  });
}
