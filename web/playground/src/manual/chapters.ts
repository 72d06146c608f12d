/** The manual's pages, from the repository's own Markdown, in reading order. */

import { lexer, type Token, type Tokens } from "marked";

const TEXTS = import.meta.glob<string>(
  [
    "./docs/*.md",
    "./{README,CHANGELOG,CONTRIBUTING}.md",
    "./{fuzz/README.md,LICENSE-*,web/examples/*.ts,crates/hazumi-scene/assets/*.json}",
  ],
  { base: "../../../../", query: "?raw", import: "default", eager: true },
);

const ORDER = {
  Start: ["readme", "first-game", "basics", "playground", "two-ideas", "coming-from"],
  Make: ["recipes", "symptoms", "platformer", "tiles", "gameplay", "machines", "rollback", "pictures"],
  "Pages and motion": ["motion", "dom", "react"],
  Reference: ["javascript", "stage", "scenes", "rust", "games", "cli"],
  "The project": ["performance", "architecture", "changelog", "contributing"],
};
/** Where a page of `docs` goes until it is given a place. */
const UNPLACED = "Reference";

export interface Chapter {
  /** In the page's address. */
  name: string;
  /** From the repository's root. */
  path: string;
  title: string;
  tokens: Token[];
}

function read([file, text]: [string, string]): Chapter {
  const path = file.slice("./".length);
  const name = path
    .replace(/^docs\/|\.md$/g, "")
    .replace(/\W/g, "-")
    .toLowerCase();
  const language = path.split(".")[1] ?? "text";
  const tokens = lexer(path.endsWith(".md") ? text : `# ${path}\n\n~~~~${language}\n${text}\n~~~~`);
  const heading = tokens.find((token): token is Tokens.Heading => token.type === "heading");
  return { name, path, title: heading?.text.replaceAll("`", "") ?? name, tokens };
}

/** With the files that are only linked to, such as the licences. */
export const CHAPTERS: Chapter[] = Object.entries(TEXTS).map(read);

const placed = Object.values(ORDER).flat();
const unplaced = CHAPTERS.filter(({ name, path }) => path.startsWith("docs/") && !placed.includes(name));

export const PARTS = Object.entries(ORDER).map(([title, names]) => ({
  title,
  chapters: names
    .flatMap((name) => CHAPTERS.filter((chapter) => chapter.name === name))
    .concat(title === UNPLACED ? unplaced : []),
}));
export const READING_ORDER: Chapter[] = PARTS.flatMap(({ chapters }) => chapters);

export function addressOf({ name }: Chapter, anchor?: string): string {
  return `#/manual/${name}${anchor ? `/${anchor}` : ""}`;
}
