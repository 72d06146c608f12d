// A frame of 5,000 moving balls, drawn by the stage and by matter.js's renderer.
import { fileURLToPath } from "node:url";
import { launch } from "../../web/test/support/browser.ts";
import { heading, median, row, runs, steps } from "./common.mjs";

/** Runs in the page. */
function drawFrames(frames) {
  const [width, height, radius] = [1200, 800, 4];
  const fills = ["#ef4444", "#f59e0b", "#22c55e", "#3b82f6", "#a855f7"];
  const balls = Array.from({ length: 5000 }, (_, index) => ({
    position: [6 + 12 * (index % 100), 8 + 15 * Math.floor(index / 100)],
    velocity: [40 * Math.cos(index), 40 * Math.sin(index)],
    shape: { type: "circle", radius },
    fill: fills[index % fills.length],
    bounce: 1,
  }));
  const [ours, theirs] = [0, 0].map(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.style = `width: ${width}px; height: ${height}px`;
    return document.body.appendChild(canvas);
  });

  const world = new Hazumi.World({ size: [width, height], gravity: [0, 0], walls: true, bodies: balls });
  const stage = new Hazumi.Stage(ours, world, { pixelRatio: 1 });

  const engine = Matter.Engine.create({ gravity: { scale: 0 } });
  const toMatter = ({ position, fill }) =>
    Matter.Bodies.circle(...position, radius, { render: { fillStyle: fill } });
  const bodies = balls.map(toMatter);
  Matter.Composite.add(engine.world, bodies);
  const render = Matter.Render.create({
    canvas: theirs,
    engine,
    options: { width, height, wireframes: false },
  });

  // Reading a pixel back makes the browser really draw what was asked for.
  const time = (canvas, draw) => {
    const start = performance.now();
    draw();
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
    return performance.now() - start;
  };
  const times = Array.from({ length: frames }, () => {
    world.step();
    const moved = world.bodies().filter((body) => body.type === "dynamic");
    for (const [index, body] of bodies.entries()) Matter.Body.setPosition(body, moved[index].position);
    return [time(ours, () => stage.draw()), time(theirs, () => Matter.Render.world(render))];
  });
  const isBall = (pixels, at) => pixels[at + 3] > 127 && Math.abs(pixels[at] - pixels[at + 2]) > 30;
  const covered = [ours, theirs].map((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    return data.filter((_, at) => at % 4 === 0 && isBall(data, at)).length / (width * height);
  });
  return { times, covered };
}

const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 1700 } });
  for (const script of ["../../dist/hazumi.global.js", "../node_modules/matter-js/build/matter.min.js"]) {
    await page.addScriptTag({ path: fileURLToPath(new URL(script, import.meta.url)) });
  }
  const { times, covered } = await page.evaluate(drawFrames, Math.min(steps, 120) * runs);
  const medians = [0, 1].map((index) => median(times.map((pair) => pair[index])));
  heading(
    "Drawing 5,000 balls in Chromium",
    "Renderer",
    "ms a frame",
    "Hazumi is faster by",
    "Canvas covered",
  );
  for (const [index, name] of ["Hazumi", "matter.js"].entries()) {
    const ratio = index > 0 ? `${(medians[index] / medians[0]).toFixed(2)}×` : "";
    row(name, medians[index].toFixed(2), ratio, `${(100 * covered[index]).toFixed(0)}%`);
  }
} finally {
  await browser.close();
}
