/** The built-in scenes, from the very files that the command line and the tests use. */

import type { Scene } from "hazumi";

const FILES = import.meta.glob<string>("../../../crates/hazumi-scene/scenes/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});
const TEXTS = new Map(
  Object.entries(FILES).map(([path, text]) => [path.replace(/^.*\/|\.json$/g, ""), text]),
);

export const DEMOS = ["slope", "ledge", "ramps", "spring", "follow", "yoyo"];
export const SHOWPIECES = [...TEXTS.keys()].filter((name) => !DEMOS.includes(name));
export const SCENES = [...DEMOS, ...SHOWPIECES];

export function sceneText(name: string): string {
  const text = TEXTS.get(name);
  if (text === undefined) throw new Error(`There is no scene called "${name}".`);
  return text;
}

export function builtIn(name: string): Scene & { title: string; description: string } {
  return JSON.parse(sceneText(name));
}
