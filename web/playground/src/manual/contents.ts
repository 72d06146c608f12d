/** The ways round the manual: its front page, the list beside a chapter, and the links at a chapter's foot. */

import { box, element } from "../ui/dom.ts";
import { addressOf, type Chapter, PARTS, READING_ORDER } from "./chapters.ts";
import { render } from "./markdown.ts";

/** Wide enough for the contents to stand beside the text, as in `manual.css`. */
const WIDE = "(width >= 900px)";

export function frontPage(): HTMLElement {
  const card = (chapter: Chapter) => {
    const opening = render(chapter).querySelector("p")?.textContent ?? "";
    const sentence = opening.match(/^.{30,}?[.?](?=\s|$)/s)?.[0] ?? opening;
    const words = box("words", element("h3", {}, chapter.title), element("p", {}, sentence));
    return element("a", { class: "card", href: addressOf(chapter) }, words);
  };
  return box(
    "front",
    box(
      "heading",
      element("h1", {}, "The manual"),
      element("p", {}, "The examples run where they stand. Change a number, and run one again."),
    ),
    ...PARTS.map(({ title, chapters }) =>
      element("section", {}, element("h2", {}, title), box("shelf", ...chapters.map(card))),
    ),
  );
}

/** Every chapter, with the sections of the one that is open. It is folded away on a narrow screen. */
export function contents(open: Chapter | undefined, article: HTMLElement, signal: AbortSignal): HTMLElement {
  const item = (chapter: Chapter) => {
    const isOpen = chapter === open;
    const link = element("a", { href: addressOf(chapter), "aria-current": isOpen && "page" }, chapter.title);
    const sections = Array.from(
      isOpen ? article.querySelectorAll("h2, h3") : [],
      ({ id, tagName, textContent }) =>
        element(
          "li",
          { class: tagName === "H3" && "minor" },
          element("a", { href: addressOf(chapter, id) }, textContent),
        ),
    );
    return element("li", {}, link, sections.length > 0 && element("ul", {}, ...sections));
  };
  const parts = PARTS.flatMap(({ title, chapters }) => [
    element("p", {}, title),
    element("ul", {}, ...chapters.map(item)),
  ]);
  const wide = matchMedia(WIDE);
  const details = element(
    "details",
    { class: "contents", open: wide.matches },
    element("summary", { class: "button" }, "Contents"),
    element("nav", { "aria-label": "Contents" }, ...parts),
  );
  const fold = () => {
    details.open = wide.matches;
  };
  wide.addEventListener("change", fold, { signal });
  details.onclick = ({ target }) => (target as Element).closest("a") && fold();
  details.ontoggle = () => {
    const list = details.lastElementChild as HTMLElement;
    const current = list.querySelector("[aria-current]")?.parentElement;
    if (current)
      list.scrollTop = current.offsetTop - Math.max(0, list.clientHeight - current.offsetHeight) / 2;
  };
  return details;
}

export function pager(chapter: Chapter): HTMLElement | undefined {
  const at = READING_ORDER.indexOf(chapter);
  if (at < 0) return undefined;
  const link = (to: Chapter | undefined, rel: string, label: string) =>
    to && element("a", { class: "card", rel, href: addressOf(to) }, element("small", {}, label), to.title);
  return element(
    "nav",
    { class: "pager", "aria-label": "Reading order" },
    link(READING_ORDER[at - 1], "prev", "Previous"),
    link(READING_ORDER[at + 1], "next", "Next"),
  );
}
