/** The four ways to describe a spring, and how to say any spring in each. */

import type { Tuning, TuningOptions } from "hazumi/spring";
import type { Range } from "../ui/controls.ts";

export interface Description {
  /** In the page's address. */
  name: string;
  label: string;
  ranges: Range[];
  /** The Rust constructor, which takes the values in order. */
  rust(values: string[]): string;
  options(values: number[]): TuningOptions;
  from(spring: Tuning): number[];
}

const TAU = 2 * Math.PI;

export const DESCRIPTIONS: Description[] = [
  {
    name: "duration",
    label: "Duration",
    ranges: [
      { label: "Duration", min: 0.1, max: 3, step: 0.01, unit: "s" },
      { label: "Bounce", min: -0.7, max: 0.95, step: 0.01 },
    ],
    rust: (values) => `from_duration(${values.join(", ")})`,
    options: ([duration, bounce]) => ({ duration, bounce }),
    from: ({ frequency, dampingRatio }) => [
      1 / frequency,
      dampingRatio > 1 ? 1 / dampingRatio - 1 : 1 - dampingRatio,
    ],
  },
  {
    name: "frequency",
    label: "Frequency",
    ranges: [
      { label: "Frequency", min: 0.3, max: 10, step: 0.01, unit: "Hz" },
      { label: "Damping ratio", min: 0.02, max: 3.5, step: 0.01 },
    ],
    rust: (values) => `from_frequency(${values.join(", ")})`,
    options: ([frequency, dampingRatio]) => ({ frequency, dampingRatio }),
    from: ({ frequency, dampingRatio }) => [frequency, dampingRatio],
  },
  {
    name: "stiffness",
    label: "Stiffness",
    ranges: [
      { label: "Stiffness", min: 4, max: 1000, step: 1 },
      { label: "Damping", min: 1, max: 100, step: 0.1 },
      { label: "Mass", min: 0.1, max: 10, step: 0.1 },
    ],
    rust: (values) => `from_stiffness(${values.join(", ")})`,
    options: ([stiffness, damping, mass]) => ({ stiffness, damping, mass }),
    from({ frequency, dampingRatio }) {
      const omega = TAU * frequency;
      // A lighter mass keeps a quick spring within the sliders' reach.
      const mass = Math.max(
        0.1,
        Math.floor(10 * Math.min(1, 1000 / omega ** 2, 50 / (dampingRatio * omega))) / 10,
      );
      return [mass * omega ** 2, 2 * mass * dampingRatio * omega, mass];
    },
  },
  {
    name: "per-frame",
    label: "Per frame",
    ranges: [
      { label: "Spring", min: 0.001, max: 1, step: 0.001 },
      { label: "Friction", min: 0.2, max: 0.995, step: 0.001 },
    ],
    rust: (values) => `from_per_frame(${values.join(", ")}, 60.0)`,
    options: ([spring, friction]) => ({ perFrame: { spring, friction } }),
    from({ frequency, dampingRatio }) {
      const turn = (TAU * frequency) / 60;
      const friction = Math.exp(-2 * dampingRatio * turn);
      const split = turn * Math.sqrt(Math.abs(1 - dampingRatio ** 2));
      const swing = dampingRatio < 1 ? Math.cos(split) : Math.cosh(split);
      return [(1 + friction - 2 * Math.sqrt(friction) * swing) / friction, friction];
    },
  },
];
