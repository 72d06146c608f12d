/** React's development build, under StrictMode: on a server, and in Chromium. It runs docs/react.md too. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildSync, transformSync } from "esbuild";
import type { Body, Stage, World } from "hazumi";
import type { Attachment } from "hazumi/dom";
import * as hooks from "hazumi/react";
import type { Page } from "playwright-core";
import * as react from "react";
import { renderToString } from "react-dom/server";
import { allNear, useDom } from "./dom/support.ts";
import { root } from "./support/browser.ts";
import { near } from "./support/checks.ts";
import { until } from "./support/page.ts";

declare global {
  var kit: typeof react & typeof hooks & typeof import("react-dom/client");
  /** Renders into the page's root, under StrictMode, and waits for effects and for the browser. */
  function render(element: react.ReactNode): Promise<void>;
}

const KIT = `
  import * as react from "react";
  import * as client from "react-dom/client";
  import * as hooks from "hazumi/react";
  globalThis.kit = { ...react, ...client, ...hooks };
  globalThis.IS_REACT_ACT_ENVIRONMENT = true;
  console.error = (...values) => reportError(new Error(values.join(" ")));
  let root;
  globalThis.render = async (element) => {
    root ??= client.createRoot(byId("root"));
    await react.act(async () => root.render(react.createElement(react.StrictMode, null, element)));
    await react.act(() => import("hazumi").then(rendered));
  };`;
const kitScript = buildSync({
  stdin: { contents: KIT, resolveDir: root },
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles[0].text;

const openDom = useDom();

async function open(markup = ""): Promise<Page> {
  const page = await openDom(`<div id="root">${markup}</div>`);
  await page.addScriptTag({ content: kitScript, type: "module" });
  await until(page, () => "kit" in globalThis);
  return page;
}

const EXAMPLES = Array.from(
  readFileSync(`${root}docs/react.md`, "utf8").matchAll(/^```jsx\n(.*?)^```$/gms),
  ([, code]) =>
    transformSync(code, { loader: "jsx", jsxFactory: "kit.createElement", jsxFragment: "kit.Fragment" })
      .code.replace(/import (.*) from .*/g, "const $1 = kit;")
      .replace("export default", "return"),
);

test("the manual's examples render on a server with no engine, hydrate, and do what they say", async (t) => {
  const complaints = t.mock.method(console, "error");
  const compiles = t.mock.method(WebAssembly, "Module");
  const components = EXAMPLES.map((code) => new Function("kit", code)({ ...react, ...hooks }));
  const markup = renderToString(
    components.map((each, key) =>
      react.createElement("section", { key, id: `s${key}` }, react.createElement(each)),
    ),
  );
  assert.deepEqual([complaints.mock.callCount(), compiles.mock.callCount()], [0, 0]);
  assert.match(markup, /<canvas><\/canvas>.*<span>Rust<\/span>.*Slide/);

  const page = await open(markup);
  await page.setViewportSize({ width: 900, height: 1200 });
  await page.evaluate(async (examples) => {
    const h = kit.createElement;
    Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: false });
    const sections = examples.map((code, key) =>
      h("section", { key, id: `s${key}` }, h(new Function("kit", code)(kit))),
    );
    kit.hydrateRoot(byId("root"), h(kit.StrictMode, null, sections));
  }, EXAMPLES);
  const tops = () => Array.from(byId("s2").querySelectorAll("span"), ({ style }) => style.translate);
  await until(page, () => {
    display.run(3, 10);
    return byId("s2").querySelector("span")?.style.translate !== "" && display.waiting.size === 0;
  });
  const pixel = () => [
    ...(document.querySelector("canvas")?.getContext("2d")?.getImageData(200, 270, 1, 1).data ?? []),
  ];
  assert.deepEqual(await page.evaluate(pixel), [255, 0, 0, 255]);

  const hits = async () => Number.parseInt(await page.locator("output").innerText(), 10);
  const before = await hits();
  assert.ok(before > 0);
  for (const name of ["Add a ball", "Tidy up", "Slide"]) {
    await page.getByRole("button", { name }).dispatchEvent("click");
  }
  await page.evaluate(() => rendered().then(settle).then(rendered));
  assert.ok((await hits()) > before);
  assert.deepEqual(await page.evaluate(tops), ["", ""]);
  await until(page, () => {
    display.run(10);
    return byId("s3").querySelector("button")?.style.translate === "200px";
  });
});

test("a world, a body and a stage are made once, follow props, render nothing per frame, and end", async () => {
  const page = await open();
  const seen = await page.evaluate(async () => {
    const h = kit.createElement;
    const now: { world?: World; body?: Body; stage?: Stage; renders: number } = { renders: 0 };
    const heard: string[] = [];
    function Game({ gravity = 720, bounce = undefined as number | undefined, label = "first", pegs = 0 }) {
      const bodies = Array.from({ length: pegs }, () => ({ type: "fixed" as const }));
      const world = kit.useWorld({ size: [100, 1000], gravity: [0, gravity], bodies });
      const body = kit.useBody(world, { position: [50, 0], shape: { type: "circle", radius: 5 }, bounce });
      const [ref, stage] = kit.useStage(world, { background: label === "first" ? "red" : "blue" });
      kit.useEvent(world, "afterStep", () => heard.push(label));
      kit.useEvent(body, label === "gone" ? "wake" : "hit", () => heard.push("body"));
      Object.assign(now, { world, body, stage, renders: now.renders + 1 });
      return h("canvas", { ref, id: "view" });
    }
    await render(h(Game, { bounce: 0.5 }));
    const [{ world, body, stage, renders }, view] = [now, byId("view") as HTMLCanvasElement];
    display.run(31);
    const running = [
      now.renders - renders,
      world?.bodyCount,
      display.waiting.size,
      heard.length === world?.steps,
    ];

    const y = body?.y;
    await render(h(Game, { gravity: 100, label: "second" }));
    const kept = [now.world === world, now.body === body, now.stage === stage, body?.y === y];
    display.run(2);
    const colour = [...(view.getContext("2d")?.getImageData(1, 1, 1, 1).data ?? [])];
    const changed = [world?.gravity.y, body?.def().bounce, heard.at(-1), colour];

    body?.remove();
    await render(h(Game, { bounce: 1, label: "gone" }));
    await render(h(Game, { pegs: 2 }));
    const renewed = [now.world?.bodyCount, stage?.running, now.stage?.world === now.world];
    await render(null);
    const ended = [now.world?.bodyCount, now.stage?.running, display.waiting.size, view.outerHTML];
    return { running, kept, changed, renewed, ended };
  });
  assert.deepEqual(seen, {
    running: [0, 1, 1, true],
    kept: [true, true, true, true],
    changed: [100, undefined, "second", [0, 0, 255, 255]],
    renewed: [3, false, true],
    ended: [2, false, 0, '<canvas id="view"></canvas>'],
  });
});

test("children are bodies as they come and go, and an unmount leaves nothing, however early", async () => {
  const page = await open();
  const seen = await page.evaluate(async () => {
    const h = kit.createElement;
    const now: { attachment?: Attachment; renders: number } = { renders: 0 };
    function List({ ids = ["a"], gravity = 720, color = "red" }) {
      const [ref, attachment] = kit.useAttach({ gravity: [0, gravity], body: () => ({ bounce: 0 }) });
      Object.assign(now, { attachment, renders: now.renders + 1 });
      const items = ids.map((id) => h("div", { id, key: id, style: { width: 50, height: 20, color } }));
      return h("div", { ref, id: "box", style: { height: 200 } }, items);
    }
    await render(h(List));
    const { attachment, renders } = now;
    settle();
    const running = [now.renders - renders, attachment?.world.bodyCount];
    await render(h(List, { ids: ["b", "a"], color: "blue" }));
    const floors = [edges("a")[3]];
    settle();
    floors.push(edges("b")[3]);
    await render(h(List, { ids: ["b"], gravity: -720 }));
    settle();
    floors.push(edges("b")[3]);
    const [last, isKept] = [byId("b"), now.attachment === attachment];
    await render(null);

    const early = kit.createRoot(document.body.appendChild(document.createElement("div")));
    kit.act(() =>
      early.render(h(kit.Bodies, { as: "ul", style: { height: 99 } }, h("a", { id: "link" }, "A"))),
    );
    const link = byId("link");
    kit.act(() => early.unmount());
    await rendered();
    return { running, floors, ended: [isKept, last.style.translate, link.outerHTML, display.waiting.size] };
  });
  assert.deepEqual(seen.running, [0, 5]);
  allNear(seen.floors, [200, 180, 20], 0.5);
  assert.deepEqual(seen.ended, [true, "", '<a id="link">A</a>', 0]);
});

test("a spring follows its target and its tuning, and a bad option reaches the error boundary", async () => {
  const page = await open();
  const seen = await page.evaluate(async () => {
    const h = kit.createElement;
    const now = { x: Number.NaN, rests: 0, renders: 0, ratio: () => 0 };
    function Dot({ x = 10, bounce = undefined as number | undefined }) {
      const options = { duration: 1, ...(bounce && { bounce }), onRest: () => now.rests++ };
      const spring = kit.useSpring([x, 0], (value) => Object.assign(now, { x: value.x }), options);
      Object.assign(now, { renders: now.renders + 1, ratio: () => spring.tuning.dampingRatio });
      return null;
    }
    let clock = 0;
    performance.now = () => clock;
    await render(h(Dot, { bounce: 0.5 }));
    const first = [now.x, now.ratio()];
    display.run(1, 10);
    clock = 100;
    await render(h(Dot, { x: 110 }));
    const { renders } = now;
    display.run(2, 10);
    const midway = now.x;
    settle();
    const last = [now.x, now.rests, now.renders - renders];
    await render(h(Dot, { x: 0 }));

    class Boundary extends kit.Component<{ children: react.ReactNode }> {
      override state = { field: "" };
      static getDerivedStateFromError = ({ field }: { field: string }) => ({ field });
      override render = () => this.state.field || this.props.children;
    }
    console.error = () => {};
    await render(h(Boundary, null, h(kit.Bodies, { options: { select: "p:" } })));
    return { first, midway, last, ended: [byId("root").textContent, display.waiting.size] };
  });
  const swing = 2 * Math.PI * 0.2;
  near(seen.midway, 110 - 100 * (1 + swing) * Math.exp(-swing), 1e-6);
  assert.deepEqual(
    [seen.first, seen.last, seen.ended],
    [
      [10, 0.5],
      [110, 1, 0],
      ["select", 0],
    ],
  );
});

test("the components pass a ref on to their elements, and still work", async () => {
  const page = await open();
  const seen = await page.evaluate(async () => {
    const h = kit.createElement;
    const [list, picture] = [kit.createRef<HTMLElement>(), kit.createRef<HTMLCanvasElement>()];
    function App() {
      const world = kit.useWorld({ size: [120, 80] });
      const bodies = h(
        kit.Bodies,
        { as: "ul", ref: list, style: { height: 99 } },
        h("a", { id: "link" }, "A"),
      );
      return h("div", null, bodies, h(kit.StageCanvas, { world, ref: picture }));
    }
    await render(h(App));
    await kit.act(rendered);
    display.run(10);
    const mounted = [list.current?.tagName, picture.current?.width, byId("link").style.translate !== ""];
    await render(null);
    return [...mounted, list.current, picture.current];
  });
  assert.deepEqual(seen, ["UL", 120, true, null, null]);
});
