import { drivers, type Spring } from "./spring.ts";
import type { Output, Point } from "./value.ts";

export interface AnimateOptions {
  /** Called once each time the spring comes to rest, after the frame that shows it there. */
  onRest?: () => void;
  /** Whether to go straight to each target. By default, the user's `prefers-reduced-motion` decides. */
  reducedMotion?: boolean;
}

/**
 * Advances a spring with the display and hands each value to `onFrame`, beginning with the next frame. It asks
 * for no frames while the spring rests, and resumes when it is disturbed. Returns a function that stops it.
 * A spring has one driver: a second `animate` takes over from the first.
 */
export function animate<T extends number | Point>(
  spring: Spring<T>,
  onFrame: (value: Output<T>) => void,
  options: AnimateOptions = {},
): () => void {
  const preference = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
  let request = 0;
  let last = 0;

  const frame = (now: number) => {
    const isReduced = options.reducedMotion ?? preference?.matches;
    // A frame's time can be a little before the event that asked for it.
    const time = Math.max(now, last);
    const wasMoving = !spring.isAtRest;
    if (isReduced) spring.jump(spring.target as never);
    else spring.advance((time - last) / 1000);
    last = time;
    // The next frame is settled first, so that the callbacks may retarget, stop or throw.
    request = spring.isAtRest ? 0 : requestAnimationFrame(frame);
    onFrame(spring.value);
    if (wasMoving && spring.isAtRest && drivers.get(spring) === driver) options.onRest?.();
  };

  const driver = {
    wake() {
      if (request) return;
      last = performance.now();
      // There are no frames during server-side rendering.
      request = globalThis.requestAnimationFrame?.(frame);
    },
    stop() {
      if (drivers.get(spring) !== driver) return;
      drivers.delete(spring);
      if (request) cancelAnimationFrame(request);
    },
  };
  drivers.get(spring)?.stop();
  drivers.set(spring, driver);
  driver.wake();
  return driver.stop;
}
