/** What the editor's parts share: the text, the world that shows it, and whether that is edited or played. */

import { HazumiError, type Stage } from "hazumi";
import { Forecast } from "./board/forecast.ts";
import { Sketch, sized } from "./board/sketch.ts";
import { Viewport } from "./board/viewport.ts";
import { bodyOf, type Change, type Item, isMoving, type SceneJson } from "./model/scene.ts";
import { Source } from "./source.ts";

/**
 * `edited`: the text is new, and `checked`: it has been read. `starting`: it is about to be played.
 * `loaded`: the world is at a scene's start. `changed`: anything that is shown. `toggle`: a key asks to play or edit.
 */
type Notice = "edited" | "checked" | "starting" | "loaded" | "changed" | "toggle";

export class Studio {
  readonly stage: Stage;
  readonly source: Source;
  readonly sketch: Sketch;
  readonly viewport: Viewport;
  readonly forecast = new Forecast(() => this.tell("changed"));
  /** The last scene that the text described without an error. */
  scene: SceneJson | undefined;
  text: string;
  isPlaying = false;
  snaps = true;
  /** Why the last edit can't be made. */
  refusal: string | undefined;
  readonly #events = new EventTarget();
  #showsPaths = true;
  /** The moving bodies that were last selected. Their paths stay while a ramp is moved. */
  #picked: Item[] = [];

  constructor(stage: Stage, code: HTMLElement, text: string) {
    this.stage = stage;
    this.text = text;
    this.sketch = new Sketch(stage.world);
    this.viewport = new Viewport(stage, () => this.tell("changed"));
    this.source = new Source(code, text, {
      edited: (text) => {
        this.text = text;
        this.tell("edited");
      },
      checked: () => {
        const { scene } = this.source;
        // A change to a comment or the layout doesn't stop the scene.
        const isSame = this.isPlaying && JSON.stringify(scene) === JSON.stringify(this.scene);
        this.refusal = undefined;
        this.scene = scene ?? this.scene;
        this.#pick();
        if (scene && !isSame) this.edit();
        this.tell("checked");
        this.tell("changed");
      },
      selected: () => {
        this.refusal = undefined;
        if (this.#pick() && !this.isPlaying) this.#predict();
        this.tell("changed");
      },
      play: () => this.tell("toggle"),
    });
    stage.world.paused = true;
  }

  get selection(): Item[] {
    return this.source.selection;
  }

  get showsPaths(): boolean {
    return this.#showsPaths;
  }
  set showsPaths(showsPaths: boolean) {
    this.#showsPaths = showsPaths;
    this.#predict();
    this.tell("changed");
  }

  on(type: Notice, listener: () => void): void {
    this.#events.addEventListener(type, listener);
  }

  tell(type: Notice): void {
    this.#events.dispatchEvent(new Event(type));
  }

  /** Shows the scene's start, as the text has it. */
  edit(): void {
    this.#show(this.scene ?? {});
  }

  /** Loads the scene's start to be stepped, without what the sketch adds to it. */
  play(): void {
    this.source.settle();
    this.tell("starting");
    this.stage.world.load(sized(this.scene ?? {}));
    this.isPlaying = true;
    this.refusal = undefined;
    this.forecast.clear();
    this.tell("loaded");
    this.tell("changed");
  }

  /** Shows what a change would do, and leaves the text alone. */
  preview(change: Change): void {
    if (!this.source.scene) return;
    const scene = structuredClone(this.source.scene);
    change(scene);
    try {
      this.refusal = undefined;
      this.#show(scene);
    } catch (error) {
      if (!(error instanceof HazumiError)) throw error;
      this.refusal = error.message;
      this.tell("changed");
    }
  }

  commit(change: Change): void {
    this.refusal = this.source.commit(change);
    if (this.sketch.scene !== this.scene) this.edit();
    this.tell("changed");
  }

  destroy(): void {
    this.source.destroy();
    this.forecast.clear();
  }

  #show(scene: SceneJson): void {
    this.sketch.show(scene);
    this.stage.world.paused = true;
    this.isPlaying = false;
    this.viewport.update();
    this.#predict();
    this.tell("loaded");
    this.tell("changed");
  }

  /** Returns whether any moving body is selected. */
  #pick(): boolean {
    const moving = this.selection.filter((item) => {
      const body = bodyOf(this.scene ?? {}, item);
      return body && isMoving(body);
    });
    if (moving.length > 0) this.#picked = moving;
    return moving.length > 0;
  }

  #predict(): void {
    if (this.#showsPaths && !this.isPlaying) this.forecast.follow(this.sketch.scene, this.#picked);
    else this.forecast.clear();
  }
}
