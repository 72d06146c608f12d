/** Turns the files that were chosen into a scene's text: a scene, a drawing, or a map with its tile sets. */

import { parse } from "jsonc-parser";
import { readDataUrl, readFile } from "./files.ts";
import { printScene } from "./text/print.ts";

export const ACCEPTED = ".json,.jsonc,.svg,.tmx,.tmj,.tsx,.tsj,.tx,.tj,.xml,.png,.jpg,.jpeg,.gif,.webp";
const PICTURE = /\.(png|jpe?g|gif|webp)$/i;

export interface Opened {
  title: string;
  text: string;
  /** What was left out. */
  warnings: string[];
}

/** A part is a tile set or a template, which a map may need. */
type Kind = "scene" | "drawing" | "map" | "part";

/** By content, since Tiled saves both maps and tile sets as `.json` and `.xml` too. */
function kindOf(text: string): Kind {
  if (text.trimStart().startsWith("<")) {
    const root = text.replace(/<!--.*?-->/gs, "").match(/<(\w+)/)?.[1];
    return root === "map" ? "map" : root === "tileset" || root === "template" ? "part" : "drawing";
  }
  if (!/"(tilewidth|template)"/.test(text)) return "scene";
  const top = parse(text);
  if (top?.tilewidth === undefined && top?.type !== "template") return "scene";
  return top.layers ? "map" : "part";
}

export async function openFiles(chosen: File[]): Promise<Opened> {
  const pictures = chosen.filter(({ name }) => PICTURE.test(name));
  const texts = await Promise.all(
    chosen
      .filter((file) => !pictures.includes(file))
      .map(async (file) => {
        const text = await readFile(file);
        if (!text.trim()) throw new Error(`${file.name} is empty.`);
        return { name: file.name, text, kind: kindOf(text) };
      }),
  );
  const [main, second] = texts.filter(({ kind }) => kind !== "part");
  if (!main)
    throw new Error(`${chosen[0].name} is not a scene, a drawing or a map. Choose it together with its map.`);
  if (second) throw new Error(`Open ${main.name} and ${second.name} one at a time.`);
  const { name: title, text, kind } = main;
  if (kind === "scene") return { title, text, warnings: [] };

  const { fromSvg, fromTiled } = await import("hazumi/import");
  const warnings: string[] = [];
  const onWarning = (message: string) => void warnings.push(message);
  const files = Object.fromEntries(texts.map(({ name, text }) => [name, text]));
  let scene: object;
  try {
    scene = kind === "map" ? fromTiled(text, { files, onWarning }) : fromSvg(text, { onWarning });
  } catch (error) {
    throw new Error(`${title} didn't open: ${(error as Error).message}`);
  }
  // The browser can't follow a path on the user's disk, so the pictures go into the scene.
  const urls = new Map(
    await Promise.all(pictures.map(async (file) => [file.name, await readDataUrl(file)] as const)),
  );
  const whole = JSON.parse(JSON.stringify(scene), (_, value) => {
    if (typeof value?.image !== "string" || /^(data|https?):/.test(value.image)) return value;
    const name = value.image.replace(/^.*[/\\]/, "");
    if (urls.has(name)) return { ...value, image: urls.get(name) };
    onWarning(`The picture ${name} is missing. Choose it together with ${title}.`);
    // Without these, its shapes are drawn plainly.
    return { ...value, image: undefined, sheet: undefined, tileLooks: undefined };
  });
  const printed = printScene({ title: title.replace(/\.\w+$/, ""), ...whole });
  return { title, text: printed, warnings: [...new Set(warnings)] };
}
