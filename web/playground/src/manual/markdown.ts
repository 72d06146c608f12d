/** Turns a chapter into elements, with its links, anchors and images pointed at the site. */

import { Marked } from "marked";
import { element } from "../ui/dom.ts";
import { addressOf, CHAPTERS, type Chapter } from "./chapters.ts";

const IMAGES = import.meta.glob<string>("../../../../docs/images/*", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});
/** Source files that the site shows running. */
const SHOWN_AT: [path: RegExp, address: string][] = [
  [/^web\/playground\/src\/games\/([\w-]+)\.ts$/, "#/game/$1"],
  [/^crates\/hazumi-scene\/scenes\/([\w-]+)\.json$/, "#/scene/$1"],
  [/^(web\/playground\/src\/games|crates\/hazumi-scene\/scenes)\/?$/, "#/"],
];

// As in the rest of the site, no text becomes markup.
const marked = new Marked({
  renderer: { html: ({ text }) => (text.startsWith("<!--") ? "" : element("p", {}, text).innerHTML) },
});

/** The result is inert, so it fetches no image until it is put in the page. */
export function render(chapter: Chapter): DocumentFragment {
  const template = element("template");
  template.innerHTML = marked.parser(chapter.tokens);
  const { content } = template;
  nameHeadings(content);
  for (const link of content.querySelectorAll("a")) redirect(link, chapter);
  for (const image of content.querySelectorAll("img")) {
    const { path } = resolve(image.getAttribute("src") ?? "", chapter);
    image.src = IMAGES[`../../../../${path}`] ?? image.src;
  }
  return content;
}

/** Gives headings the anchors that GitHub does, so that one link serves in both places. */
function nameHeadings(content: DocumentFragment): void {
  const counts = new Map<string, number>();
  for (const heading of content.querySelectorAll<HTMLElement>("h1, h2, h3, h4")) {
    const slug = heading.textContent
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");
    const count = counts.get(slug) ?? 0;
    counts.set(slug, count + 1);
    heading.id = count ? `${slug}-${count}` : slug;
  }
}

function resolve(reference: string, from: Chapter): { path?: string; anchor: string } {
  const { protocol, pathname, hash } = new URL(reference, `file:///${from.path}`);
  return { path: protocol === "file:" ? decodeURI(pathname.slice(1)) : undefined, anchor: hash.slice(1) };
}

function redirect(link: HTMLAnchorElement, from: Chapter): void {
  const { path, anchor } = resolve(link.getAttribute("href") ?? "", from);
  if (path === undefined) return;
  const chapter = CHAPTERS.find((each) => each.path === path);
  const shown = SHOWN_AT.find(([pattern]) => pattern.test(path));
  if (chapter) link.href = addressOf(chapter, anchor);
  else if (shown) link.href = path.replace(...shown);
  else link.replaceWith(element("span", { title: `In the repository: ${path}` }, ...link.childNodes));
}
