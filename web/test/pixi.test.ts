import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { launch, root, serve } from "./support/browser.ts";

test("the PixiJS example draws 20,000 balls where the engine has them", async (t) => {
  const entryPoints = [`${root}web/examples/pixi.ts`];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  const server = await serve(root, {
    "/index.html": "<!doctype html><script>__name = (it) => it</script><body>",
    "/pixi.js": outputFiles[0].text,
  });
  const browser = await launch();
  t.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(server.url);

  const { count, lit, top } = await page.evaluate(async (url) => {
    const { world, app }: typeof import("../examples/pixi.ts") = await import(url);
    app.ticker.stop();
    world.step(15);
    app.ticker.update(app.ticker.lastTime + 17);
    const copy = new OffscreenCanvas(app.canvas.width, app.canvas.height).getContext("2d");
    copy?.drawImage(app.canvas, 0, 0);
    const isLit = (x: number, y: number) => (copy?.getImageData(x, y, 1, 1).data[2] ?? 0) > 150;
    const balls = world.bodies("ball");
    const lit = balls.filter((ball, at) => at % 100 === 0 && isLit(ball.pose().x, ball.pose().y)).length;
    return { count: balls.length, lit, top: isLit(8, 8) };
  }, "/pixi.js");
  assert.deepEqual({ count, lit, top }, { count: 20_000, lit: 200, top: false });
});
