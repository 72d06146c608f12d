/** The inline styles that a stage gives its canvas, and takes back. */

export class InlineStyles {
  readonly #element: HTMLElement;
  /** For each property that is set: the value as the browser keeps it, and the page's own before that. */
  readonly #own = new Map<string, { value: string; before: string }>();

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  set(name: string, value: string): void {
    const { style } = this.#element;
    const before = this.#own.get(name)?.before ?? style.getPropertyValue(name);
    style.setProperty(name, value);
    this.#own.set(name, { value: style.getPropertyValue(name), before });
  }

  /** Sets a property only while the page leaves it at `auto`. */
  offer(name: string, value: string): void {
    // An inline value would hide a rule that has come to apply, as when the canvas joins the document.
    this.remove(name);
    const element = this.#element;
    const page = getComputedStyle(element).getPropertyValue(name) || element.style.getPropertyValue(name);
    if (page === "" || page.startsWith("auto")) this.set(name, value);
  }

  /** A value that the page has set since is left alone. */
  remove(name: string): void {
    const [{ style }, own] = [this.#element, this.#own.get(name)];
    if (own?.value === style.getPropertyValue(name)) style.setProperty(name, own.before);
    this.#own.delete(name);
  }

  removeAll(): void {
    for (const name of this.#own.keys()) this.remove(name);
    if (this.#element.getAttribute("style") === "") this.#element.removeAttribute("style");
  }
}
