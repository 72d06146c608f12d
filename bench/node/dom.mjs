// 500 real elements that tumble in Chromium: the frames that are shown, and what each costs the main thread.
import { launch, root, serve } from "../../web/test/support/browser.ts";
import { heading, mean, median, p99, row, runs, steps } from "./common.mjs";

const COUNT = 500;
const ELEMENTS = [
  { name: "Boxes, with no physics", radius: "0", start: sway },
  { name: "Boxes", radius: "0", start: tumble },
  { name: "Rounded boxes", radius: "6px", start: tumble },
  { name: "Circles", radius: "50%", start: tumble },
];

const pageOf = (radius) => `<!doctype html><style>
  div { width: 1200px; height: 700px; font: 12px/26px sans-serif }
  b { float: left; width: 26px; margin: 3px; border-radius: ${radius}; background: gold; text-align: center }
  </style><div>${Array.from({ length: COUNT }, (_, index) => `<b>${index}</b>`).join("")}</div>`;

/** Runs in the page. Gravity goes round, so that the heap never sleeps. */
async function tumble() {
  const { attach } = await import("/dist/dom.js");
  const { world } = await attach(document.querySelector("div"));
  world.on("beforeStep", ({ time }) => {
    world.gravity = [720 * Math.sin(time), 720 * Math.cos(time)];
  });
}

/** Runs in the page. A bare loop moves and turns the elements, which shows the most that the browser can do here. */
function sway() {
  const styles = Array.from(document.querySelectorAll("b"), ({ style }) => style);
  for (const style of styles) style.willChange = "translate, rotate";
  requestAnimationFrame(function frame(time) {
    styles.forEach((style, index) => {
      const phase = time / 900 + index;
      style.translate = `${(20 * Math.sin(phase)).toFixed(2)}px ${(100 + 20 * Math.cos(phase)).toFixed(2)}px`;
      style.rotate = `${Math.sin(phase).toFixed(5)}rad`;
    });
    requestAnimationFrame(frame);
  });
}

/** Runs in the page, and gives the milliseconds between frames. */
async function watchFrames(count) {
  const times = [];
  while (times.length <= count) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
}

const pages = Object.fromEntries(ELEMENTS.map(({ radius }, index) => [`/${index}.html`, pageOf(radius)]));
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
  for (const [index, { name, start }] of ELEMENTS.entries()) {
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
