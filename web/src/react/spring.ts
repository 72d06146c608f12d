import { useEffect, useState } from "react";
import {
  type AnimateOptions,
  animate,
  type Point,
  Spring,
  type SpringOptions,
  tuning,
} from "../spring/index.ts";
import type { Output } from "../spring/value.ts";
import { useLatest } from "./follow.ts";

/** A spring that starts at `target` and follows it. `onFrame` gets each value, to put on the page itself. */
export function useSpring(
  target: number,
  onFrame: (value: number) => void,
  options?: SpringOptions & AnimateOptions,
): Spring<number>;
export function useSpring(
  target: Point,
  onFrame: (value: Output<Point>) => void,
  options?: SpringOptions & AnimateOptions,
): Spring<Point>;
export function useSpring(
  target: number | Point,
  onFrame: (value: never) => void,
  { onRest, reducedMotion, ...description }: SpringOptions & AnimateOptions = {},
): Spring<number | Point> {
  const [spring] = useState(() => new Spring(target, description));
  const latest = useLatest({ onFrame, onRest });

  // In full, because `set` keeps the keys that are left out, and a prop that has gone means its default.
  const { frequency, dampingRatio } = tuning(description);
  const { precision } = description;
  useEffect(() => {
    spring.set({ frequency, dampingRatio, precision });
  }, [spring, frequency, dampingRatio, precision]);

  // By value, so that a render doesn't undo a `jump` or a target that a handler has set.
  const [x, y] = typeof target === "number" ? [target] : "x" in target ? [target.x, target.y] : target;
  useEffect(() => {
    spring.target = y === undefined ? x : [x, y];
  }, [spring, x, y]);

  useEffect(() => {
    const show = (value: unknown) => latest.current.onFrame(value as never);
    show(spring.value);
    return animate(spring, show, { reducedMotion, onRest: () => latest.current.onRest?.() });
  }, [spring, reducedMotion, latest]);
  return spring;
}
