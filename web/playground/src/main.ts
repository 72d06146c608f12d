/** Shows the page that the address names. Routes follow a `#`, so that any static host can serve them. */

import { element } from "./ui/dom.ts";
import { followHistory } from "./ui/history.ts";
import type { Page } from "./ui/page.ts";
import { themeButton } from "./ui/theme.ts";

const PAGES = new Map<string, () => Promise<{ show: Page }>>([
  ["gallery", () => import("./pages/gallery.ts")],
  ["scene", () => import("./pages/scene.ts")],
  ["game", () => import("./pages/game.ts")],
  ["editor", () => import("./pages/editor.ts")],
  ["tuner", () => import("./pages/tuner.ts")],
  ["tumble", () => import("./pages/tumble.ts")],
  ["manual", () => import("./pages/manual.ts")],
]);

const main = document.querySelector("main") as HTMLElement;
let visit: AbortController | undefined;

async function route(scroll: number): Promise<void> {
  const isFirst = !visit;
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [name = "gallery", ...path] = location.hash.slice(1).split("/").filter(Boolean);
  for (const link of document.querySelectorAll<HTMLElement>("[data-pages]")) {
    link.ariaCurrent = link.dataset.pages?.split(" ").includes(name) ? "page" : null;
  }
  try {
    const page = await PAGES.get(name)?.();
    if (signal.aborted) return;
    if (!page) throw new Error(`There is no page called "${name}".`);
    main.replaceChildren();
    main.className = `${name}-page`;
    scrollTo(0, 0);
    if (!isFirst) main.focus({ preventScroll: true });
    await page.show(main, path, signal);
    if (scroll && !signal.aborted) scrollTo(0, scroll);
  } catch (error) {
    if (!signal.aborted) showFailure(error as Error);
  }
  document.title = `${main.querySelector("h1")?.textContent} · Hazumi`;
}

function showFailure({ message }: Error): void {
  main.className = "failure-page";
  main.replaceChildren(
    element("h1", {}, "That didn't open"),
    element("p", { role: "alert" }, message),
    element("a", { href: "#/", class: "button primary" }, "Back to the gallery"),
  );
}

document.querySelector(".masthead")?.append(themeButton());
followHistory(route);
