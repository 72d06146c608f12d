/** Inline styles that are put on an element for a while, and taken off without a trace. */

type Declaration = [name: string, value: string, priority: string];

export class Overrides {
  readonly #element: HTMLElement;
  /** For each property that is overridden, the page's own declarations of it and of its longhands. */
  readonly #hidden = new Map<string, Declaration[]>();
  /** The attribute as the page wrote it. Any change makes the browser write all of it in its own way. */
  readonly #attribute: string | null;
  readonly #meaning: string;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#attribute = element.getAttribute("style");
    this.#meaning = this.#read();
  }

  has(name: string): boolean {
    return this.#hidden.has(name);
  }

  /** As `!important`, which beats the page's rules and animations, and tells an override from a later value. */
  set(name: string, value: string): void {
    const { style } = this.#element;
    if (!this.has(name)) {
      const names = [name, ...Array.from(style).filter((each) => each.startsWith(`${name}-`))];
      this.#hidden.set(name, this.#declarations(names));
    }
    style.setProperty(name, value, "important");
  }

  /** A value that the page has set since is left alone. */
  remove(...names: string[]): void {
    const { style } = this.#element;
    for (const name of names) {
      const hidden = this.#hidden.get(name);
      this.#hidden.delete(name);
      if (!hidden || !style.getPropertyPriority(name)) continue;
      style.removeProperty(name);
      for (const declaration of hidden) style.setProperty(...declaration);
    }
  }

  removeAll(): void {
    const element = this.#element;
    this.remove(...this.#hidden.keys());
    if (element.getAttribute("style") === this.#attribute || this.#read() !== this.#meaning) return;
    if (this.#attribute === null) element.removeAttribute("style");
    else element.setAttribute("style", this.#attribute);
  }

  #declarations(names: string[]): Declaration[] {
    const { style } = this.#element;
    return names
      .map((name): Declaration => [name, style.getPropertyValue(name), style.getPropertyPriority(name)])
      .filter(([, value]) => value);
  }

  /** What the inline style says, in whatever order. */
  #read(): string {
    return this.#element.style.cssText.split(/; ?/).sort().join();
  }
}
