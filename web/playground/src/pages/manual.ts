/** The manual. Its routes are `manual`, `manual/CHAPTER` and `manual/CHAPTER/ANCHOR`. */

import { addressOf, CHAPTERS, type Chapter } from "../manual/chapters.ts";
import { contents, frontPage, pager } from "../manual/contents.ts";
import { enliven } from "../manual/listings.ts";
import { render } from "../manual/markdown.ts";
import { searchBox } from "../manual/search-box.ts";
import { box, element } from "../ui/dom.ts";
import type { Page } from "../ui/page.ts";

export const show: Page = async (main, [name, anchor], signal) => {
  const chapter = CHAPTERS.find((each) => each.name === name);
  if (name && !chapter) throw new Error(`The manual has no page called "${name}".`);
  const text = chapter ? article(chapter, signal) : frontPage();
  main.append(
    box("guide", searchBox(signal), contents(chapter, text, signal)),
    box("leaf", text, chapter && pager(chapter)),
  );

  const target = Array.from(text.querySelectorAll<HTMLElement>("[id]")).find(
    ({ id }) => encodeURIComponent(id) === anchor,
  );
  const goToTarget = () => {
    if (!target) return scrollTo(0, 0);
    target.scrollIntoView();
    target.focus({ preventScroll: true });
  };
  // A link to the address that is already shown makes no move in the history.
  const onClick = ({ target }: Event) =>
    (target as Element).closest("a")?.href === location.href && goToTarget();
  main.addEventListener("click", onClick, { signal });

  // Until these have their sizes, a place in the page would not stay put.
  const images = Array.from(text.querySelectorAll("img"), (image) => image.decode());
  await Promise.allSettled([...images, document.fonts.ready]);
  if (target && !signal.aborted) goToTarget();
};

function article(chapter: Chapter, signal: AbortSignal): HTMLElement {
  const made = element("article", { class: "prose" }, render(chapter));
  for (const heading of made.querySelectorAll<HTMLElement>("h2, h3, h4")) {
    heading.tabIndex = -1;
    if (heading.querySelector("a")) continue;
    heading.append(element("a", { href: addressOf(chapter, heading.id) }, ...heading.childNodes));
  }
  for (const table of made.querySelectorAll("table")) {
    const scroller = element("div", { class: "table", tabindex: 0 });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  for (const cell of made.querySelectorAll("td")) cell.classList.toggle("long", cell.textContent.length > 40);
  // So that `--steps` is not broken after its hyphens.
  for (const code of made.querySelectorAll("code"))
    code.classList.toggle("short", code.textContent.length < 20);
  enliven(made, chapter.name, signal);
  return made;
}
