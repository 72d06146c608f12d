/** Maps laid out as Tiled saves them. */

import type { BodyDef, Scene } from "hazumi";
import { fromTiled, type TiledOptions } from "hazumi/import";

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

export function tileset(content = "", keys = 'firstgid="1" tilewidth="16" tileheight="16"'): string {
  return `<tileset ${keys} name="land" tilecount="8" columns="4">
    <image source="land.png" width="64" height="32"/>${content}</tileset>`;
}

export function layer(ids: number[], keys = "", content = ""): string {
  return `<layer id="1" name="Ground" width="${ids.length}" height="1" ${keys}>${content}
    <data encoding="csv">\n${ids}\n</data></layer>`;
}

export function objects(content: string, keys = ""): string {
  return `<objectgroup id="2" name="Things" ${keys}>${content}</objectgroup>`;
}

export function properties(values: Record<string, string | number | boolean>): string {
  const types: Record<string, string> = { string: "string", number: "float", boolean: "bool" };
  const each = Object.entries(values).map(
    ([name, value]) => `<property name="${name}" type="${types[typeof value]}" value="${value}"/>`,
  );
  return `<properties>${each.join("")}</properties>`;
}

export function tmx(content: string, keys = 'infinite="0"'): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16" ${keys}>
${content}
</map>\n`;
}

/** A tile layer's keys, as `fromTiled` writes them. */
export type TileBody = BodyDef & {
  shape: { rows: string[]; kinds: Record<string, object> };
  data: { tiles: Record<string, Record<string, unknown>> };
};

export function read(text: string, options: TiledOptions = {}) {
  const warnings: string[] = [];
  const scene: Scene = fromTiled(text, { onWarning: (message) => warnings.push(message), ...options });
  const bodies = scene.bodies as BodyDef[];
  return { scene, bodies, map: bodies[0] as TileBody, warnings };
}
