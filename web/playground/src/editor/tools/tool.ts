/** A tool turns presses into changes. It knows nothing of what pressed: a mouse, a finger or a key. */

import type { Sketch } from "../board/sketch.ts";
import type { Snapping } from "../board/snapping.ts";
import type { Change, Item, SceneJson } from "../model/scene.ts";
import type { Pair } from "../model/vectors.ts";

export interface Pointer {
  /** In the scene. */
  at: Pair;
  /** How far off a press may be, in scene pixels. */
  reach: number;
  shift: boolean;
  snap: Snapping;
}

export interface Context {
  /** As the text has it. */
  scene: SceneJson;
  sketch: Sketch;
  selection: Item[];
  /** CSS pixels to a scene pixel. */
  scale: number;
  /** The value of the tool's chosen option. */
  option: string;
}

/** What would happen if the pointer were released now. */
export interface Outcome {
  change?: Change;
  select?: Item[];
  /** A line to draw, in the scene. */
  guide?: Pair[];
  /** A measurement to show by the pointer. */
  label?: string;
  /** Why nothing will happen. */
  advice?: string;
}

export interface Gesture {
  /** What to select as it begins. */
  select?: Item[];
  drag(pointer: Pointer): Outcome;
  /** For a release where the press was. */
  tap?(pointer: Pointer): Outcome;
}

export interface Tool {
  name: string;
  /** The letter that chooses it. */
  key: string;
  /** SVG path data, in a square of 24. */
  icon: string;
  hint: string;
  /** In place of `hint`, for some of its options. */
  hints?: Record<string, string>;
  options?(scene: SceneJson, selection: Item[]): [value: string, label: string][];
  begin?(context: Context, press: Pointer): Gesture;
  /** For a tool that also takes its points one tap at a time. */
  through?(context: Context, points: Pair[], isClosed: boolean): Outcome;
}
