/** A scene as one page that runs from disk, with the engine inside it. */

import { printScene } from "./text/print.ts";

const STYLE = `html, body { height: 100%; margin: 0; background: #11132a; }
canvas { display: block; width: 100%; height: 100%; outline: none; }`;

const START = `const canvas = document.querySelector("canvas");
const world = new Hazumi.World({ ...scene, size: scene.size ?? [400, 400] });
new Hazumi.Stage(canvas, world, { keys: "window" }).start();`;

export async function exportPage(title: string, scene: object): Promise<string> {
  // A page on disk can't import a module, so this is the package's plain script.
  const { default: engine } = await import("../../../../dist/hazumi.global.js?raw");
  const heading = title.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  // In JSON a `<` is only ever inside a string, where it could end the script.
  const data = printScene(scene).replaceAll("<", "\\u003c");
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading}</title>
<style>
${STYLE}
</style>
<canvas></canvas>
<script type="application/json" id="scene">
${data}</script>
<script type="module">
const scene = JSON.parse(document.getElementById("scene").textContent);
${START}
</script>
<script>
${engine}</script>
`;
}
