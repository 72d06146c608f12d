import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, builtIn } from "./support/checks.ts";
import { until, usePages } from "./support/page.ts";

const open = usePages();

test("every display rate gives the same state at each step, and a long gap costs few steps", async () => {
  const page = await open();
  const runs = await page.evaluate((scene) => {
    return [30, 60, 144, 240].map((hertz) => {
      show(scene);
      const hashes: string[] = [];
      world.on("afterStep", () => hashes.push(world.stateHash()));
      display.run(2 * hertz, hertz);
      const steps = world.steps;
      display.run(1, 1 / 120);
      stage.destroy();
      return { hashes: hashes.slice(0, 119), steps, gap: world.steps - steps };
    });
  }, builtIn("ramps"));
  for (const { hashes, steps, gap } of runs) {
    assert.deepEqual(hashes, runs[0].hashes);
    assert.ok(steps >= 119 && steps <= 120 && gap > 0 && gap <= 16, `${steps} steps, then ${gap}`);
  }
});

test("the time that a tab was hidden doesn't count", async () => {
  const page = await open();
  const steps = await page.evaluate((scene) => {
    show(scene);
    document.dispatchEvent(new Event("visibilitychange"));
    display.run(1, 1 / 120);
    return world.steps;
  }, builtIn("slope"));
  assert.equal(steps, 0);
});

test("no frame is asked for while everything sleeps or is paused, and any change starts the loop again", async () => {
  const page = await open();
  const results = await page.evaluate(
    (body) => {
      show({ size: [400, 400], walls: true, bodies: [body] });
      const ball = world.body("ball");
      const changes = [
        () => ball.applyImpulse([0, -100 * ball.mass]),
        () => ball.set({ fill: "red" }),
        () => world.set({ gravity: [0, 500] }),
        () => stage.camera.panBy(1, 0),
        () => world.restore(world.snapshot()),
        () => Object.assign(world, { paused: true }).add({}),
      ];
      return changes.map((change) => {
        display.run(300);
        const before = display.waiting.size;
        change();
        const woken = display.waiting.size;
        display.run(300);
        return [before, woken, display.waiting.size];
      });
    },
    ball(200, 350, 10, { name: "ball", trail: 0.5 }),
  );
  assert.deepEqual(results, Array(6).fill([0, 1, 0]));
});

test("a step handler keeps a resting world stepping, and one that throws doesn't stop the show", async () => {
  const page = await open();
  const [message, steps] = await page.evaluate(() => {
    show({});
    world.on("afterStep", ({ step }) => {
      if (step === 5) throw new Error("mine");
    });
    let message = "";
    try {
      display.run(30);
    } catch (error) {
      message = String(error);
    }
    display.run(30);
    return [message, world.steps] as const;
  });
  assert.equal(message, "Error: mine");
  assert.ok(steps >= 34);
});

test("a stage lives through a restore, a load, a change of world, and the world's disposal", async () => {
  const page = await open();
  const scene = (fill: string) => ({
    size: [400, 400],
    gravity: [0, 0],
    bodies: [ball(50, 50, 9, { fill })],
  });
  const results = await page.evaluate(
    ([red, blue]) => {
      show(red);
      const bytes = world.snapshot();
      const changes = [
        () => world.load(blue),
        () => world.restore(bytes),
        () => Object.assign(stage, { world: new Hazumi.World(blue) }),
        () => Object.assign(stage, { world: Hazumi.World.restore(bytes) }),
      ];
      const colours = changes.map((change) => {
        change();
        display.run(1);
        return colourAt(50, 50);
      });
      stage.world.dispose();
      return [...colours, stage.running, display.waiting.size];
    },
    [scene("red"), scene("blue")],
  );
  assert.deepEqual(results, ["#0000ff", "#ff0000", "#0000ff", "#ff0000", false, 0]);
});

test("1,000 worlds and stages leave no listener, frame request or memory behind", async () => {
  const page = await open('<canvas width="60" height="40"></canvas>', { deviceScaleFactor: 2 });
  const result = await page.evaluate(async (scene) => {
    let listeners = 0;
    const { addEventListener, removeEventListener } = EventTarget.prototype;
    EventTarget.prototype.addEventListener = function (...given) {
      listeners++;
      addEventListener.apply(this, given);
    };
    EventTarget.prototype.removeEventListener = function (...given) {
      listeners--;
      removeEventListener.apply(this, given);
    };
    let memory: WebAssembly.Memory | undefined;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
        super(module, imports);
        memory = this.exports.memory as WebAssembly.Memory;
      }
    };

    const sizes: number[] = [];
    const made: WeakRef<object>[] = [];
    for (let round = 0; round < 10; round++) {
      for (let each = 0; each < 100; each++) {
        show(scene, { keys: each % 2 ? "window" : "canvas" });
        display.run(2);
        stage.destroy();
        made.push(new WeakRef(stage), new WeakRef(world));
      }
      for (let pass = 0; pass < 3; pass++) {
        await new Promise((resolve) => setTimeout(resolve, 10));
        gc?.();
      }
      sizes.push(memory?.buffer.byteLength ?? Number.NaN);
    }
    const alive = made.filter((each) => each.deref()).length;
    return { listeners, requests: display.waiting.size, alive, sizes, html: canvas.outerHTML };
  }, builtIn("ramps"));
  assert.deepEqual([result.listeners, result.requests], [0, 0]);
  assert.ok(result.alive <= 4, `${result.alive} are alive`);
  assert.ok(result.sizes[9] <= result.sizes[2] * 1.1, `memory kept growing: ${result.sizes}`);
  assert.equal(result.html, '<canvas width="60" height="40"></canvas>');
});

test("a stage runs in a worker, on an offscreen canvas, by the real clock", async () => {
  const page = await open();
  await page.evaluate((scene) => {
    const source = `
      importScripts("${location.origin}/dist/hazumi.global.js");
      onmessage = ({ data: canvas }) => {
        const world = new Hazumi.World(${JSON.stringify(scene)});
        new Hazumi.Stage(canvas, world).start().on("overlay", ({ context }) => {
          const { x, y } = world.body("ball").pose();
          if (y > 130) postMessage([...context.getImageData(x, y, 1, 1).data]);
        });
      };`;
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    const offscreen = Object.assign(canvas, { width: 400, height: 400 }).transferControlToOffscreen();
    worker.onmessage = ({ data }) => seen.push(data);
    worker.postMessage(offscreen, [offscreen]);
  }, builtIn("slope"));
  await until(page, () => seen.length > 0);
  assert.deepEqual(await page.evaluate(() => seen[0]), [255, 0, 0, 255]);
});

test("bad arguments to a stage are named", async () => {
  const page = await open();
  const fields = await page.evaluate(() => {
    show({});
    const calls = [
      () => new Hazumi.Stage(null as never, world),
      () => new Hazumi.Stage(canvas, {} as never),
      () => stage.set({ fit: "fill" as never }),
      () => stage.set({ debgu: true } as never),
      () => Object.assign(stage.camera, { zoom: 0 }),
      () => stage.on("click" as never, () => {}),
    ];
    return calls.map((call) => {
      try {
        return call() && "accepted";
      } catch (error) {
        return error instanceof Hazumi.HazumiError && error.field;
      }
    });
  });
  assert.deepEqual(fields, ["canvas", "world", "fit", "debgu", "zoom", "type"]);
});
