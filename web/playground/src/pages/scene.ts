/** Runs one built-in scene, with sliders, and classic stepping to compare. */

import { type Scene, type Stage, World } from "hazumi";
import { tuning } from "hazumi/spring";
import { classicWorld, overlayClassic } from "../classic-overlay.ts";
import { builtIn, DEMOS, SCENES } from "../scenes.ts";
import { button, icon, keyHelp, pauseButton, slider, toggle } from "../ui/controls.ts";
import { box, element, setText } from "../ui/dom.ts";
import { addKeyboardPointer, POINTER_KEYS } from "../ui/keyboard-pointer.ts";
import { fitFrame, focusQuietly, type Page, returnKeys, stageUntil } from "../ui/page.ts";

type Change = (world: World) => void;
type PerFrame = { spring: number; friction: number };

const CAT_SIZE = 80;

export const show: Page = (main, [name = DEMOS[0]], signal) => {
  const scene = builtIn(name);
  // A finger has no place until it touches, and the corner would show a quarter of what follows it.
  if (scene.springs?.some(({ b }) => b === "pointer")) scene.pointer ??= [200, 200];
  const canvas = element("canvas", {
    role: "application",
    "aria-label": `${scene.title}. ${scene.description}`,
  });
  const frame = box("frame", canvas);
  const world = new World(scene);
  const classic = classicWorld(scene);
  const worlds = classic ? [world, classic] : [world];
  signal.addEventListener("abort", () => classic?.dispose());
  fitFrame(frame, world);

  const given = scene.springs?.[0].perFrame;
  const perFrame = given?.spring ? { spring: given.spring, friction: given.friction ?? 1 } : undefined;
  // What the sliders have changed, to do again after a restart.
  const changes = new Map<string, Change>();
  const change = (key: string, apply: Change) => {
    changes.set(key, apply);
    worlds.forEach(apply);
    if (perFrame) keepSagInView(stage, scene, perFrame);
  };
  const restart = () => {
    world.load(scene);
    classic?.load({ ...scene, stepping: "classic" });
    for (const apply of changes.values()) worlds.forEach(apply);
  };

  const pause = pauseButton((paused) => {
    world.paused = paused;
  });
  const step = () => {
    pause.set(true);
    world.step();
  };
  let endOverlay: (() => void) | undefined;
  const compare = (isOn: boolean) => {
    endOverlay?.();
    endOverlay = isOn && classic ? overlayClassic(stage, classic) : undefined;
    // The two can be compared only from the same start.
    if (isOn) restart();
    stage.invalidate();
  };
  const clock = element("span", { class: "reading", role: "timer" });
  const usesPointer = scene.draggable || scene.springs?.length;

  main.append(
    sceneList(name),
    box("heading", element("h1", {}, scene.title), element("p", {}, scene.description)),
    box("view", frame),
    box(
      "panel",
      box(
        "row",
        pause.element,
        button("Step", "step", step, "compact"),
        button("Restart", "restart", restart, "compact"),
        clock,
      ),
      ...sliders(scene, world, perFrame, change),
      classic && toggle("Overlay classic", compare),
      classic &&
        element(
          "p",
          { class: "note" },
          "It adds a blue ring that follows the per-frame recipe of canvas tutorials.",
        ),
      toggle("Show contacts and velocities", (debug) => stage.set({ debug })),
      !!usesPointer && keyHelp(keysFor(scene)),
      element("a", { class: "button", href: `#/editor/scene/${name}` }, icon("edit"), "Open in the editor"),
    ),
  );
  main.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

  const stage = stageUntil(signal, canvas, world).start();
  if (usesPointer) addKeyboardPointer(stage, (at, down) => endOverlay && classic?.setPointer(at, down));
  stage.on("overlay", () => setText(clock, `${world.time.toFixed(2)} s`));
  if (classic && !scene.springs) replayWhenEmpty(() => (endOverlay ? worlds : [world]), restart);
  returnKeys(canvas, main.querySelector(".panel") as HTMLElement);
  focusQuietly(canvas);
};

/** Zooms out as far as a cat can swing down on the spring that the sliders have set. */
function keepSagInView({ world, camera }: Stage, { pointer }: Scene, perFrame: PerFrame): void {
  const height = world.size?.y ?? 0;
  const hook = (pointer as number[] | undefined)?.[1] ?? height / 2;
  const { frequency } = tuning({ perFrame });
  const sag = world.gravity.y / (2 * Math.PI * frequency) ** 2;
  const bottom = Math.max(height, hook + 2 * sag + CAT_SIZE);
  camera.zoom = height / bottom;
  camera.y = bottom / 2;
}

function keysFor(scene: Scene) {
  const hasOwnKeys = scene.controls?.some(({ key }) => key);
  return hasOwnKeys
    ? ([
        ["← →", "Drive"],
        ["Space", "Hop"],
      ] as const)
    : POINTER_KEYS;
}

/** The demos' ball soon falls out of sight, and would leave a newcomer looking at nothing. */
function replayWhenEmpty(shown: () => World[], restart: () => void): void {
  const [world] = shown();
  const [farRight, farBelow] = [2 * (world.size?.x ?? 0), 2 * (world.size?.y ?? 0)];
  const hasGone = (each: World) =>
    each.bodies().every(({ type, x, y }) => type !== "dynamic" || x > farRight || y > farBelow);
  world.on("afterStep", () => shown().every(hasGone) && restart());
}

function sceneList(current: string): HTMLElement {
  const link = (name: string) =>
    element(
      "a",
      { href: `#/scene/${name}`, "aria-current": name === current && "page" },
      builtIn(name).title,
    );
  return element("nav", { class: "chips", "aria-label": "Scenes" }, ...SCENES.map(link));
}

/** The spring's sliders write to `perFrame`. */
function sliders(
  scene: Scene,
  first: World,
  perFrame: PerFrame | undefined,
  change: (key: string, apply: Change) => void,
): HTMLElement[] {
  const movers = (world: World) => world.bodies().filter(({ type }) => type === "dynamic");
  const made = [
    slider({ label: "Gravity", min: 0, max: 3000, step: 10, unit: "px/s²" }, first.gravity.y, (gravity) =>
      change("gravity", (world) => world.set({ gravity: [0, gravity] })),
    ),
  ];

  const solid = scene.emitters?.[0].body ?? movers(first).at(-1)?.def();
  if (solid?.shape || solid?.shapes) {
    const setBounce = (bounce: number) =>
      change("bounce", (world) => {
        for (const body of movers(world)) body.set({ bounce });
        const emitters = scene.emitters?.map((emitter) => ({
          ...emitter,
          body: { ...emitter.body, bounce },
        }));
        if (emitters) world.set({ emitters });
      });
    made.push(slider({ label: "Bounce", min: 0, max: 1, step: 0.01 }, solid.bounce ?? 0, setBounce));
  }

  if (perFrame) {
    const note = element("p", { class: "note" });
    const describe = () => {
      const { frequency, dampingRatio } = tuning({ perFrame });
      note.textContent = `That is ${frequency.toFixed(2)} Hz, with a damping ratio of ${dampingRatio.toFixed(2)}.`;
    };
    const set = (key: keyof typeof perFrame) => (value: number) => {
      perFrame[key] = value;
      describe();
      change("spring", (world) => {
        for (const spring of world.springs()) spring.set({ perFrame });
      });
    };
    describe();
    made.push(
      slider({ label: "Spring", min: 0.001, max: 0.2, step: 0.001 }, perFrame.spring, set("spring")),
      slider({ label: "Friction", min: 0.5, max: 1, step: 0.005 }, perFrame.friction, set("friction")),
      note,
    );
  }
  return made;
}
