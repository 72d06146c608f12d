import { Spring } from "./spring.ts";
import { type TuningOptions, transition } from "./tuning.ts";
import { check, TAU } from "./value.ts";

/** How far the easing's straight pieces may be from the spring, as a share of the distance. */
const TOLERANCE = 0.002;

/** A CSS timing function and how long to run it. As a string it is both, ready for a `transition`. */
export interface Easing {
  /** In seconds, to the millisecond. */
  duration: number;
  /** `linear(0, …, 1)`. */
  easing: string;
  toString(): string;
}

/**
 * The spring's way from 0 to 1. `velocity` is its speed at the start, in whole distances a second.
 * The damping ratio must be at least 0.001, since an easing has to end.
 */
export function cssEasing(options: TuningOptions = {}, velocity = 0): Easing {
  const spring = new Spring(0, options);
  const omega = TAU * spring.tuning.frequency;
  const damping = 2 * omega * check("dampingRatio", spring.tuning.dampingRatio, 0.001, 1e6);
  spring.target = 1;
  spring.velocity = check("velocity", velocity, -100 * omega, 100 * omega);
  const duration = Math.ceil(spring.settlingTime * 1000) / 1000;

  const rounded = (value: number) => Math.round(value * 1e4) / 1e4;
  let easing = "linear(0";
  for (let time = 0; time < duration; ) {
    const [xx, xv, , vv] = transition(spring.tuning, time);
    if (time) easing += `, ${rounded(1 - xx + xv * velocity)} ${rounded((100 * time) / duration)}%`;
    // The acceleration's own energy bounds it from here on, and a chord of length t strays acceleration·t²/8.
    const second = -omega * omega * xv - damping * vv;
    const third = -omega * omega * vv - damping * second;
    const acceleration = omega * omega * vv + velocity * second;
    const jerk = omega * omega * second + velocity * third;
    time += Math.sqrt((8 * TOLERANCE) / Math.hypot(acceleration, jerk / omega));
  }
  easing += ", 1)";
  return { duration, easing, toString: () => `${duration}s ${easing}` };
}
