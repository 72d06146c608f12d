/** Platformer: the cat and its enemies are characters, on a tile map. The parts are in `platformer/`. */

import type { Stage, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { paintImages, tileLooks } from "./platformer/art.ts";
import { controls } from "./platformer/controls.ts";
import { build } from "./platformer/level.ts";
import { applyRules, patrol } from "./platformer/rules.ts";
import { animateCat, drawScenery, followCat, sparks } from "./platformer/scenery.ts";

function play(world: World, stage: Stage, board: Scoreboard): void {
  stage.set({ images: paintImages() });
  const { map, cat } = build(world);
  drawScenery(stage);
  followCat(stage, cat);
  patrol(world, cat);
  applyRules(world, { map, cat, board, spark: sparks(stage) });
  animateCat(cat, () => world.time < world.data.safeUntil);
  board.say("Home is far to the right.");

  const isHeld = controls(stage, (isDown) => {
    if (!isDown) cat.cutJump();
    else if (!world.paused) cat.jump();
  });
  world.on("beforeStep", ({ step }) => {
    const direction = Number(isHeld("right")) - Number(isHeld("left"));
    cat.walk(direction);
    // The picture's tail is on its right.
    if (direction !== 0) cat.set({ flipX: direction > 0 });
    if (isHeld("drop")) cat.drop();
    if (step % 7 === 0) map.set({ tileLooks: tileLooks(step / 7) });
  });
}

export const platformer: Game = {
  title: "The way home",
  summary: "A platformer. Take the cat over hills, rafts and lifts, on nine lives.",
  rules:
    "Collect coins and three fish, bump the paw blocks, and land on beetles. Keep off hedgehogs, thorns and water. Hold jump to go higher, and push a crate to climb a cliff.",
  keys: [
    ["← →", "Run"],
    ["Space", "Jump"],
    ["↓", "Drop through a plank"],
  ],
  counter: "Lives",
  scene: { size: [420, 700], background: "#6ec3f4", gravity: [0, 1500] },
  isFluid: true,
  play,
};
