/** The keyboard, by `KeyboardEvent.code`, so that keys keep their places on any layout. */

import type { Listen, Stage } from "./stage.ts";

export class Keys {
  readonly #stage: Stage;
  readonly #held = new Map<string, KeyboardEvent>();
  readonly #everHeld = new Set<string>();

  constructor(stage: Stage, canvas: HTMLCanvasElement, listen: Listen) {
    this.#stage = stage;
    const { keys = "canvas" } = stage.options;
    const target = keys === "window" ? canvas.ownerDocument.defaultView : canvas;
    if (!keys || !target) return;
    if (keys === "canvas" && !canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
    listen(target, "keydown", (event: KeyboardEvent) => this.#press(event));
    listen(target, "keyup", (event: KeyboardEvent) => {
      // macOS reports no release for a key that went up while Command was held.
      if (event.key === "Meta") this.cancel();
      this.#release(event);
    });
    // The release would go elsewhere, and the key would stick.
    listen(target, "blur", () => this.cancel());
  }

  /** The world was replaced, perhaps by one that remembers a key which has since been released. */
  resume(): void {
    const { world } = this.#stage;
    for (const key of this.#everHeld) {
      if (world.isKeyDown(key) !== this.#held.has(key)) world.setKey(key, this.#held.has(key));
    }
  }

  cancel(): void {
    for (const source of this.#held.values()) this.#release(source);
  }

  #press(source: KeyboardEvent): void {
    const key = source.code;
    const focused = source.composedPath()[0] as HTMLElement;
    const isTyping = focused.isContentEditable || focused.matches?.("input, textarea, select");
    const isShortcut =
      (source.ctrlKey || source.metaKey || source.altKey) && !/^(Control|Meta|Alt)/.test(key);
    if (!key || isTyping || isShortcut) return;
    const { world } = this.#stage;
    const first = this.#held.get(key);
    // Whatever stopped the first press from scrolling the page goes for its repeats too.
    if (first?.defaultPrevented || world.session.core.usesKey(key)) source.preventDefault();
    if (first) return;
    this.#held.set(key, source);
    this.#everHeld.add(key);
    world.setKey(key, true);
    this.#stage.tell("keyDown", { key, source });
  }

  #release(source: KeyboardEvent): void {
    const key = source.code;
    const { world } = this.#stage;
    if (!this.#held.delete(key) || world.session.isDisposed) return;
    world.setKey(key, false);
    this.#stage.tell("keyUp", { key, source });
  }
}
