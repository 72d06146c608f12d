import { button } from "./controls.ts";
import { element } from "./dom.ts";

/** How long the tapping must have stopped before a tap can start a new game, in milliseconds. */
const LULL = 1200;

/** The result of a game, laid over its table. */
export function endingCard(playAgain: () => void) {
  const [verdict, total] = [element("h2"), element("p")];
  const again = button("Play again", "restart", playAgain, "primary");
  const attributes = { class: "ending", role: "alert", tabindex: -1, hidden: true };
  const card = element("div", attributes, verdict, total, again);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitForLull = () => {
    clearTimeout(timer);
    again.classList.add("waiting");
    timer = setTimeout(() => again.classList.remove("waiting"), LULL);
  };
  card.addEventListener("pointerdown", () => again.classList.contains("waiting") && waitForLull());
  return {
    element: card,
    show(reason: string, points: string): void {
      verdict.textContent = reason;
      total.textContent = points;
      card.hidden = false;
      waitForLull();
      // Not the button itself: a last press of Space would start a new game unseen.
      card.focus({ preventScroll: true });
    },
  };
}
