/** The keyboard, by `KeyboardEvent.code`, so that keys keep their places on any layout. */

import type { Listen, Stage } from "./stage.ts";

const MODIFIERS = ["Control", "Meta", "Alt"];

/** The keys that these kinds of `<input>` act on. Every other kind is typed into, and takes them all. */
const INPUT_KEYS: Record<string, RegExp | false> = {
  range: /^(Arrow|Page|Home|End)/,
  radio: /^(Arrow|Space)/,
  checkbox: /^Space/,
  color: /^(Space|Enter)/,
  file: /^(Space|Enter)/,
  button: false,
  submit: false,
  reset: false,
  image: false,
};

function isTakenByForm(event: KeyboardEvent): boolean {
  const focused = event.composedPath()[0] as HTMLInputElement & { editContext?: unknown };
  if (focused.isContentEditable || focused.editContext || focused.matches?.("textarea, select")) return true;
  if (focused.localName !== "input") return false;
  const keys = INPUT_KEYS[focused.type] ?? /./;
  return keys !== false && keys.test(event.code);
}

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
    const first = this.#held.get(key);
    if (!key || isTakenByForm(source) || (!first && this.#isShortcut(source))) return;
    const { world } = this.#stage;
    // Whatever stopped the first press from scrolling the page goes for its repeats too.
    if (first?.defaultPrevented || world.session.core.usesKey(key)) source.preventDefault();
    if (first) return;
    this.#held.set(key, source);
    this.#everHeld.add(key);
    world.setKey(key, true);
    this.#stage.tell("keyDown", { key, source });
  }

  /** A modifier makes a shortcut of a key, unless a control or a handler has claimed the modifier's own press. */
  #isShortcut(source: KeyboardEvent): boolean {
    if (/^(Control|Meta|Alt|Shift)/.test(source.code)) return false;
    const { core } = this.#stage.world.session;
    const isClaimed = (name: string) =>
      [...this.#held].some(
        ([key, press]) => key.startsWith(name) && (press.defaultPrevented || core.usesKey(key)),
      );
    return MODIFIERS.some((name) => source.getModifierState(name) && !isClaimed(name));
  }

  #release(source: KeyboardEvent): void {
    const key = source.code;
    const { world } = this.#stage;
    if (!this.#held.delete(key) || world.session.isDisposed) return;
    world.setKey(key, false);
    this.#stage.tell("keyUp", { key, source });
  }
}
