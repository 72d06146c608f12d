/** CSS's cascade: attributes, then style sheets by specificity, then `style`, then whatever is `!important`. */

import { compile, type Element as Parsed } from "stylis";
import type { Element, Warn } from "./document.ts";
import { isPaint } from "./paint.ts";

export type Style = Record<string, string | undefined>;
type Declaration = { property: string; value: string; isImportant: boolean };

/** One element's part of a selector, such as `rect.wall`. */
interface Compound {
  /** Whether it must be the very child of what comes before. */
  isChild: boolean;
  words: string[];
}

interface Rule {
  selector: Compound[];
  specificity: number;
  declarations: Declaration[];
}

const INHERITED = /^(fill|stroke|marker|--|color$|visibility$|font-size$)/;
const COMPOUND = /^(\*|[\w-]+)?([.#][\w\u0080-\uffff-]+)*$/;

export class Cascade {
  /** Rules by the last word of their selector, each with its place in the cascade. */
  readonly #rules = new Map<string, [number, Rule][]>();
  readonly #own = new Map<Element, Style>();

  constructor(sheets: readonly string[], warn: Warn) {
    const rules = sheets.flatMap((sheet) => compile(sheet)).flatMap((parsed) => rulesOf(parsed, warn));
    for (const entry of rules.sort((a, b) => a.specificity - b.specificity).entries()) {
      const word = entry[1].selector.at(-1)?.words.at(-1) ?? "*";
      const known = this.#rules.get(word);
      if (known) known.push(entry);
      else this.#rules.set(word, [entry]);
    }
  }

  /** An element's attributes and properties. A copy that `<use>` makes inherits from the `<use>`. */
  styleOf(element: Element, parent: Style): Style {
    const style: Style = Object.fromEntries(Object.entries(parent).filter(([key]) => INHERITED.test(key)));
    const own = Object.entries(this.#declared(element));
    for (const [key, value] of own) {
      if (value === "inherit") style[key] = parent[key];
      else if (value === "initial") style[key] = undefined;
      else if (value !== "unset") style[key] = value;
    }
    for (const [key] of own) {
      style[key] = style[key]?.replace(/^var\(\s*([\w-]+)\s*(?:,(.*))?\)$/s, (whole, name, fallback) =>
        (style[name] ?? fallback ?? whole).trim(),
      );
    }
    return style;
  }

  #declared(element: Element): Style {
    const known = this.#own.get(element);
    if (known) return known;
    const declarations = ["*", ...wordsOf(element)]
      .flatMap((word) => this.#rules.get(word) ?? [])
      .filter(([, { selector }]) => matches(selector, element))
      .sort(([a], [b]) => a - b)
      .flatMap(([, rule]) => rule.declarations)
      .concat(declarationsOf(compile(element.attributes.style ?? "")))
      .sort((a, b) => Number(a.isImportant) - Number(b.isImportant));
    const style: Style = {};
    for (const [key, value] of Object.entries(element.attributes)) style[key] = value?.trim() || undefined;
    for (const { property, value } of declarations) {
      // Figma follows each colour with one of wide gamut, for programs that can read it.
      const isUnread = /^(fill|stroke|color|stop-color)$/.test(property) && !isPaint(value);
      if (!isUnread || !style[property]) style[property] = value;
    }
    for (const key of Object.keys(style)) if (!style[key]) delete style[key];
    this.#own.set(element, style);
    return style;
  }
}

function rulesOf(parsed: Parsed, warn: Warn): Rule[] {
  if (parsed.type !== "rule") {
    if (/^@(?!font-face|charset)/.test(parsed.type)) warn(`The style sheet's ${parsed.type} is ignored`);
    return [];
  }
  const declarations = declarationsOf(parsed.children as Parsed[]);
  return [parsed.props].flat().flatMap((text) => {
    const parts = text.replaceAll(":root", "svg").match(/>\s*[^\s>]*|[^\s>]+/g) ?? [];
    const compounds = parts.map((part) => part.replace(/^>\s*/, ""));
    if (!compounds.every((compound) => COMPOUND.test(compound))) {
      warn(
        `The selector ${JSON.stringify(text.slice(0, 80))} is ignored: only tags, classes and ids are read`,
      );
      return [];
    }
    const selector = compounds.map((compound, index) => ({
      isChild: parts[index].startsWith(">"),
      words: compound.match(/[.#]?[^.#*]+/g) ?? [],
    }));
    const weight = (word: string) => (word[0] === "#" ? 1e6 : word[0] === "." ? 1e3 : 1);
    const specificity = selector.flatMap(({ words }) => words).reduce((sum, word) => sum + weight(word), 0);
    return [{ selector, specificity, declarations }];
  });
}

function declarationsOf(parsed: Parsed[]): Declaration[] {
  return parsed
    .filter(({ type }) => type === "decl")
    .map(({ props, children }) => {
      const [value, important] = String(children).split(/!\s*(important)/i);
      const name = String(props).trim();
      const property = name.startsWith("--") ? name : name.toLowerCase();
      return { property, value: value.trim(), isImportant: important !== undefined };
    });
}

function wordsOf({ tag, classes, attributes: { id } }: Element): string[] {
  return [tag, ...classes.map((name) => `.${name}`), ...(id ? [`#${id}`] : [])];
}

/** Goes from right to left, with every element that could stand for each compound, so it never backtracks. */
function matches(selector: Compound[], element: Element): boolean {
  let candidates = [element];
  for (let index = selector.length - 1; index >= 0; index--) {
    const { words, isChild } = selector[index];
    const found = candidates.filter((candidate) => words.every((word) => wordsOf(candidate).includes(word)));
    if (found.length === 0) return false;
    candidates = isChild ? found.flatMap(({ parent }) => parent ?? []) : ancestorsOf(found[0]);
  }
  return true;
}

function ancestorsOf(element: Element): Element[] {
  const ancestors = [];
  for (let above = element.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}
