// 500 real elements that tumble in Chromium: the frames that are shown, and what each costs the main thread.
import { launch, root, serve } from "../../web/test/support/browser.ts";
import { heading, mean, median, p99, row, runs, steps } from "./common.mjs";

const COUNT = 500;
const ELEMENTS = { Boxes: "0", "Rounded boxes": "6px", Circles: "50%" };

const pageOf = (radius) => `<!doctype html><style>
  div { width: 1200px; height: 700px; font: 12px/26px sans-serif }
  b { float: left; width: 26px; margin: 3px; border-radius: ${radius}; background: gold; text-align: center }
  </style><div>${Array.from({ length: COUNT }, (_, index) => `<b>${index}</b>`).join("")}</div>`;

/** Runs in the page. Gravity goes round, so that the heap never sleeps. */
async function start() {
  const { attach } = await import("/dist/dom.js");
  const { world } = await attach(document.querySelector("div"));
  world.on("beforeStep", ({ time }) => {
    world.gravity = [720 * Math.sin(time), 720 * Math.cos(time)];
  });
}

/** Runs in the page, and gives the milliseconds between frames. */
async function watchFrames(count) {
  const times = [];
  while (times.length <= count) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
}

const pages = Object.fromEntries(
  Object.values(ELEMENTS).map((radius, index) => [`/${index}.html`, pageOf(radius)]),
);
const [browser, server] = await Promise.all([launch(), serve(root, pages)]);
try {
  heading(
    `${COUNT} elements in Chromium, without a GPU`,
    "Elements",
    "Frames a second",
    "Median frame, ms",
    "p99 frame, ms",
    "Script, ms",
    "Styles, ms",
    "Whole main thread, ms",
    "Layouts",
  );
  for (const [index, name] of Object.keys(ELEMENTS).entries()) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(`${server.url}${index}.html`);
    await page.evaluate(start);
    await page.evaluate(watchFrames, Math.min(steps, 60));
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const read = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
    };
    const before = await read();
    const gaps = await page.evaluate(watchFrames, steps * runs);
    const after = await read();
    const perFrame = (metric) => (1000 * (after[metric] - before[metric])) / gaps.length;
    const figures = [
      1000 / mean(gaps),
      median(gaps),
      p99(gaps),
      ...["ScriptDuration", "RecalcStyleDuration", "TaskDuration"].map(perFrame),
    ];
    row(name, ...figures.map((figure) => figure.toFixed(1)), after.LayoutCount - before.LayoutCount);
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
