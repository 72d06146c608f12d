/** The cabinet round a game: its score, pause and restart, and its source. */

import { World } from "hazumi";
import type { Scoreboard } from "../games/game.ts";
import { GAMES } from "../games/index.ts";
import { button, keyHelp, pauseButton } from "../ui/controls.ts";
import { box, element, setText } from "../ui/dom.ts";
import { fitFrame, focusQuietly, type Page, stageUntil } from "../ui/page.ts";
import { recall, remember } from "../ui/storage.ts";

const SOURCES = import.meta.glob<string>("../games/*.ts", { query: "?raw", import: "default" });

export const show: Page = (main, [name = "pinball"], signal) => {
  const game = GAMES.get(name);
  if (!game) throw new Error(`There is no game called "${name}".`);
  const canvas = element("canvas", { role: "application", "aria-label": `${game.title}. ${game.rules}` });
  const [score, best, counter] = ["Score", "Best", game.counter].map(figure);
  const status = element("p", { class: "status", role: "status" });
  const verdict = element("h2");
  const total = element("p");
  const again = button("Play again", "restart", () => start(), "primary");
  const ending = element("div", { class: "ending", role: "alert", hidden: true }, verdict, total, again);
  const frame = box("frame", canvas, ending);

  let round = new AbortController();
  let world: World;
  let points = 0;
  let record = Number(recall(`best.${name}`)) || 0;
  const pause = pauseButton((paused) => {
    world.paused = paused;
    frame.classList.toggle("paused", paused);
    if (!paused) focusQuietly(canvas);
  });

  const board: Scoreboard = {
    score(more) {
      points = Math.max(0, points + more);
      score.value.textContent = points.toLocaleString("en");
    },
    count: (value) => setText(counter.value, String(value)),
    say: (text) => setText(status, text),
    end(reason) {
      verdict.textContent = reason;
      total.textContent = `${points.toLocaleString("en")} points${points > record ? ", a new best" : ""}`;
      keepRecord();
      world.paused = true;
      pause.element.disabled = true;
      ending.hidden = false;
      // Not the button itself: a last press of Space would start a new game unseen.
      ending.focus({ preventScroll: true });
    },
  };
  const keepRecord = () => {
    if (points > record) remember(`best.${name}`, String(points));
    record = Math.max(record, points);
    best.value.textContent = record.toLocaleString("en");
  };
  const start = () => {
    keepRecord();
    round.abort();
    round = new AbortController();
    world = new World(game.scene);
    fitFrame(frame, world);
    const stage = stageUntil(round.signal, canvas, world, { touch: "capture" }).start();
    stage.on("keyDown", ({ key, source }) => /^(Arrow|Space)/.test(key) && source.preventDefault());
    ending.hidden = true;
    pause.element.disabled = false;
    board.score(-points);
    game.play(world, stage, board);
    pause.set(false);
  };

  ending.tabIndex = -1;
  frame.onkeydown = ({ code, repeat, ctrlKey, metaKey }) => {
    if (repeat || ctrlKey || metaKey) return;
    if (code === "KeyR") start();
    if (code === "KeyP" && ending.hidden) pause.set(!world.paused);
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  addEventListener("pagehide", keepRecord, { signal });
  signal.addEventListener("abort", () => {
    keepRecord();
    round.abort();
  });

  main.append(
    box("heading", element("h1", {}, game.title), element("p", {}, game.summary)),
    box(
      "scores",
      element("dl", { class: "figures" }, score.element, best.element, counter.element),
      status,
      box("row", pause.element, button("Restart", "restart", start)),
    ),
    box("view", frame),
    box("panel", element("p", {}, game.rules), keyHelp([...game.keys, ["P", "Pause"], ["R", "Restart"]])),
    source(name),
  );
  start();
};

function figure(label: string) {
  const value = element("dd", { "aria-label": label });
  return { value, element: box("", element("dt", {}, label), value) };
}

function source(name: string): HTMLElement {
  const code = element("pre", { class: "listing", tabindex: 0 });
  const details = element(
    "details",
    { class: "source" },
    element("summary", {}, `Read the source: ${name}.ts`),
    code,
  );
  details.ontoggle = async () => {
    const [text, { coloured }] = await Promise.all([
      SOURCES[`../games/${name}.ts`](),
      import("../ui/listing.ts"),
    ]);
    code.replaceChildren(coloured(text));
  };
  return details;
}
