/** Hears of every change to the page that could move, resize, add or remove an element. It never polls. */

import type { Listen } from "../stage/stage.ts";

interface Owner {
  container: HTMLElement;
  isMember(node: Node): boolean;
  /** The elements, or the rules that apply to them, may have changed. This may change layout. */
  restyled(): void;
  /** Layout may have changed, and is up to date. This must not change it. */
  resized(): void;
  seen(isInView: boolean): void;
}

/** `style` is not among them: every frame writes it. */
const ATTRIBUTES = ["class", "hidden", "data-hazumi"];

export class Watcher {
  readonly #owner: Owner;
  readonly #mutations = new MutationObserver((records) => this.#restyleAfter(records));
  readonly #sizes = new ResizeObserver(() => this.#owner.resized());
  readonly #view = new IntersectionObserver((entries) => {
    this.#owner.seen(entries[entries.length - 1].isIntersecting);
  });

  constructor(owner: Owner, listen: Listen) {
    this.#owner = owner;
    const { container, restyled } = owner;
    const { defaultView, fonts } = container.ownerDocument;
    this.#mutations.observe(container, { childList: true, subtree: true, attributeFilter: ATTRIBUTES });
    this.#view.observe(container);
    listen(defaultView as Window, "resize", restyled);
    listen(fonts, "loadingdone", () => this.#poke());
    listen(container, "load", () => this.#poke());
    // An entrance may have been measured on its way.
    listen(container, "animationend", ({ target }) => owner.isMember(target as Node) && this.#poke());
  }

  /** Watches these for changes of size. `resized` follows, once, after the next layout and before it is painted. */
  observe(elements: Iterable<Element>): void {
    this.#sizes.disconnect();
    this.#sizes.observe(this.#owner.container);
    for (const element of elements) this.#sizes.observe(element, { box: "border-box" });
  }

  /** Handles now the changes that would be reported after this task. */
  flush(): void {
    this.#restyleAfter(this.#mutations.takeRecords());
  }

  end(): void {
    for (const observer of [this.#mutations, this.#sizes, this.#view]) observer.disconnect();
  }

  /** A new observation is always reported, so however many of these come in a frame, `resized` follows once. */
  #poke(): void {
    this.#sizes.unobserve(this.#owner.container);
    this.#sizes.observe(this.#owner.container);
  }

  /** A change within a member matters only if it changes the member's size, which is heard of anyway. */
  #restyleAfter(records: MutationRecord[]): void {
    const { container, isMember, restyled } = this.#owner;
    const isWithin = (node: Node | null): boolean =>
      !!node && node !== container && (isMember(node) || isWithin(node.parentNode));
    const matters = ({ type, target }: MutationRecord) =>
      !isWithin(type === "attributes" ? target.parentNode : target);
    if (records.some(matters)) restyled();
  }
}
