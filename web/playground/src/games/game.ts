import type { Scene, Stage, World } from "hazumi";

/** What a game tells the page round it. */
export interface Scoreboard {
  /** Adds points, or takes them away. */
  score(points: number): void;
  /** Sets the figure that the game's `counter` names. */
  count(value: number | string): void;
  say(text: string): void;
  end(reason: string): void;
}

export interface Game {
  title: string;
  summary: string;
  rules: string;
  keys: [keys: string, meaning: string][];
  /** The label of the figure beside the score. */
  counter: string;
  scene: Scene;
  /** It suits a canvas of any shape, so it gets a wide one where there is room. */
  isFluid?: boolean;
  /** Sets up one round, in a new world made from `scene`. */
  play(world: World, stage: Stage, board: Scoreboard): void;
}
