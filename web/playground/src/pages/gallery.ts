/** The front page: every game and every scene, each pictured by the engine itself. */

import { type Scene, type Stage, World } from "hazumi";
import { GAMES } from "../games/index.ts";
import { builtIn, DEMOS, SHOWPIECES } from "../scenes.ts";
import { icon } from "../ui/controls.ts";
import { box, element } from "../ui/dom.ts";
import { type Page, stageUntil } from "../ui/page.ts";

const HERO: Scene = {
  size: [520, 300],
  background: "none",
  draggable: true,
  leaveView: "respawn",
  bodies: [
    {
      type: "fixed",
      position: [260, 20],
      shape: { type: "arc", radius: 270, start: "18deg", end: "162deg" },
      stroke: "#7d86b8",
      lineWidth: 4,
    },
    {
      position: [70, 60],
      shape: { type: "circle", radius: 38 },
      image: "cat",
      imageSize: [84, 84],
      fixedRotation: true,
    },
  ],
  grids: [
    {
      body: {
        position: [210, 20],
        shape: { type: "circle", radius: 17 },
        bounce: 0.72,
        rollingResistance: 0.03,
      },
      columns: 6,
      rows: 3,
      spacing: [46, 44],
      spread: [10, 8],
      fills: ["#e8482b", "#f4b53f", "#2fa98c", "#4f6bed", "#f08bb0"],
    },
  ],
};
/** How many steps into a scene its picture is taken. */
const POSED_AT: Record<string, number> = {
  cradle: 5,
  spring: 14,
  marbles: 330,
  plinko: 300,
  ramps: 60,
  pile: 70,
  drum: 200,
  ledge: 90,
  follow: 9,
};

const WAYS = [
  ["#/manual/first-game", "A first game", "Build breakout in five short pieces."],
  ["#/manual/recipes", "Recipes", "Pool, golf, a shooter and more, each on one screen."],
  ["#/tumble", "A page that tumbles", "Real buttons and links fall. Drop in a picture of your own."],
  ["#/tuner", "Spring tuner", "Find the feel of a motion, and take its code."],
];

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const show: Page = (main, _path, signal) => {
  const pictures = new Map<Element, () => void>();
  const card = (href: string, title: string, text: string, make: (canvas: HTMLCanvasElement) => Stage) => {
    const canvas = element("canvas", { "aria-hidden": "true" });
    const words = box("words", element("h3", {}, title), element("p", {}, text));
    const link = element("a", { class: "card", href }, box("picture", canvas), words);
    pictures.set(link, () => picture(link, make(canvas)));
    return link;
  };
  const still = (canvas: HTMLCanvasElement, scene: Scene) =>
    stageUntil(signal, canvas, new World(scene), { keys: false, touch: "scroll" });

  const gameCards = [...GAMES].map(([name, game]) =>
    card(`#/game/${name}`, game.title, game.summary, (canvas) => {
      const stage = still(canvas, game.scene);
      game.play(stage.world, stage, { score() {}, count() {}, say() {}, end() {} });
      stage.world.step(40);
      return stage;
    }),
  );
  const sceneCard = (name: string) => {
    const scene = builtIn(name);
    return card(`#/scene/${name}`, scene.title, scene.description, (canvas) => {
      const stage = still(canvas, scene);
      if (name === "follow") stage.world.setPointer([260, 170]);
      stage.world.step(POSED_AT[name] ?? 36);
      return stage;
    });
  };

  const canvas = element("canvas", {
    role: "img",
    "aria-label": "A cat and some balls in a bowl. Throw them.",
  });
  main.append(
    hero(canvas),
    section("games", "Games", "Each is built on the public API alone. Play it, then read it.", gameCards),
    section("ways", "Learn and try", "Everything here can be changed and run again.", WAYS.map(signpost)),
    section(
      "demos",
      "The classic demos",
      "Angled bounces and springs from canvas tutorials, exact, with the per-frame recipe to compare.",
      DEMOS.map(sceneCard),
    ),
    section("showpieces", "Shapes, joints and crowds", "Plain scene files. Open any in the editor.", [
      ...SHOWPIECES.map(sceneCard),
      invitation(),
    ]),
  );

  const bowl = stageUntil(signal, canvas, new World(HERO), { keys: false }).start();
  if (prefersStillness()) bowl.world.step(900);

  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        if (!signal.aborted) pictures.get(target)?.();
      }
    },
    { rootMargin: "600px" },
  );
  for (const link of pictures.keys()) observer.observe(link);
  signal.addEventListener("abort", () => observer.disconnect());
};

/** Holds the picture still, and runs it while its card is pointed at or focused. */
function picture(link: HTMLElement, stage: Stage): void {
  const { world } = stage;
  const pose = world.snapshot();
  const isGame = link.closest(".games") !== null;
  (link.firstElementChild as HTMLElement).style.background = world.settings().background ?? "#eeeeee";
  world.paused = true;
  stage.start();
  if (isGame) return;
  const run = (isRunning: boolean) => () => {
    if (!stage.running) return;
    world.paused = !isRunning || prefersStillness();
    if (!isRunning) world.restore(pose);
  };
  link.onpointerenter = link.onfocus = run(true);
  link.onpointerleave = link.onblur = run(false);
}

function hero(canvas: HTMLCanvasElement): HTMLElement {
  const words = box(
    "words",
    element("h1", {}, "Things that bounce, ", element("em", {}, "exactly")),
    element(
      "p",
      {},
      "Hazumi is a 2D physics engine for canvas games and motion. Bounces and springs are exact, nothing slips through a wall, and every machine gets the same result.",
    ),
    box(
      "row",
      element("a", { class: "button primary", href: "#/game/pinball" }, "Play pinball"),
      element("a", { class: "button", href: "#/editor" }, "Draw a level"),
      element("a", { class: "button", href: "#/manual/first-game" }, "Tutorial"),
    ),
  );
  return element("section", { class: "hero" }, words, canvas);
}

function signpost([href, title, text]: string[]): HTMLElement {
  return element(
    "a",
    { class: "card", href },
    box("words", element("h3", {}, title), element("p", {}, text)),
  );
}

function invitation(): HTMLElement {
  const card = signpost(["#/editor/new", "Your own", "Start a scene in the editor."]);
  card.prepend(box("blank", icon("edit")));
  return card;
}

function section(name: string, title: string, text: string, cards: HTMLElement[]): HTMLElement {
  const heading = element("header", {}, element("h2", {}, title), element("p", {}, text));
  return element("section", { class: name }, heading, box("cards", ...cards));
}
