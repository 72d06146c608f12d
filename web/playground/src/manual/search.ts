/** Finds the sections of the manual that best answer a query. */

import MiniSearch, { type Query } from "minisearch";
import { addressOf, READING_ORDER } from "./chapters.ts";
import { render } from "./markdown.ts";

interface Section {
  /** Its address. */
  id: string;
  chapter: string;
  heading: string;
  prose: string;
  code: string;
}

export interface Found extends Section {
  /** The words that matched, in lower case. */
  terms: string[];
}

const MOST_RESULTS = 12;
/** In letters. */
const SHORTEST_HALF = 3;
/** People ask in sentences, and these words would match everything. */
const FILLER = new Set("a an and are can do does how i in is it my of s t the to what why with".split(" "));

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

function sections(): Section[] {
  const all: Section[] = [];
  for (const chapter of READING_ORDER) {
    for (const block of render(chapter).children) {
      if (/^H\d$/.test(block.tagName)) {
        const id = addressOf(chapter, block.tagName === "H1" ? undefined : block.id);
        all.push({ id, chapter: chapter.title, heading: block.textContent, prose: "", code: "" });
      } else {
        const section = all[all.length - 1];
        section[block.tagName === "PRE" ? "code" : "prose"] += `${block.textContent} `;
      }
    }
  }
  return all;
}

function build(): MiniSearch<Section> {
  const fields = ["chapter", "heading", "prose", "code"];
  const lower = (term: string) => (FILLER.has(term.toLowerCase()) ? null : term.toLowerCase());
  const index = new MiniSearch<Section>({
    fields,
    storeFields: fields,
    tokenize: wordsOf,
    // `applyImpulse` is found by its whole name, and by "impulse".
    processTerm: (term) =>
      [...new Set([term, ...term.split(/(?<=[a-z])(?=[A-Z])/)])].flatMap((word) => lower(word) ?? []),
    searchOptions: {
      processTerm: lower,
      boost: { heading: 4, code: 0.3 },
      prefix: true,
      fuzzy: (term) => term.length > 4 && 0.25,
    },
  });
  index.addAll(sections());
  return index;
}

let index: MiniSearch<Section> | undefined;

/** Each way to read a word as two, so that "raycast" finds `castRay`, and "tilemap" a tile map. */
function halves(word: string): Query[] {
  const places = Array.from({ length: word.length - 2 * SHORTEST_HALF + 1 }, (_, at) => at + SHORTEST_HALF);
  return places.map((at) => ({
    queries: [word.slice(0, at), word.slice(at)],
    combineWith: "AND",
    // A filler has to fail its pair, and not drop out of it.
    processTerm: (term) => term.toLowerCase(),
    prefix: false,
    fuzzy: false,
  }));
}

export function search(query: string): Found[] {
  index ??= build();
  const queries = [query, ...wordsOf(query).flatMap(halves)];
  return index.search({ queries }).slice(0, MOST_RESULTS) as unknown as Found[];
}
