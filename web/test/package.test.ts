/** The tarball that `cargo xtask test` packed, installed outside the checkout and used as people would. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { build, createServer } from "vite";
import webpack from "webpack";
import { eagerSize, gzippedSize } from "../scripts/size.ts";
import { launch, root, serve } from "./support/browser.ts";

const project = mkdtempSync(join(tmpdir(), "hazumi-user-"));
let browser: Browser;
/** Whether installing the package brought React with it. */
let hadReact: boolean;

/** Leaves 360, the distance fallen in a second, in `fallen`. */
const FALL = `
  const world = new World({ bodies: [{ name: "ball", shape: { type: "circle", radius: 30 }, fill: "red" }] });
  world.step(60);
  const fallen = Math.round(world.body("ball").y);`;
const DRAW = `${FALL}
  world.body("ball").position = [50, 50];
  const canvas = document.querySelector("canvas");
  new Stage(canvas, world).draw();
  const drawn = fallen + " " + canvas.getContext("2d").getImageData(50, 50, 1, 1).data;`;
const APP = `import { Stage, World } from "hazumi"; ${DRAW}
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => { document.title = drawn + " " + data; };`;

function write(files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
}

function node(...args: string[]): string {
  return execFileSync(process.execPath, args, { cwd: project, encoding: "utf8", timeout: 60_000 }).trim();
}

/** The title that a page gives itself, or the error that stops it. */
async function titleOf(url: string): Promise<string> {
  const page = await browser.newPage();
  const failure = new Promise<never>((_, reject) => page.on("pageerror", reject));
  await Promise.race([failure, page.goto(url).then(() => page.waitForFunction(() => document.title))]);
  return page.title().finally(() => page.close());
}

async function servedTitle(folder: string): Promise<string> {
  const server = await serve(join(project, folder));
  return titleOf(server.url).finally(server.close);
}

before(async () => {
  const { version } = JSON.parse(readFileSync(`${root}package.json`, "utf8"));
  write({
    "package.json": '{ "name": "user", "type": "module" }',
    "src/index.js": APP,
    "src/worker.js": `import { World } from "hazumi"; ${FALL} postMessage(fallen);`,
    "index.html": '<canvas></canvas><script type="module" src="/src/index.js"></script>',
  });
  const install = ["install", "--offline", "--no-audit", `${root}target/hazumi-${version}.tgz`];
  execFileSync("npm", install, { cwd: project, shell: process.platform === "win32" });
  hadReact = existsSync(join(project, "node_modules/react"));
  mkdirSync(join(project, "node_modules/@types"));
  for (const name of ["node_modules/react", "node_modules/@types/react"]) {
    symlinkSync(root + name, join(project, name), "junction");
  }
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

test("Node imports it, requires it, and runs it in a worker thread", () => {
  write({
    "main.js": `import { World } from "hazumi"; ${FALL} console.log(fallen);`,
    "main.cjs": `const { World } = require("hazumi"); ${FALL} console.log(fallen);`,
    "thread.js": 'import { Worker } from "node:worker_threads"; new Worker("./main.js");',
  });
  for (const file of ["main.js", "main.cjs", "thread.js"]) assert.equal(node("--no-warnings", file), "360");
});

test("it can be required where modules can't, with no TextDecoder, as in Jest with jsdom", () => {
  write({
    "old.cjs": `delete globalThis.TextDecoder; delete globalThis.TextEncoder;
      const { World } = require("hazumi"); ${FALL}
      console.log(fallen, world.add({ name: "玉" }).name, require("hazumi/spring").Spring.name);`,
  });
  assert.match(node("--no-experimental-require-module", "old.cjs"), /^360 玉 _?Spring$/);
});

test("the engine names no folder of the machine that built it", () => {
  const module = readFileSync(join(project, "node_modules/hazumi/dist/hazumi.wasm"), "latin1");
  for (const folder of [root, homedir() + sep]) assert.ok(!module.includes(folder), folder);
});

test("World and Stage, with the engine, are at most 320 kB gzipped", () => {
  const bytes = gzippedSize('export { World, Stage } from "hazumi"');
  assert.ok(bytes <= 320_000, `${bytes} bytes`);
});

test("hazumi/dom is under 10 kB gzipped, bundled or not, and React's parts bring only what they use", () => {
  const sizes = [
    gzipSync(readFileSync(join(project, "node_modules/hazumi/dist/dom.js"))).length,
    eagerSize('export * from "hazumi/dom"'),
    gzippedSize('export { useSpring } from "hazumi/react"', ["react"]),
    eagerSize('export { Bodies } from "hazumi/react"') - eagerSize('export * from "hazumi/dom"'),
  ];
  assert.ok(Math.max(...sizes) < 10_000, `${sizes} bytes`);
});

test("React is optional, and every entry shares one engine, imported or required", () => {
  assert.equal(hadReact, false);
  for (const folder of ["dist", "dist/cjs"]) {
    const path = join(project, "node_modules/hazumi", folder);
    const hasWorld = (name: string) =>
      name.endsWith(".js") && readFileSync(join(path, name), "utf8").includes("bulkPoses");
    assert.deepEqual(
      readdirSync(path).filter((name) => hasWorld(name) && !name.includes("global")),
      ["index.js", "slim.js"],
    );
  }
  const use = `attach(null).catch((error) => console.log(error instanceof HazumiError, typeof useWorld));`;
  write({
    "shared.js": `import { HazumiError } from "hazumi"; import { attach } from "hazumi/dom";
      import { useWorld } from "hazumi/react"; import "hazumi/import"; ${use}`,
    "shared.cjs": `const { HazumiError } = require("hazumi"), { attach } = require("hazumi/dom"),
      { useWorld } = require("hazumi/react"); require("hazumi/import"); ${use}`,
  });
  for (const args of [["shared.js"], ["shared.cjs"], ["--no-experimental-require-module", "shared.cjs"]]) {
    assert.equal(node("--no-warnings", ...args), "true function");
  }
});

test("importing it on a server compiles nothing and adds no global", () => {
  write({
    "server.js": `
      globalThis.WebAssembly = undefined;
      const before = Reflect.ownKeys(globalThis).length;
      const entries = await Promise.all(["", "/slim", "/spring", "/import", "/dom", "/react"].map((it) => import("hazumi" + it)));
      console.log(Reflect.ownKeys(globalThis).length - before, typeof entries[0].Stage, typeof entries[2].Spring);
      try { new entries[0].World(); } catch (error) { console.log(error.message); }`,
  });
  assert.match(node("server.js"), /^0 function function\n.*needs WebAssembly/);
});

test("the slim entry takes a compiled module, and says so when it has none", () => {
  write({
    "slim.js": `
      import { readFileSync } from "node:fs";
      import { useModule, World } from "hazumi/slim";
      try { new World(); } catch (error) { console.log(error.message); }
      useModule(await WebAssembly.compile(readFileSync(new URL(import.meta.resolve("hazumi/hazumi.wasm")))));
      ${FALL} console.log(fallen);`,
  });
  assert.match(node("slim.js"), /useModule.*\n360$/);
});

test("its types check a user's code, and catch a slip", () => {
  write({
    "typed.ts": `
      import { type Scene, Stage, World } from "hazumi";
      import { useModule } from "hazumi/slim";
      import { Spring } from "hazumi/spring";
      import { attach } from "hazumi/dom";
      import { useBody, useEvent, useSpring, useWorld } from "hazumi/react";
      const shared: World = (await attach(document.body, { home: { duration: 1 } })).world;
      // @ts-expect-error
      attach(document.body, { touch: true });
      useEvent(useBody(useWorld<{ hp: number }>(), {}), "hit", ({ other }) => other.data.hp.toFixed());
      // @ts-expect-error
      useEvent(shared, "pointerDown", () => {});
      useSpring([0, 0], ({ x }) => x.toFixed()).target = { x: 1, y: 2 };
      const scene: Scene = { bodies: [{ angle: "15deg", shape: { type: "circle", radius: 3 } }] };
      const world = new World(scene);
      world.on("hit", ({ speed, a }) => a.set({ alpha: speed }));
      new Stage(document.createElement("canvas"), world).on("over", ({ context }) => context.fill());
      console.log(useModule, new Spring(0).value);
      // @ts-expect-error
      world.add({ shape: { type: "circle", size: [1, 2] } });
      // @ts-expect-error
      world.session;
      world.add({ data: { hp: 1 } }).data.other = 2;
      const typed = new World<{ hp: number }>();
      new Stage(document.createElement("canvas"), typed);
      typed.add({ data: { hp: 1 } }).on("hit", ({ other }) => other.data.hp.toFixed());
      // @ts-expect-error
      typed.add({ data: { hp: "full" } });
      // @ts-expect-error
      typed.on("hit", ({ a }) => a.data.mp);
      // @ts-expect-error
      typed.castRay([0, 0], [1, 1])?.body.data.mp;
      // @ts-expect-error
      new Stage(document.createElement("div"), world);`,
  });
  for (const module of ["nodenext", "preserve"]) {
    const options = ["--strict", "--noEmit", "--module", module, "--target", "es2022"];
    assert.equal(node(`${root}node_modules/typescript/bin/tsc`, ...options, "typed.ts"), "");
  }
});

test("its types compile from CommonJS, and without the DOM library", () => {
  const source = `import { World } from "hazumi"; import { useModule } from "hazumi/slim";
    import { Spring } from "hazumi/spring"; export const all = [new World().time, useModule, Spring];`;
  write({ "bare.cts": source, "bare.mts": source });
  for (const lib of ["es2022", "es2022,webworker"]) {
    const options = ["--strict", "--noEmit", "--module", "node16", "--lib", lib];
    assert.equal(node(`${root}node_modules/typescript/bin/tsc`, ...options, "bare.cts", "bare.mts"), "");
  }
});

test("under a content security policy, the error's advice is enough", async () => {
  const page = (
    sources: string,
  ) => `<meta http-equiv="Content-Security-Policy" content="script-src ${sources}">
    <script src="node_modules/hazumi/dist/hazumi.global.js"></script><script src="policed.js"></script>`;
  write({
    "policed.js": `try { const { World } = Hazumi; ${FALL} document.title = fallen; }
      catch (error) { document.title = error.message; }`,
    "strict.html": page("'self'"),
    "advised.html": page("'self' 'wasm-unsafe-eval'"),
  });
  const server = await serve(project);
  const titles = Promise.all(["strict", "advised"].map((name) => titleOf(`${server.url}${name}.html`)));
  const [strict, advised] = await titles.finally(server.close);
  assert.match(strict, /^The engine could not start. Add 'wasm-unsafe-eval' to script-src/);
  assert.equal(advised, "360");
});

test("Vite builds and serves it with no configuration, in the page and in a worker", async (t) => {
  await build({ root: project, logLevel: "error", build: { outDir: "vite" } });
  assert.equal(await servedTitle("vite"), "360 255,0,0,255 360");
  const server = await createServer({
    root: project,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  assert.equal(await titleOf(server.resolvedUrls?.local[0] ?? ""), "360 255,0,0,255 360");
});

test("webpack builds it with no configuration, in the page and in a worker", async () => {
  const compiler = webpack({
    context: project,
    mode: "production",
    output: { path: join(project, "webpack") },
  });
  const stats = await promisify(compiler.run.bind(compiler))();
  assert.deepEqual(stats?.compilation.errors, []);
  write({ "webpack/index.html": '<canvas></canvas><script src="main.js"></script>' });
  assert.equal(await servedTitle("webpack"), "360 255,0,0,255 360");
});

test("Vite and webpack load the engine only when a page attaches, and it is the page's own", async () => {
  const body = '<div style="height: 99px"><p>Hello</p></div>';
  write({
    "lazy/src/index.js": `import { attach } from "hazumi/dom";
      attach(document.querySelector("div")).then(async ({ world }) => {
        document.title = [world instanceof (await import("hazumi")).World, world.bodyCount];
      });`,
    "lazy/index.html": `${body}<script type="module" src="/src/index.js"></script>`,
    "lazy/dist/index.html": `${body}<script src="main.js"></script>`,
  });
  const folder = join(project, "lazy");
  await build({
    root: folder,
    logLevel: "error",
    build: { outDir: "vite", rolldownOptions: { output: { entryFileNames: "main.js" } } },
  });
  const compiler = webpack({ context: folder, mode: "production", output: { path: join(folder, "dist") } });
  await promisify(compiler.run.bind(compiler))();
  for (const built of ["vite", "dist"]) {
    assert.ok(readFileSync(join(folder, built, "main.js")).length < 50_000, built);
    assert.equal(await servedTitle(`lazy/${built}`), "true,5");
  }
});

test("a plain script tag works in a page opened from disk", async () => {
  write({
    "plain.html": `<canvas></canvas><script src="node_modules/hazumi/dist/hazumi.global.js"></script>
      <script>const { World, Stage } = Hazumi; ${DRAW} document.title = drawn;</script>`,
  });
  assert.equal(await titleOf(pathToFileURL(join(project, "plain.html")).href), "360 255,0,0,255");
});
