/** Colours a chapter's code, and works out which of it can run, and as what program. */

import { parse } from "jsonc-parser";
import { element } from "../ui/dom.ts";
import { guardWork } from "../ui/history.ts";
import { coloured } from "../ui/listing.ts";
import { type Example, example, type Recipe } from "./example.ts";
import { canRun } from "./sandbox.ts";

// Each is put on the first line of the user's text, so that errors keep their line numbers.
const PLAIN_SCRIPT = 'import * as Hazumi from "hazumi"; ';
const SCENE_PLAYER = `import { Stage, World } from "hazumi"; const play = (scene) => new Stage(document.querySelector("canvas"), new World({ size: [400, 400], ...scene })).start(); play(`;

function isScene(text: string): boolean {
  const { bodies, grids, emitters } = parse(text) ?? {};
  return text.startsWith("{") && Boolean(bodies ?? grids ?? emitters);
}

/**
 * An `html` listing is the markup for the scripts after it that look for elements other than a canvas. One that loads the package by a
 * script tag starts a tutorial instead: each later script is run after those before it.
 */
export function enliven(article: HTMLElement, chapter: string, signal: AbortSignal): void {
  const examples: Example[] = [];
  let markup: string | undefined;
  let pieces: Example[] | undefined;

  function recipeFor(language: string, text: string): Recipe | undefined {
    if (language.startsWith("json") && isScene(text)) {
      return { isScene: true, program: (scene) => ({ code: `${SCENE_PLAYER}${scene}\n);` }) };
    }
    if (language !== "js" || !canRun(text)) return undefined;
    const [earlier, page] = [
      pieces?.slice(),
      /\bdocument\b/.test(text) && !text.includes("canvas") ? markup : undefined,
    ];
    if (!earlier || /^import /m.test(text)) return { program: (code) => ({ code, markup: page }) };
    const before = () => PLAIN_SCRIPT + earlier.map((piece) => `${piece.text()}\n`).join("");
    return { before, program: (code) => ({ code: before() + code }) };
  }

  for (const block of article.querySelectorAll("pre")) {
    const language = block.firstElementChild?.className.replace("language-", "") ?? "";
    const text = block.textContent.trimEnd();
    const recipe = recipeFor(language, text);
    if (recipe) {
      const made = example(text, `${chapter}.${examples.length}`, recipe, signal);
      examples.push(made);
      if (recipe.before) pieces?.push(made);
      block.replaceWith(made.element);
      continue;
    }
    if (language === "html" && text.includes("hazumi.global.js")) pieces = [];
    else if (language === "html" && !text.includes("<script")) markup = text;
    // Rust's strings, numbers and comments are near enough to TypeScript's.
    const isCode = /^([jt]sx?|jsonc?|rust)$/.test(language);
    block.replaceWith(element("pre", { class: "listing", tabindex: 0 }, isCode ? coloured(text) : text));
  }
  guardWork(() => examples.some((each) => each.isUnsaved()), signal);
}
