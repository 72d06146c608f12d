/** Play, pause, single step and rewind, from snapshots of the recent past. */

import { button, relabel } from "../ui/controls.ts";
import { box, element, setText } from "../ui/dom.ts";
import type { Studio } from "./studio.ts";

const MOST_MOMENTS = 1200;
const MOST_BYTES = 64_000_000;
/** A world whose snapshot is larger than this is recorded every few steps instead of every one. */
const BYTES_A_STEP = 50_000;
/** A world at rest is recorded this seldom, so that a long rest doesn't push all the motion out. */
const STEPS_AT_REST = 600;

export function transport(studio: Studio) {
  const { stage } = studio;
  const { world } = stage;
  let moments: { steps: number; bytes: Uint8Array }[] = [];
  let size = 0;
  let isCatchingUp = false;
  let isRunning = false;
  const timeline = element("input", { type: "range", min: 0, max: 0, "aria-label": "Rewind" });
  const clock = element("span", { class: "reading", role: "timer" });

  function record(): void {
    // Going on from a rewind makes a new future.
    while ((moments.at(-1)?.steps ?? -1) >= world.steps) size -= moments.pop()?.bytes.length ?? 0;
    const last = moments.at(-1);
    if (last && world.steps - last.steps < last.bytes.length / BYTES_A_STEP) return;
    const bytes = world.snapshot();
    moments.push({ steps: world.steps, bytes });
    size += bytes.length;
    while (moments.length > MOST_MOMENTS || (size > MOST_BYTES && moments.length > 1)) {
      size -= moments.shift()?.bytes.length ?? 0;
    }
    // A slider keeps its value within `max`, so that comes first.
    timeline.max = String(moments.length - 1);
    timeline.value = timeline.max;
  }
  function goTo(index: number): void {
    setPaused(true);
    if (index < 0) return;
    world.restore(moments[index].bytes);
    timeline.value = String(index);
  }

  function setPaused(paused: boolean): void {
    [world.paused, isRunning] = [paused, !paused];
    if (play.textContent !== (paused ? "Play" : "Pause"))
      relabel(play, paused ? "Play" : "Pause", paused ? "play" : "pause");
  }
  /** Starts the scene, if it is being edited. */
  function run(paused: boolean): void {
    studio.source.settle();
    if (!studio.isPlaying) studio.play();
    setPaused(paused);
  }

  const play = button("Play", "play", () => run(!world.paused), "primary pause");
  const restart = () => (world.paused ? studio.edit() : studio.play());
  const back = () => {
    const wanted = world.steps - 1;
    goTo(moments.findLastIndex(({ steps }) => steps <= wanted));
    // Not every step is recorded.
    isCatchingUp = true;
    world.step(Math.max(0, wanted - world.steps));
    isCatchingUp = false;
  };
  const step = () => {
    run(true);
    world.step();
  };
  timeline.oninput = () => goTo(timeline.valueAsNumber);
  world.on("afterStep", () => {
    const gap = world.steps - (moments.at(-1)?.steps ?? 0);
    if (!isCatchingUp && (world.paused || !world.isAtRest || gap <= 0 || gap >= STEPS_AT_REST)) record();
  });
  stage.on("overlay", () => {
    setText(clock, `${world.time.toFixed(2)} s`);
    timeline.ariaValueText = clock.textContent;
  });
  studio.on("toggle", () => (studio.isPlaying ? studio.edit() : run(false)));
  studio.on("loaded", () => {
    [moments, size, timeline.max] = [[], 0, "0"];
    if (studio.isPlaying) record();
    setPaused(!studio.isPlaying || !isRunning);
  });

  return {
    element: box(
      "row transport",
      play,
      button("Step back", "back", back, "compact"),
      button("Step", "step", step, "compact"),
      button("Restart", "restart", restart, "compact"),
      timeline,
      clock,
    ),
    run: () => run(false),
  };
}
