import assert from "node:assert/strict";
import { test } from "node:test";
import type { BodyDef, Scene, Shape } from "hazumi";
import { ball, block, builtIn } from "./support/checks.ts";
import { until, usePages } from "./support/page.ts";

const open = usePages();
const [RED, GREEN, BLUE, BACKGROUND, CLEAR] = ["#ff0000", "#00ff00", "#0000ff", "#eeeeee", "#00000000"];
const still = (...bodies: BodyDef[]): Scene => ({ size: [400, 400], gravity: [0, 0], bodies });

test("each shape covers what it should, and nothing more", async () => {
  const dart = [
    [0, 0],
    [60, 24],
    [0, 48],
    [10, 24],
  ];
  const corner = [
    [0, 0],
    [50, 0],
    [50, 50],
  ];
  const cases: [shape: Shape, inside: number[], outside: number[]][] = [
    [{ type: "circle", radius: 20, position: [40, 0] }, [55, 0], [0, 0]],
    [{ type: "box", size: [80, 20], angle: "90deg" }, [8, 38], [38, 8]],
    [{ type: "box", size: [80, 80], rounding: 20 }, [38, 0], [38, 38]],
    [{ type: "capsule", from: [0, 0], to: [50, 50], radius: 10 }, [55, 55], [50, 30]],
    [{ type: "polygon", points: dart }, [30, 24], [5, 24]],
    [{ type: "polygon", points: dart.toReversed(), rounding: 5 }, [62, 24], [2, 24]],
    [{ type: "line", from: [0, 0], to: [50, 0] }, [25, 0], [60, 0]],
    [{ type: "plane" }, [-150, 0], [0, 10]],
    [{ type: "chain", points: corner }, [50, 25], [25, 25]],
    [{ type: "chain", points: corner, closed: true }, [25, 25], [35, 15]],
    [{ type: "arc", radius: 50, start: 0, end: "90deg" }, [35, 35], [35, -35]],
    [{ type: "arc", radius: 50, start: "90deg", end: 0 }, [35, -35], [35, 35]],
    [{ type: "arc", radius: 50 }, [-50, 0], [0, 0]],
    [{ type: "path", data: "M0 0Q50 100 100 0" }, [50, 50], [50, 20]],
    [{ type: "path", data: "M 10. 50. L 90. 50." }, [50, 50], [50, 20]],
    [{ type: "path", data: "M,10,50,L,90,50" }, [50, 50], [50, 20]],
    [{ type: "path", data: "M0 0A50 50 0 0 0 100 0" }, [50, 50], [50, -50]],
    [{ type: "path", data: "M-100 0A900000 900000 0 0 1 100 0" }, [50, 0], [50, 5]],
    [{ type: "arc", radius: 50, start: "540deg", end: 0 }, [0, 50], [0, 0]],
    [{ type: "arc", radius: 50, start: 2 * Math.PI - 1e-12, end: 0 }, [-50, 0], [0, 0]],
  ];
  const page = await open();
  const colours = await page.evaluate((cases) => {
    show({ size: [400, 400] });
    return cases.map(([shape, ...points]) => {
      const body = world.add({
        type: "fixed",
        position: [200, 190],
        angle: 0.4,
        shape,
        fill: "red",
        lineWidth: 5,
      });
      display.run(1);
      const found = points.map((point) => colourAt(body.toWorld(point).x, body.toWorld(point).y));
      body.remove();
      return [shape.type, ...found];
    });
  }, cases);
  assert.deepEqual(
    colours,
    cases.map(([shape]) => [shape.type, RED, BACKGROUND]),
  );
});

test("springs, rods, outlines, alpha and draw order are drawn, and looks change while running", async () => {
  const scene = still(
    block(100, 100, 40, 40, { name: "top", fill: RED, stroke: GREEN, lineWidth: 4, z: 1 }),
    block(110, 100, 40, 40, { fill: BLUE }),
    { name: "bob", position: [300, 300] },
  );
  scene.springs = [{ a: "bob", b: [300, 200], length: 100, stroke: RED, lineWidth: 4 }];
  scene.joints = [{ type: "rod", a: "bob", b: [200, 300], stroke: BLUE, lineWidth: 4 }];
  const page = await open();
  const colours = await page.evaluate((scene) => {
    show(scene, { background: "black" });
    const found = [colourAt(100, 100), colourAt(80, 100), colourAt(300, 250), colourAt(250, 300)];
    display.run(200);
    world.body("top").set({ z: -1, fill: "white", alpha: 0.4 });
    world.springs()[0].set({ stroke: "none" });
    display.run(1);
    return [...found, colourAt(100, 100), colourAt(86, 100), colourAt(300, 250)];
  }, scene);
  assert.deepEqual(colours, [RED, GREEN, RED, BLUE, BLUE, "#666666", "#000000"]);
});

test("a body is drawn between its last two steps", async () => {
  const page = await open();
  const colours = await page.evaluate(
    (scene) => {
      show({ ...scene, stepRate: 10 });
      display.run(9);
      return [world.steps, colourAt(50, 50), colourAt(100, 50), colourAt(150, 50)];
    },
    still(ball(50, 50, 10, { velocity: [1000, 0], fill: RED })),
  );
  assert.deepEqual(colours, [1, BACKGROUND, RED, BACKGROUND]);
});

test("the canvas keeps its size on the page, and an edge stays sharp, at any pixel ratio", async () => {
  for (const deviceScaleFactor of [1, 1.25, 3]) {
    const page = await open(undefined, { deviceScaleFactor });
    const result = await page.evaluate(
      (scene) => {
        show(scene);
        const { width, height } = canvas.getBoundingClientRect();
        return [width, height, canvas.width, colourAt(119.9, 100), colourAt(120.1, 100)];
      },
      still(block(100, 100, 40, 40, { fill: RED })),
    );
    assert.deepEqual(result, [400, 400, 400 * deviceScaleFactor, RED, BACKGROUND]);
  }
});

test("the scene is letterboxed, and follows a resize", async () => {
  const page = await open('<canvas style="width: 100%; height: 200px"></canvas>');
  const result = await page.evaluate(
    (scene) => {
      show(scene);
      return [stage.toClient([0, 0]), colourAt(10, 200), colourAt(-10, 200)];
    },
    still(block(0, 200, 100, 100, { fill: RED })),
  );
  assert.deepEqual(result, [{ x: 350, y: 0 }, RED, CLEAR]);
  await page.setViewportSize({ width: 100, height: 700 });
  await until(page, () => {
    display.run(1);
    return canvas.width === 100;
  });
  assert.deepEqual(await page.evaluate(() => [stage.toClient([0, 0]), colourAt(10, 200)]), [
    { x: 0, y: 50 },
    RED,
  ]);
  assert.deepEqual(await page.evaluate(() => stage.set({ fit: "cover" }).toClient([0, 0])), { x: -50, y: 0 });
});

test("a canvas that the page shrinks keeps its shape", async () => {
  const options = { deviceScaleFactor: 2, viewport: { width: 300, height: 700 } };
  const page = await open('<canvas style="max-width: 100%"></canvas>', options);
  const size = await page.evaluate(() => {
    show({ size: [600, 300] });
    return [canvas.clientWidth, canvas.clientHeight, canvas.width];
  });
  assert.deepEqual(size, [300, 150, 600]);
});

test("a scene without a size takes its canvas's, walls included", async () => {
  const page = await open('<canvas width="640" height="200"></canvas>', { deviceScaleFactor: 2 });
  const result = await page.evaluate(
    (body) => {
      show({ walls: true, bodies: [body] });
      display.run(120);
      return [world.size, Math.round(world.body("ball").y), colourAt(600, 190)];
    },
    ball(600, 50, 10, { name: "ball", fill: RED }),
  );
  assert.deepEqual(result, [{ x: 640, y: 200 }, 190, RED]);
});

test("the camera follows and zooms, and the overlay stays put", async () => {
  const page = await open();
  const result = await page.evaluate(
    (scene) => {
      show(scene);
      stage.camera.follow(world.body("ball"));
      stage.camera.zoom = 2;
      stage.on("overlay", ({ context }) => context.fillRect(0, 0, 10, 10));
      display.run(60);
      const { x, y } = world.body("ball").pose();
      return [stage.toClient([x, y]), colourAt(x + 9, y), colourAt(x + 11, y), colourAt(x - 98, y - 98)];
    },
    still(ball(1e7, 0, 10, { name: "ball", velocity: [500, 0], fill: RED })),
  );
  assert.deepEqual(result, [{ x: 200, y: 200 }, RED, BACKGROUND, "#000000"]);
});

test("a camera that lags still shows nothing beyond its bounds", async () => {
  const page = await open();
  const left = await page.evaluate(
    (scene) => {
      show(scene);
      stage.camera.follow(world.body("ball"), { lag: 5, bounds: { min: [500, 0], max: [5000, 400] } });
      display.run(2);
      return stage.camera.view.min.x;
    },
    still(ball(2000, 200, 10, { name: "ball" })),
  );
  assert.ok(left >= 500 && left < 520, `${left}`);
});

test("handlers draw under and over the scene, and another world can be laid on it", async () => {
  const page = await open();
  const colours = await page.evaluate(
    (scene) => {
      show(scene);
      const ghost = new Hazumi.World({ bodies: [{ ...scene.bodies?.[0], position: [300, 300] }] });
      stage.on("under", ({ context }) => {
        context.fillStyle = "blue";
        context.fillRect(0, 0, 200, 200);
        context.globalAlpha = 0;
      });
      stage.on("over", ({ context }) => {
        context.fillRect(105, 95, 10, 10);
        stage.drawWorld(ghost);
      });
      display.run(1);
      return [colourAt(10, 10), colourAt(95, 100), colourAt(110, 100), colourAt(300, 300)];
    },
    still(ball(100, 100, 20, { fill: RED })),
  );
  assert.deepEqual(colours, [BLUE, RED, "#000000", RED]);
});

test("a trail shows the recent path, and no line for a teleport", async () => {
  const page = await open();
  const marked = await page.evaluate(
    (scene) => {
      show(scene);
      display.run(60);
      world.body("ball").y = 300;
      display.run(10);
      const points = [
        [50, 100],
        [180, 100],
        [200, 200],
        [215, 300],
      ];
      return points.map(([x, y]) => colourAt(x, y) !== "#eeeeee");
    },
    still(ball(0, 100, 4, { name: "ball", velocity: [200, 0], trail: 0.5, lineWidth: 4 })),
  );
  assert.deepEqual(marked, [false, true, false, true]);
});

test("restoring a snapshot brings back the trail of that moment, whatever happened since", async () => {
  const page = await open();
  const marked = await page.evaluate(
    (scene) => {
      show(scene);
      world.step(60);
      const snapshot = world.snapshot();
      return [100, -100].map((vy) => {
        world.body("ball").vy = vy;
        world.step(100);
        world.restore(snapshot);
        stage.draw();
        return [50, 150, 250].map((x) => colourAt(x, 100) !== "#eeeeee").join();
      });
    },
    still(ball(0, 100, 4, { name: "ball", velocity: [200, 0], trail: 0.5, lineWidth: 4 })),
  );
  assert.deepEqual(marked, ["false,true,false", "false,true,false"]);
});

test("an image is fitted to its body and turns with it", async () => {
  const page = await open();
  const colours = await page.evaluate(
    (scene) => {
      const flag = new OffscreenCanvas(20, 10);
      const context = flag.getContext("2d") as OffscreenCanvasRenderingContext2D;
      context.fillRect(0, 0, 20, 10);
      context.fillStyle = "red";
      context.fillRect(10, 0, 10, 10);
      show(scene, { images: { flag } });
      return [
        colourAt(100, 65),
        colourAt(100, 135),
        colourAt(125, 135),
        colourAt(306, 300),
        colourAt(312, 300),
      ];
    },
    still(block(100, 100, 80, 40, { angle: "90deg", image: "flag" }), {
      position: [300, 300],
      image: "flag",
    }),
  );
  assert.deepEqual(colours, ["#000000", RED, BACKGROUND, RED, BACKGROUND]);
});

test("the cat is built in, and follows the pointer", async () => {
  const page = await open();
  await page.evaluate((scene) => show(scene), builtIn("follow"));
  await page.mouse.move(250, 150);
  await until(page, () => {
    display.run(300);
    return colourAt(250, 150) !== "#eeeeee";
  });
  assert.equal(await page.evaluate(() => colourAt(10, 10)), BACKGROUND);
});

test("an image that fails gives a placeholder and one message; one that is refused is not fetched", async () => {
  const page = await open();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(new URL(request.url()).pathname));
  const bodies = ["missing.png", "missing.png", "refused.png"].map((image, at) => ({
    position: [50 + 99 * at, 50],
    image,
  }));
  await page.evaluate(
    (scene) => {
      show(scene, { resolveImage: (url) => (url === "refused.png" ? undefined : url) });
      stage.on("error", ({ error }) => seen.push(error.message));
    },
    still(...bodies),
  );
  await until(page, () => seen.length > 0);
  const [messages, ...colours] = await page.evaluate(() => {
    display.run(10);
    return [seen, colourAt(65, 50), colourAt(263, 50)];
  });
  assert.equal(messages.length, 1);
  assert.match(String(messages), /"missing.png" could not be loaded/);
  assert.deepEqual(
    [colours, requests.filter((path) => path.endsWith(".png"))],
    [["#fdf2f8", "#fdf2f8"], ["/missing.png"]],
  );
});

test("the debug view shows contacts, velocities and sleep", async () => {
  const page = await open();
  const colours = await page.evaluate(
    (bodies) => {
      show({ size: [400, 400], walls: true, bodies }, { debug: true, pixelRatio: 4 });
      display.run(5);
      const { x } = world.body("flier").pose();
      const early = [colourAt(100, 399), colourAt(x + 8, 100), colourAt(100, 370)];
      display.run(120);
      return [...early, colourAt(100, 370) === early[2]];
    },
    [
      ball(100, 380, 20, { fill: RED }),
      { name: "flier", position: [0, 100], velocity: [100, 0], gravityScale: 0 },
    ],
  );
  assert.deepEqual(colours, ["#dc2626", "#16a34a", RED, false]);
});

test("what is off screen is not drawn", async () => {
  const page = await open();
  const arcs = await page.evaluate(
    (scene) => {
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      context.arc = (x) => void seen.push(x);
      show(scene);
      return seen;
    },
    still(ball(-30, 50, 10), ball(-5, 90, 10), ball(200, 50, 10), ball(200, 900, 10)),
  );
  assert.deepEqual(arcs, [-5, 200]);
});

test("a crowd of balls is drawn as one image, at least as truly as the canvas draws circles", async () => {
  const page = await open();
  for (const look of [{}, { stroke: "black" }, { alpha: 0.5 }]) {
    const { arcs, crowd, circles } = await page.evaluate(
      (body) => {
        const [SIDE, FINE] = [200, 8];
        const grid = { body, columns: 25, rows: 25, spacing: [9, 9], spread: [5, 5], fills: ["red", "#08f"] };
        const context = canvas.getContext("2d") as CanvasRenderingContext2D;
        const pixels = () => context.getImageData(0, 0, canvas.width, canvas.height).data;
        let arcs = 0;
        context.arc = () => void arcs++;
        show({ size: [SIDE, SIDE], gravity: [0, 0], grids: [grid] });
        Reflect.deleteProperty(context, "arc");
        const crowd = pixels();

        stage.on("over", ({ context }) => {
          context.fillStyle = "#eee";
          context.fillRect(0, 0, SIDE, SIDE);
          // Small groups, which are drawn a circle at a time.
          for (let from = 0; from < world.bodyCount; from += 100) {
            stage.drawWorld(world, { only: ({ index }) => index >= from && index < from + 100 });
          }
        });
        stage.draw();
        const circles = pixels();

        // The truth is the same picture drawn much larger, and averaged.
        stage.set({ pixelRatio: FINE }).draw();
        const truth = new Float64Array(crowd.length);
        pixels().forEach((value, at) => {
          const [column, row] = [(at >> 2) % (SIDE * FINE), (at >> 2) / (SIDE * FINE)];
          truth[4 * (Math.floor(row / FINE) * SIDE + Math.floor(column / FINE)) + (at % 4)] +=
            value / FINE ** 2;
        });
        stage.destroy();
        const error = (picture: Uint8ClampedArray) =>
          truth.reduce((sum, value, at) => sum + Math.abs(value - picture[at]), 0) / truth.length;
        return { arcs, crowd: error(crowd), circles: error(circles) };
      },
      ball(-5, -5, 4, { type: "fixed", ...look }),
    );
    assert.equal(arcs, 0);
    assert.ok(crowd <= circles, `the mean error is ${crowd}, against the canvas's ${circles}`);
  }
});
