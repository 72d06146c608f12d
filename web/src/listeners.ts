import { invalid } from "./error.ts";

type Handler = (event: never) => void;

const NONE: readonly Handler[] = [];

/** Something that has events. */
export abstract class Emitter<Events> {
  /** A list is replaced, never edited, so a handler may subscribe and unsubscribe while it is walked. */
  #handlers: Map<keyof Events, readonly Handler[]> | undefined;
  #onceWrappers: WeakMap<Handler, Handler> | undefined;

  /** @internal Vue leaves an object with a tag of its own unwrapped. A proxy could not reach its private fields. */
  get [Symbol.toStringTag](): string {
    return "Emitter";
  }

  /** @internal */
  protected abstract eventTypes(): readonly string[];

  /** @internal Told of each handler added (+1) or removed (−1). */
  protected abstract subscribed(type: keyof Events, change: number): void;

  /** Calls `handler` for each event of this type, until the returned function is called. */
  on<Type extends keyof Events>(type: Type, handler: (event: Events[Type]) => void): () => void {
    const types = this.eventTypes();
    if (!types.includes(type as string)) {
      throw invalid("type", `"${String(type)}" is not an event. The events are ${types.join(", ")}`);
    }
    if (typeof handler !== "function") throw invalid("handler", "must be a function");
    if (!this.handlers(type).includes(handler)) {
      this.subscribed(type, 1);
      this.#handlers ??= new Map();
      this.#handlers.set(type, [...this.handlers(type), handler]);
    }
    return () => this.off(type, handler);
  }

  /** Like `on`, for the next event only. */
  once<Type extends keyof Events>(type: Type, handler: (event: Events[Type]) => void): () => void {
    if (typeof handler !== "function") throw invalid("handler", "must be a function");
    const wrapper = (event: Events[Type]) => {
      stop();
      handler(event);
    };
    const stop = this.on(type, wrapper);
    this.#onceWrappers ??= new WeakMap();
    this.#onceWrappers.set(wrapper, handler);
    return stop;
  }

  /** Removes a handler that was given to `on` or `once`. */
  off<Type extends keyof Events>(type: Type, handler: (event: Events[Type]) => void): void {
    const before = this.handlers(type);
    const after = before.filter((each) => each !== handler && this.#onceWrappers?.get(each) !== handler);
    if (after.length === before.length) return;
    this.#handlers?.set(type, after);
    this.subscribed(type, after.length - before.length);
  }

  /** @internal */
  handlers(type: keyof Events): readonly Handler[] {
    return this.#handlers?.get(type) ?? NONE;
  }

  /** @internal Calls every handler while `isCurrent`, and puts what they throw in `errors`. */
  emit<Type extends keyof Events>(
    type: Type,
    event: Events[Type],
    errors: unknown[],
    isCurrent?: () => boolean,
  ): void {
    const handlers = this.handlers(type);
    for (const handler of handlers) {
      if (isCurrent?.() === false) return;
      const now = this.handlers(type);
      if (now !== handlers && !now.includes(handler)) continue;
      try {
        handler(event as never);
      } catch (error) {
        errors.push(error);
      }
    }
  }

  /** @internal */
  protected dropHandlers(): void {
    this.#handlers = undefined;
  }
}

/** @internal Throws the first error, so that `catch` sees what was thrown; the rest go to the console. */
export function rethrow(errors: readonly unknown[]): void {
  if (errors.length === 0) return;
  const seen = new Set([String(errors[0])]);
  for (const error of errors) {
    if (!seen.has(String(error))) console.error(error);
    seen.add(String(error));
  }
  throw errors[0];
}
