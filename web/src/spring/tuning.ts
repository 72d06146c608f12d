/** The four descriptions of a spring, and its closed form. The Rust crate's tuning.rs has the derivations. */

import { check, TAU } from "./value.ts";

export interface Tuning {
  /** The undamped frequency, in Hz. */
  readonly frequency: number;
  /** 0 swings for ever, 1 is the quickest that doesn't overshoot, and more creeps. */
  readonly dampingRatio: number;
}

/** One description of a spring, as in a scene file. Keys of two descriptions can't be mixed. */
export interface TuningOptions {
  /** The undamped frequency, in Hz; 2 by default. */
  frequency?: number;
  /** 0.5 by default. */
  dampingRatio?: number;
  /** 100 by default. */
  stiffness?: number;
  /** 10 by default. */
  damping?: number;
  /** 1 by default. */
  mass?: number;
  /** The undamped period, in seconds; 0.5 by default. */
  duration?: number;
  /** From creeping near −1, through no overshoot at 0 (the default), to swinging for ever at 1. */
  bounce?: number;
  /** The constants of `velocity = (velocity + spring * (target - position)) * friction`. */
  perFrame?: { spring: number; friction?: number; frameRate?: number };
}

export interface SpringOptions extends TuningOptions {
  /** How near the target counts as there; 0.001 by default. */
  precision?: number;
}

const DESCRIPTIONS = [
  ["frequency", "dampingRatio"],
  ["stiffness", "damping", "mass"],
  ["duration", "bounce"],
  ["perFrame"],
];
/** Longer than any spring takes to settle, in seconds. */
export const FOR_EVER = 1e18;

/** The keys of the description that `options` uses, if it uses any. */
export function description(options: SpringOptions): string[] | undefined {
  const keys = Object.keys(options).filter(
    (key) => key !== "precision" && options[key as "mass"] !== undefined,
  );
  const found = DESCRIPTIONS.find((names) => names.includes(keys[0]));
  for (const key of keys) {
    if (!DESCRIPTIONS.flat().includes(key)) throw new TypeError(`${key} is not an option of a spring`);
    if (!found?.includes(key)) throw new TypeError(`${key} can't be used with ${keys[0]}`);
  }
  return found;
}

/** Turns any description of a spring into its frequency and damping ratio. */
export function tuning(options: TuningOptions = {}): Tuning {
  const kind = description(options)?.[0];
  const { stiffness = 100, damping = 10, mass = 1, duration = 0.5, bounce = 0, perFrame } = options;
  let { frequency = 2, dampingRatio = 0.5 } = options;
  if (kind === "stiffness") {
    const omega = Math.sqrt(check("stiffness", stiffness, 1e-30) / check("mass", mass, 1e-30));
    frequency = omega / TAU;
    dampingRatio = check("damping", damping, 0) / (2 * mass * omega);
  } else if (kind === "duration") {
    frequency = 1 / check("duration", duration, 1e-6, 1e6);
    dampingRatio = check("bounce", bounce, -0.999, 1) < 0 ? 1 / (1 + bounce) : 1 - bounce;
  } else if (perFrame) {
    const { spring, friction = 1, frameRate = 60, ...unknown } = perFrame;
    for (const key in unknown) throw new TypeError(`perFrame.${key} is not an option of a spring`);
    const root = Math.sqrt(check("perFrame.friction", friction, 1e-6, 1));
    const pull = friction * check("perFrame.spring", spring, 1e-30, (1 + root) ** 2 / friction);
    const swing = (pull - ((1 - friction) / (1 + root)) ** 2) / (4 * root);
    const decay = Math.abs(Math.log(friction)) / 2;
    const fast = decay + 2 * Math.asinh(Math.sqrt(-swing));
    const omega =
      swing < 0
        ? Math.sqrt(-fast * Math.log1p(pull / Math.expm1(-fast)))
        : Math.hypot(2 * Math.asin(Math.sqrt(Math.min(swing, 1))), decay);
    frequency = (omega * check("perFrame.frameRate", frameRate, 1, 1e4)) / TAU;
    dampingRatio = decay / omega;
  }
  return {
    frequency: check("frequency", frequency, 1e-6, 1e6),
    dampingRatio: check("dampingRatio", dampingRatio, 0, 1e6),
  };
}

export function precision({ precision = 0.001 }: SpringOptions): number {
  return check("precision", precision, 1e-12, 1e12);
}

/** The matrix, by rows, that takes (offset, velocity) on by `seconds`. Negative and NaN times count as 0. */
export function transition({ frequency, dampingRatio }: Tuning, seconds: number): number[] {
  const time = seconds > 0 ? Math.min(seconds, FOR_EVER) : 0;
  const omega = TAU * frequency;
  const decay = dampingRatio * omega;
  const split = Math.sqrt(Math.abs(omega - decay) * (omega + decay));
  if (omega > decay) {
    const envelope = Math.exp(-decay * time);
    const cos = envelope * Math.cos(split * time);
    const reach = (envelope * Math.sin(split * time)) / split;
    return [cos + decay * reach, reach, -omega * omega * reach, cos - decay * reach];
  }
  const fast = decay + split;
  const slow = (omega * omega) / fast;
  const envelope = Math.exp(-slow * time);
  const reach = envelope * (split ? -Math.expm1(-2 * split * time) / (2 * split) : time);
  return [envelope + slow * reach, reach, -omega * omega * reach, Math.exp(-fast * time) - slow * reach];
}
