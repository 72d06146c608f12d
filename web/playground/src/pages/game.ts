/** The cabinet round a game: its score, pause and restart, and its source. */

import { World } from "hazumi";
import type { Scoreboard } from "../games/game.ts";
import { GAMES } from "../games/index.ts";
import { button, keyHelp, pauseButton } from "../ui/controls.ts";
import { box, element, setText } from "../ui/dom.ts";
import { endingCard } from "../ui/ending.ts";
import { gameSource } from "../ui/game-source.ts";
import { fitFrame, focusQuietly, type Page, returnKeys, stageUntil } from "../ui/page.ts";
import { recall, remember } from "../ui/storage.ts";

export const show: Page = (main, [name = "pinball"], signal) => {
  const game = GAMES.get(name);
  if (!game) throw new Error(`There is no game called "${name}".`);
  const canvas = element("canvas", { role: "application", "aria-label": `${game.title}. ${game.rules}` });
  const [score, best, counter] = ["Score", "Best", game.counter].map(figure);
  const status = element("p", { class: "status", role: "status" });
  const ending = endingCard(() => start());
  const frame = box(game.isFluid ? "frame fluid" : "frame", canvas, ending.element);

  let round = new AbortController();
  let world: World;
  let points = 0;
  let record = 0;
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
      const isBest = points > showRecord();
      keepRecord();
      world.paused = true;
      pause.element.disabled = true;
      ending.show(reason, `${points.toLocaleString("en")} points${isBest ? ", a new best" : ""}`);
    },
  };
  // Read each time, since another tab may have done better.
  const showRecord = () => {
    record = Math.max(record, Number(recall(`best.${name}`)) || 0);
    best.value.textContent = record.toLocaleString("en");
    return record;
  };
  const keepRecord = () => {
    if (points <= showRecord()) return;
    record = points;
    remember(`best.${name}`, String(points));
    showRecord();
  };
  const start = () => {
    keepRecord();
    round.abort();
    round = new AbortController();
    world = new World(game.scene);
    fitFrame(frame, world);
    frame.classList.toggle("wide", game.isFluid || (!!world.size && world.size.x > world.size.y));
    const stage = stageUntil(round.signal, canvas, world, { touch: "capture" }).start();
    stage.on("keyDown", ({ key, source }) => /^(Arrow|Space)/.test(key) && source.preventDefault());
    ending.element.hidden = true;
    pause.element.disabled = false;
    board.score(-points);
    game.play(world, stage, board);
    pause.set(false);
  };

  const onKey = ({ code, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
    if (code === "KeyR") start();
    if (code === "KeyP" && ending.element.hidden) pause.set(!world.paused);
  };
  const buttons = box("row", pause.element, button("Restart", "restart", start));
  returnKeys(canvas, buttons);
  addEventListener("keydown", onKey, { signal });
  addEventListener("storage", showRecord, { signal });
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
      buttons,
    ),
    box("view", frame),
    box("panel", element("p", {}, game.rules), keyHelp([...game.keys, ["P", "Pause"], ["R", "Restart"]])),
    gameSource(name),
  );
  start();
};

function figure(label: string) {
  const value = element("dd", { "aria-label": label });
  return { value, element: box("", element("dt", {}, label), value) };
}
