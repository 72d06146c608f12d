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

/** Tells the style sheet the scene's proportions, so that the canvas's frame has no bars. */
export function fitFrame(frame: HTMLElement, { size }: World): void {
  frame.style.setProperty("--ratio", String(size ? Math.min(Math.max(size.x / size.y, 0.4), 4) : 1));
}
