/** Dragging by mouse, finger and pen, which leaves clicks, focus, selection and scrolling to the page. */

import type { Vec2 } from "../geometry.ts";
import type { Listen } from "../stage/stage.ts";
import type { Joint } from "../world/link.ts";
import type { World } from "../world/world.ts";
import { type Room, roomOf } from "./layout.ts";
import type { Member } from "./member.ts";
import type { AttachOptions } from "./options.ts";

/** A press that moves further than this, in px, is a drag and not a click. Fingers and pens are less steady. */
const SLOP = { mouse: 4, other: 10 };
/** With `touch: "hold"`, how long a finger rests before it takes hold, in ms. A long press takes 400 or more. */
const HOLD_MS = 250;
/** The click that a release causes is stamped within this many ms of it. */
const CLICK_MS = 100;
/** What has its own use for a press that moves. */
const KEEPS_POINTER =
  "input:not([type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio])," +
  "textarea,select,:read-write,[controls],[draggable=true],[data-hazumi~=ignore]";

interface Press {
  member: Member;
  start: PointerEvent;
  latest: PointerEvent;
  grab?: Joint;
  timer?: ReturnType<typeof setTimeout>;
  isDrag?: boolean;
}

interface Owner {
  container: HTMLElement;
  world: World;
  /** The member that this element is, if it may be dragged. */
  draggable(element: EventTarget): Member | undefined;
  touch(): AttachOptions["touch"];
}

export class Drags {
  readonly #owner: Owner;
  readonly #presses = new Map<number, Press>();
  /** Kept between events, so that moving the pointer reads no layout. */
  #room: Room | undefined;
  #dragEndedAt = -Infinity;
  /** Whether the mouse's last press was a double click, or had Shift held. */
  #wouldSelect = false;

  constructor(owner: Owner, listen: Listen) {
    this.#owner = owner;
    const { container } = owner;
    const page = container.ownerDocument.defaultView as Window;
    listen(page, "pointerdown", () => {
      this.#dragEndedAt = -Infinity;
    });
    listen(container, "pointerdown", (event: PointerEvent) => this.#press(event));
    listen(page, "pointermove", (event: PointerEvent) => this.#move(event));
    listen(page, "pointerup", (event: PointerEvent) => this.#release(event));
    listen(page, "pointercancel", (event: PointerEvent) => this.#release(event));
    listen(page, "scroll", () => this.follow());
    listen(page, "click", (event: MouseEvent) => {
      // A click from a key or a script has no count.
      if (event.detail === 0 || event.timeStamp - this.#dragEndedAt > CLICK_MS) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
    listen(container, "mousedown", (event: MouseEvent) => {
      this.#wouldSelect = event.detail > 1 || event.shiftKey;
    });
    listen(container, "selectstart", (event) => this.#select(event));
    const preventIf = (type: string, applies: (press: Press) => unknown) =>
      listen(container, type, (event) => {
        if (event.cancelable && [...this.#presses.values()].some(applies)) event.preventDefault();
      });
    // `touch-action` would have to be decided before the touch, and cancelling `touchstart` loses the click.
    preventIf("touchmove", ({ grab }) => grab);
    preventIf("dragstart", ({ grab }) => grab);
    preventIf("contextmenu", ({ isDrag }) => isDrag);
  }

  get isDragging(): boolean {
    return [...this.#presses.values()].some(({ isDrag }) => isDrag);
  }

  /** The page has moved, so a pointer that is still points somewhere new. */
  follow(): void {
    this.#room = undefined;
    for (const press of this.#presses.values()) this.#pull(press);
  }

  /** Lets go of whatever may no longer be dragged. */
  prune(): void {
    for (const press of this.#presses.values()) {
      if (!this.#owner.draggable(press.member.element)) this.#end(press);
    }
  }

  #toWorld({ clientX, clientY }: PointerEvent): Vec2 | undefined {
    this.#room ??= roomOf(this.#owner.container);
    return this.#room?.toWorld(clientX, clientY);
  }

  /** For the page's own springs and controls. Without any, a moving pointer costs nothing. */
  #tellWorld(event: PointerEvent): void {
    const { world } = this.#owner;
    const at = event.isPrimary && world.session.core.usesPointer && this.#toWorld(event);
    if (at) world.setPointer(at, event.type === "pointerdown" || (world.pointer.down && event.buttons > 0));
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.#room = undefined;
    this.#release(event);
    const path = event.composedPath() as Element[];
    const depth = path.findIndex((each) => this.#owner.draggable(each));
    if (depth < 0 || path.slice(0, depth + 1).some((each) => each.matches?.(KEEPS_POINTER))) return;
    const press: Press = {
      member: this.#owner.draggable(path[depth]) as Member,
      start: event,
      latest: event,
    };
    this.#presses.set(event.pointerId, press);
    const waits = event.pointerType === "touch" && this.#owner.touch() === "hold";
    // Taking hold before it is a drag catches a moving element, so that it can be clicked.
    if (waits) press.timer = setTimeout(() => this.#grab(press), HOLD_MS);
    else this.#grab(press);
  }

  #grab(press: Press): void {
    const [a, b] = [press.member.dynamic, this.#toWorld(press.latest)];
    if (a && b) press.grab = this.#owner.world.addJoint({ type: "grab", a, b, anchorA: a.toLocal(b) });
  }

  #pull({ grab, latest, isDrag }: Press): void {
    const b = isDrag && grab?.exists && this.#toWorld(latest);
    if (b) grab.set({ b });
  }

  #move(event: PointerEvent): void {
    const press = this.#presses.get(event.pointerId);
    // A release arrives as a move while another button is held, or after a menu has swallowed it.
    if (!press || (event.isTrusted && (event.buttons & 1) === 0)) {
      this.#release(event);
      return;
    }
    this.#tellWorld(event);
    press.latest = event;
    const { start, member } = press;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!press.isDrag && distance > SLOP[event.pointerType === "mouse" ? "mouse" : "other"]) {
      if (!press.grab?.exists || !member.element.isConnected) {
        this.#end(press);
        return;
      }
      press.isDrag = true;
      member.mover.styles.set("cursor", "grabbing");
      // Capture keeps the moves coming over a frame, and stops other elements from being hovered.
      if (event.isTrusted) member.element.setPointerCapture(event.pointerId);
    }
    this.#pull(press);
  }

  #release(event: PointerEvent): void {
    // A cancelling event has no position of its own.
    const press = this.#presses.get(event.pointerId);
    if (event.type !== "pointercancel") this.#tellWorld(event);
    else if (this.#owner.world.pointer.down) this.#owner.world.setPointer(this.#owner.world.pointer, false);
    if (press?.isDrag) this.#dragEndedAt = event.timeStamp;
    if (press) this.#end(press);
  }

  #end({ start, member, grab, timer }: Press): void {
    this.#presses.delete(start.pointerId);
    clearTimeout(timer);
    grab?.remove();
    member.mover.styles.remove("cursor");
  }

  /** A double click or a long press selects, and then doesn't drag. A plain press only clears the selection. */
  #select(event: Event): void {
    for (const press of this.#presses.values()) {
      if (press.isDrag || (press.start.pointerType !== "touch" && !this.#wouldSelect)) {
        event.preventDefault();
        this.#owner.container.ownerDocument.getSelection()?.removeAllRanges();
      } else {
        this.#end(press);
      }
    }
  }
}
