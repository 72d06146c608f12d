/** Fills and strokes, as the flat colours that a body can have. */

import { colord, extend } from "colord";
import names from "colord/plugins/names";
import { type Document, linkOf, type Warn } from "./document.ts";
import type { Cascade, Style } from "./style.ts";

/** For a pattern, or a colour that can't be read. */
const STAND_IN = "#808080";
/** How many gradients are followed in search of one with stops. They may link in a ring. */
const MOST_LINKS = 10;

function colourOf(text: string) {
  // Here and not at the top, so that a bundle which only traces images can drop all this.
  extend([names]);
  // Inkscape may follow a colour with its value in a printer's profile.
  return colord(text.replace(/icc-color.*/s, "").trim());
}

export function isPaint(text: string): boolean {
  return (
    /^(none$|inherit$|initial$|unset$|currentcolor$|url\(|var\()/i.test(text) || colourOf(text).isValid()
  );
}

export function opacityOf(text = "1"): number {
  const share = Number.parseFloat(text) / (text.endsWith("%") ? 100 : 1);
  return Number.isNaN(share) ? 1 : Math.min(Math.max(share, 0), 1);
}

/** Undefined if it is `none`. */
export function paintOf(
  key: "fill" | "stroke",
  style: Style,
  { document, cascade }: { document: Document; cascade: Cascade },
  warn: Warn,
): string | undefined {
  let text = style[key] ?? (key === "fill" ? "black" : "none");
  let opacity = opacityOf(style[`${key}-opacity`]);
  const [, id, fallback] = text.match(/^url\(["' ]*#?([^"')]*)["' ]*\)\s*(.*)$/s) ?? [];
  if (id !== undefined) {
    let server = document.byId.get(id);
    text = server ? STAND_IN : fallback || "none";
    warn(
      server
        ? `has a gradient or pattern as its ${key}, which becomes one colour`
        : `has a ${key} that is not in the file`,
    );
    for (let link = 0; server && link < MOST_LINKS; link++, server = linkOf(server, document)) {
      const stop = server.children.find(({ tag }) => tag === "stop");
      if (!stop) continue;
      const first = cascade.styleOf(stop, {});
      text = first["stop-color"] ?? "black";
      opacity *= opacityOf(first["stop-opacity"]) || 1;
      break;
    }
  }
  if (text.toLowerCase() === "none") return undefined;
  if (text.toLowerCase() === "currentcolor") text = style.color ?? "black";
  const colour = colourOf(text);
  if (colour.isValid()) return colour.alpha(colour.alpha() * opacity).toHex();
  warn(`is grey, since its ${key} ${JSON.stringify(text.slice(0, 80))} is not a colour that can be read`);
  return STAND_IN;
}
