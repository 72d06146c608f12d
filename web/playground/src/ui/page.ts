import { Stage, type StageOptions, type World } from "hazumi";

/** Fills `main`. `path` is the rest of the route, and `signal` aborts when the user leaves. */
export type Page = (main: HTMLElement, path: string[], signal: AbortSignal) => void | Promise<void>;

/** A stage that ends, with its world, when `signal` aborts. */
export function stageUntil(
  signal: AbortSignal,
  canvas: HTMLCanvasElement,
  world: World,
  options?: StageOptions,
): Stage {
  const stage = new Stage(canvas, world, options);
  signal.addEventListener("abort", () => {
    stage.destroy();
    world.dispose();
  });
  return stage;
}

/** Gives a canvas the keys. The focus ring is for those who Tab to it. */
export function focusQuietly(canvas: HTMLCanvasElement): void {
  canvas.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
}

/** Gives the keys back to the canvas after a click on one of these controls. A keyboard keeps its place. */
export function returnKeys(
  canvas: HTMLCanvasElement,
  controls: HTMLElement,
  selector = "button, input",
): void {
  let isByPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    controls.addEventListener(type, () => {
      isByPointer = type === "pointerdown";
    });
  }
  controls.addEventListener("click", (event) => {
    // The path, because a button may have replaced what was clicked inside it.
    const isOnControl = event
      .composedPath()
      .some((each) => each instanceof Element && each.matches(selector));
    if (isByPointer && isOnControl) focusQuietly(canvas);
  });
}

/** Tells the style sheet the scene's proportions, so that the canvas's frame has no bars. */
export function fitFrame(frame: HTMLElement, { size }: World): void {
  frame.style.setProperty("--ratio", String(size ? Math.min(Math.max(size.x / size.y, 0.4), 4) : 1));
}
