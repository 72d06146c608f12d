/** The search field, and the results that drop from it. */

import { type Child, element } from "../ui/dom.ts";
import { type Found, search } from "./search.ts";

/** Words of a section that a result shows, and how many of them come before the match. */
const [EXCERPT, LEAD] = [24, 6];

/** Kept from page to page, so that the next result is one click away. */
let query = "";

export function searchBox(signal: AbortSignal): HTMLElement {
  const input = element("input", {
    type: "search",
    placeholder: "Search the manual",
    "aria-label": "Search the manual",
    "aria-keyshortcuts": "/",
    autocomplete: "off",
    autocapitalize: "off",
    maxlength: 200,
    value: query,
  });
  const count = element("p", { class: "note", role: "status" });
  const list = element("ol", { "aria-label": "Results" });
  const results = element("div", { class: "results", hidden: true }, count, list);
  const whole = element("div", { class: "search", role: "search" }, input, results);
  const close = () => {
    results.hidden = true;
  };

  input.oninput = input.onfocus = () => {
    query = input.value;
    const found = search(query);
    results.hidden = query.trim() === "";
    count.textContent = found.length > 0 ? "Best matches first" : `Nothing matches “${query}”.`;
    list.replaceChildren(...found.map(result));
  };
  whole.onkeydown = (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const at = stops.indexOf(event.target as HTMLInputElement);
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else if (event.key === "Escape") {
      input.focus();
      close();
    } else return;
    event.preventDefault();
  };
  list.onclick = close;
  // Not on losing the focus: Safari gives none to a link that is clicked.
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => whole.contains(target as Node) || close(), { signal });
  }
  const onSlash = (event: KeyboardEvent) => {
    if (event.key !== "/" || (event.target as Element).closest("input, [contenteditable]")) return;
    event.preventDefault();
    input.focus();
    input.select();
  };
  addEventListener("keydown", onSlash, { signal });
  return whole;
}

function result({ id, chapter, heading, prose, code, terms }: Found): HTMLElement {
  // Terms hold only letters and digits.
  const pattern = new RegExp(`(${terms.toSorted((a, b) => b.length - a.length).join("|")})`, "i");
  const marked = (text: string): Child[] =>
    text.split(pattern).map((piece, index) => (index % 2 ? element("mark", {}, piece) : piece));
  const isOnlyInCode = !pattern.test(`${chapter} ${heading} ${prose}`);
  const excerpt = excerptOf(isOnlyInCode ? code : prose, pattern);
  const title = element("strong", {}, ...marked(heading));
  const place = heading !== chapter && element("small", {}, chapter);
  return element("li", {}, element("a", { href: id }, title, place, element("p", {}, ...marked(excerpt))));
}

function excerptOf(text: string, pattern: RegExp): string {
  const words = text.trim().split(/\s+/);
  const match = words.findIndex((word) => pattern.test(word));
  const from = match < EXCERPT - LEAD ? 0 : match - LEAD;
  const to = from + EXCERPT;
  return (from > 0 ? "…" : "") + words.slice(from, to).join(" ") + (to < words.length ? "…" : "");
}
