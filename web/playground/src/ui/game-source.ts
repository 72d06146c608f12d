/** A game's source: its main file, and every file that it imports. */

import { element } from "./dom.ts";

const FOLDER = "../games/";
const SOURCES = import.meta.glob<string>("../games/**/*.ts", { query: "?raw", import: "default" });

/** Texts by their paths in the games' folder, the main file first. */
async function filesOf(name: string): Promise<Map<string, string>> {
  const paths = new Set([`${name}.ts`]);
  const files = new Map<string, string>();
  // The loop reaches the paths that it adds.
  for (const path of paths) {
    const text = await SOURCES[FOLDER + path]();
    files.set(path, text);
    for (const [, imported] of text.matchAll(/ from "(\.[^"]+)";$/gm)) {
      paths.add(new URL(imported, `file:///${path}`).pathname.slice(1));
    }
  }
  return files;
}

export function gameSource(name: string): HTMLElement {
  const list = element("div", { class: "chips", role: "radiogroup", "aria-label": "Files" });
  const code = element("pre", { class: "listing", tabindex: 0 });
  const details = element(
    "details",
    { class: "source" },
    element("summary", {}, "Read the source"),
    list,
    code,
  );
  const fill = async () => {
    const [files, { coloured }] = await Promise.all([filesOf(name), import("./listing.ts")]);
    for (const [path, text] of files) {
      const isMain = list.childElementCount === 0;
      const input = element("input", { type: "radio", name: "file", class: "unseen", checked: isMain });
      const show = () => {
        code.replaceChildren(coloured(text));
        code.scrollTo(0, 0);
      };
      input.onchange = show;
      list.append(element("label", {}, input, path));
      if (isMain) show();
    }
  };
  details.addEventListener("toggle", fill, { once: true });
  return details;
}
