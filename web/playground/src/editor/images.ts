import type { Stage } from "hazumi";
import { button } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";

/**
 * Keeps the stage from fetching any image that the user hasn't seen listed and agreed to, since a request
 * tells its host who opened the scene. Call `review` whenever the scene has changed.
 */
export function askBeforeFetching(stage: Stage) {
  const allowed = new Set<string>();
  const waiting = new Set<string>();
  const list = element("ul");
  const failure = element("p", { class: "note", role: "status" });
  const allow = () => {
    for (const url of waiting) allowed.add(url);
    reset();
  };
  const question = element(
    "div",
    { class: "notice", role: "alert", hidden: true },
    "This scene has images. Loading them contacts these addresses:",
    list,
    button("Load images", undefined, allow),
  );

  function resolveImage(source: string): string | undefined {
    if (source.startsWith("data:image/")) return source;
    const url = URL.canParse(source, location.href) ? new URL(source, location.href).href : "";
    if (allowed.has(url)) return url;
    if (!/^https?:/.test(url)) {
      failure.textContent = `The image "${source.slice(0, 200)}" isn't a web address, so a placeholder is drawn.`;
    } else if (!waiting.has(url)) {
      waiting.add(url);
      list.append(element("li", {}, url));
      question.hidden = false;
    }
    return undefined;
  }
  function reset(): void {
    waiting.clear();
    list.replaceChildren();
    failure.replaceChildren();
    question.hidden = true;
    stage.set({ resolveImage });
  }

  stage.on("error", ({ error }) => failure.replaceChildren(`The ${error.message}.`));
  reset();
  // A reset has every image decoded again, so it waits for something to take back.
  const review = () => {
    if (!question.hidden || failure.textContent) reset();
  };
  return { question, failure, review };
}
