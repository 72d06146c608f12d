/** Mouse, touch and pen. The first to press is the world's pointer; further fingers only drag. */

import type { Vec2 } from "../geometry.ts";
import type { Body } from "../world/body.ts";
import { POINTER_EVENTS, type StageEvents } from "./options.ts";
import type { Listen, Stage } from "./stage.ts";

const MOST_FINGERS = 10;

interface Press {
  source: PointerEvent;
  /** 0 for the world's pointer. */
  finger: number;
  /** What was under it, and what it drags. */
  body: Body | undefined;
  dragged: Body | undefined;
}

export class Pointers {
  readonly #stage: Stage;
  readonly #presses = new Map<number, Press>();
  /** The last event of the world's pointer, while it is pressed or over the canvas. */
  #latest: PointerEvent | undefined;
  #hasPressed = false;

  constructor(stage: Stage, canvas: HTMLCanvasElement, listen: Listen) {
    this.#stage = stage;
    listen(canvas, "pointerdown", (event: PointerEvent) => this.#press(canvas, event));
    listen(canvas, "pointermove", (event: PointerEvent) => this.#move(event));
    listen(canvas, "pointerup", (event: PointerEvent) => this.#release(event, false));
    listen(canvas, "pointercancel", (event: PointerEvent) => this.#release(event, true));
    listen(canvas, "lostpointercapture", (event: PointerEvent) => {
      // Locking the pointer ends its capture, but the release still comes here.
      if ((canvas.getRootNode() as Document).pointerLockElement !== canvas) this.#release(event, true);
    });
    listen(canvas, "pointerleave", () => {
      if (!this.#mainPress) this.#latest = undefined;
    });
    // `touch-action` is read before a touch begins, too early to know whether it grabs anything.
    // Cancelling `touchstart` would lose the tap's click.
    listen(canvas, "touchmove", (event: TouchEvent) => {
      if (event.cancelable && this.#keepsTouch()) event.preventDefault();
    });
    // A long press would open a menu, and end the touch.
    listen(canvas, "contextmenu", (event) => {
      if (this.#mainPress?.source.pointerType === "touch" && this.#keepsTouch()) event.preventDefault();
    });
    listen(canvas, "wheel", (event: WheelEvent) => this.#wheel(event));
  }

  /** The camera has moved, so pointers that are still point somewhere new. */
  follow(): void {
    if (this.#latest) this.#send(0, this.#latest, this.#stage.world.pointer.down);
    for (const { finger, source } of this.#presses.values()) if (finger) this.#send(finger, source, true);
  }

  /** The world was replaced, perhaps by one that remembers a press which has since ended. */
  resume(): void {
    const { world } = this.#stage;
    if (this.#hasPressed && !this.#mainPress && world.pointer.down) world.setPointer(world.pointer, false);
  }

  cancel(): void {
    for (const { source } of this.#presses.values()) this.#release(source, true);
  }

  get #mainPress(): Press | undefined {
    return [...this.#presses.values()].find(({ finger }) => finger === 0);
  }

  #isInUse(finger: number): boolean {
    return [...this.#presses.values()].some((press) => press.finger === finger);
  }

  #keepsTouch(): boolean {
    const stage = this.#stage;
    const { touch = "auto", panZoom } = stage.options;
    if ([...this.#presses.values()].some(({ dragged }) => dragged)) return true;
    if (touch !== "auto") return touch === "capture";
    const isHeard = POINTER_EVENTS.some((type) => stage.handlers(type).length > 0);
    return panZoom || isHeard || stage.world.session.core.usesPointer;
  }

  #send(finger: number, source: PointerEvent, down: boolean): Vec2 {
    const { world } = this.#stage;
    const at = this.#stage.toScene(source.clientX, source.clientY);
    if (finger === 0) {
      this.#latest = source;
      world.setPointer(at, down);
    } else {
      world.session.core.setFinger(finger, at.x, at.y);
      world.session.wake();
    }
    return at;
  }

  #press(canvas: HTMLCanvasElement, source: PointerEvent): void {
    const id = source.pointerId;
    if (source.button !== 0 || this.#presses.has(id) || this.#presses.size > MOST_FINGERS) return;
    const stage = this.#stage;
    const { session } = stage.world;
    // Capture brings the release even from outside the canvas. A made-up or locked pointer can't have it.
    if (source.isTrusted && !canvas.ownerDocument.pointerLockElement) canvas.setPointerCapture(id);
    if ((stage.options.keys ?? "canvas") === "canvas")
      canvas.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    let finger = 0;
    while (this.#isInUse(finger)) finger++;
    const at = this.#send(finger, source, true);
    const key = session.core.draggableAt(at.x, at.y);
    const dragged = key === undefined ? undefined : session.body(key);
    const body = dragged ?? stage.bodyAt(at);
    this.#presses.set(id, { source, finger, body, dragged });
    this.#hasPressed = true;
    if (dragged) stage.tell("dragStart", { id, body: dragged });
    this.#tell("pointerDown", source, at, body);
  }

  #move(source: PointerEvent): void {
    const press = this.#presses.get(source.pointerId);
    if (!press) {
      const isFree = !this.#mainPress;
      const at = isFree ? this.#send(0, source, false) : this.#stage.toScene(source.clientX, source.clientY);
      this.#tell("pointerMove", source, at, undefined);
    } else if (source.isTrusted && (source.buttons & 1) === 0) {
      // While another button is held, a release arrives as a move.
      this.#release(source, false);
    } else {
      if (this.#stage.options.panZoom && !press.dragged) this.#panAndPinch(press, source);
      press.source = source;
      this.#tell("pointerMove", source, this.#send(press.finger, source, true), press.body);
    }
  }

  #release(event: PointerEvent, cancelled: boolean): void {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    this.#presses.delete(event.pointerId);
    const { world } = this.#stage;
    if (world.session.isDisposed) return;
    // A cancelling event has no position of its own.
    const source = cancelled ? press.source : event;
    const at = this.#send(press.finger, source, false);
    if (press.finger) world.session.core.liftFinger(press.finger);
    else if (cancelled || source.pointerType === "touch") this.#latest = undefined;
    if (press.dragged) this.#stage.tell("dragEnd", { id: source.pointerId, body: press.dragged });
    this.#tell("pointerUp", source, at, press.body, cancelled);
  }

  #tell(
    type: (typeof POINTER_EVENTS)[number],
    source: PointerEvent,
    at: Vec2,
    body?: Body,
    cancelled = false,
  ) {
    const id = source.pointerId;
    const down = this.#presses.has(id);
    const event: StageEvents[typeof type] = {
      id,
      ...at,
      down,
      cancelled,
      body: body?.exists ? body : undefined,
      source,
    };
    this.#stage.tell(type, event);
  }

  /** Keeps the scene under the fingers: one pans, and a second makes the gap between them zoom. */
  #panAndPinch(press: Press, next: PointerEvent): void {
    const stage = this.#stage;
    const other = [...this.#presses.values()].find((each) => each !== press && !each.dragged)?.source;
    const between = (event: PointerEvent) =>
      stage.toScene(
        (event.clientX + (other ?? event).clientX) / 2,
        (event.clientY + (other ?? event).clientY) / 2,
      );
    const [before, after] = [between(press.source), between(next)];
    stage.camera.panBy(before.x - after.x, before.y - after.y);
    if (!other) return;
    const gap = (event: PointerEvent) =>
      Math.hypot(event.clientX - other.clientX, event.clientY - other.clientY);
    stage.camera.zoomAt(before, Math.max(gap(next), 1) / Math.max(gap(press.source), 1));
  }

  #wheel(event: WheelEvent): void {
    const stage = this.#stage;
    if (!stage.options.panZoom) return;
    event.preventDefault();
    // Lines and pages are worth about 16 and 400 px. A trackpad's pinch comes as a wheel with Control held.
    const pixels = event.deltaY * [1, 16, 400][event.deltaMode] * (event.ctrlKey ? 5 : 1);
    const factor = Math.exp(-Math.max(-500, Math.min(500, pixels)) / 500);
    stage.camera.zoomAt(stage.toScene(event.clientX, event.clientY), factor);
  }
}
