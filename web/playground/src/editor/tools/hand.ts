/** The tool in hand and the gesture under way. A gesture is previewed as it goes, and is one edit when it ends. */

import { Snapping } from "../board/snapping.ts";
import { distance, type Pair } from "../model/vectors.ts";
import type { Studio } from "../studio.ts";
import { field } from "./fields.ts";
import { launch } from "./launch.ts";
import { joint, spring } from "./links.ts";
import { pan, select } from "./select.ts";
import { ball, box, curve, line, polygon } from "./shapes.ts";
import { tiles } from "./tiles.ts";
import type { Context, Gesture, Outcome, Pointer, Tool } from "./tool.ts";

export const TOOLS = [select, pan, line, curve, ball, box, polygon, tiles, field, spring, joint, launch];

interface Press {
  pointer: Pointer;
  gesture?: Gesture;
  hasMoved: boolean;
}

export class Hand {
  tool: Tool = select;
  /** Where it last was over the board. */
  pointer: Pointer | undefined;
  outcome: Outcome = {};
  /** The points tapped so far, for a tool that takes them one at a time. */
  points: Pair[] = [];
  readonly #studio: Studio;
  readonly #options = new Map<Tool, string>();
  #press: Press | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
    // A gesture holds places in the scene that it began on, which an undo or typing may take away.
    studio.on("edited", () => this.#drop());
    studio.on("starting", () => {
      this.finish();
      this.#drop();
    });
  }

  get isPressed(): boolean {
    return this.#press !== undefined;
  }

  get isBusy(): boolean {
    return this.isPressed || this.points.length > 0;
  }

  get options(): [value: string, label: string][] {
    return this.tool.options?.(this.#studio.scene ?? {}, this.#studio.selection) ?? [];
  }

  get option(): string {
    const values = this.options.map(([value]) => value);
    return values.find((value) => value === this.#options.get(this.tool)) ?? values[0];
  }
  set option(option: string) {
    this.#options.set(this.tool, option);
    this.#studio.tell("changed");
  }

  /** With `sketch.scene`, for what is shown while a gesture goes on. */
  context(scene = this.#studio.scene ?? {}): Context {
    const { sketch, selection, viewport } = this.#studio;
    return { scene, sketch, selection, scale: viewport.scale, option: this.option };
  }

  /** `at` is in the scene, and `reach` in CSS pixels. Alt turns snapping round. */
  pointerAt(at: Pair, reach: number, { shiftKey, altKey }: { shiftKey: boolean; altKey: boolean }): Pointer {
    const { scene = {}, snaps, viewport } = this.#studio;
    const snap = new Snapping(scene, viewport.scale, snaps !== altKey);
    return { at, reach: reach / viewport.scale, shift: shiftKey, snap };
  }

  take(tool: Tool): void {
    this.finish();
    this.tool = tool;
    if (this.#studio.isPlaying) this.#studio.edit();
    this.cancel();
  }

  down(pointer: Pointer): void {
    const { source } = this.#studio;
    source.settle();
    if (!source.scene) return;
    this.#studio.refusal = undefined;
    const gesture = this.points.length > 0 ? undefined : this.tool.begin?.(this.context(), pointer);
    this.#press = { pointer, gesture, hasMoved: false };
    if (gesture?.select) source.select(gesture.select);
    this.move(pointer);
  }

  move(pointer: Pointer | undefined): void {
    const press = this.#press;
    this.pointer = pointer;
    if (press && pointer) press.hasMoved ||= distance(pointer.at, press.pointer.at) > pointer.reach * 0.4;
    if (this.points.length > 0) {
      const next = pointer && !this.#endAt(pointer) ? [pointer.snap.point(pointer.at)] : [];
      const points = [...this.points, ...next];
      this.#show({ ...this.tool.through?.(this.context(), points, false), guide: points });
    } else if (pointer && press?.hasMoved && press.gesture) this.#show(press.gesture.drag(pointer));
    else this.#studio.tell("changed");
  }

  up(pointer: Pointer): void {
    const press = this.#press;
    if (!press) return;
    this.#press = undefined;
    if (this.tool.through && (this.points.length > 0 || !press.hasMoved)) {
      const end = this.#endAt(pointer);
      if (end) this.finish(end === "first");
      else this.points.push(pointer.snap.point(pointer.at));
      this.move(pointer);
    } else {
      this.#conclude(
        (press.hasMoved ? press.gesture?.drag(pointer) : press.gesture?.tap?.(press.pointer)) ?? {},
      );
    }
  }

  /** Ends a run of taps. */
  finish(isClosed = false): void {
    if (this.points.length > 0)
      this.#conclude(this.tool.through?.(this.context(), this.points, isClosed) ?? {});
  }

  /** Takes back the last tap of a run. */
  retreat(): void {
    this.points.pop();
    if (this.points.length > 0) this.move(this.pointer);
    else this.cancel();
  }

  /** Ends a press without an edit. A run of taps goes on. */
  lift(): void {
    this.#press = undefined;
    if (this.points.length > 0) this.move(undefined);
    else this.cancel();
  }

  cancel(): void {
    this.#drop();
    this.#show({});
  }

  #drop(): void {
    [this.#press, this.points, this.outcome] = [undefined, [], {}];
  }

  /** Which end of the run a tap here would be on. */
  #endAt({ at, reach, snap }: Pointer): "first" | "last" | undefined {
    const isOn = (point: Pair | undefined) =>
      point && Math.min(distance(at, point), distance(snap.point(at), point)) < reach * 0.6;
    if (isOn(this.points.at(-1))) return "last";
    return this.points.length > 2 && isOn(this.points[0]) ? "first" : undefined;
  }

  #show(outcome: Outcome): void {
    const studio = this.#studio;
    this.outcome = outcome;
    studio.refusal = undefined;
    if (outcome.select) studio.source.select(outcome.select);
    if (outcome.change) studio.preview(outcome.change);
    else if (!studio.isPlaying && studio.sketch.scene !== studio.scene) studio.edit();
    else studio.tell("changed");
  }

  #conclude({ change, select, advice }: Outcome): void {
    this.#drop();
    if (change) {
      this.#studio.commit(change);
      return;
    }
    this.#show({ select });
    this.#studio.refusal = advice;
    this.#studio.tell("changed");
  }
}
