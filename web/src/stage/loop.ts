/** Asks for frames while there is work to do, and for none while there isn't. */
export class Loop {
  /** Takes the seconds since the last frame, and returns whether it wants another. */
  readonly #frame: (seconds: number) => boolean;
  #request: number | undefined;
  #lastTime: number | undefined;
  #isInFrame = false;
  #isEnded = false;

  constructor(frame: (seconds: number) => boolean) {
    this.#frame = frame;
  }

  /** Does nothing within a frame, which says for itself whether it wants another. */
  readonly wake = (): void => {
    if (!this.#isInFrame && !this.#isEnded) this.#request ??= requestAnimationFrame(this.#tick);
  };

  /** The time since the last frame won't count: the tab was hidden. */
  skipGap(): void {
    this.#lastTime = undefined;
  }

  end(): void {
    this.#isEnded = true;
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
  }

  readonly #tick = (time: number): void => {
    const seconds = Math.max(0, time - (this.#lastTime ?? time)) / 1000;
    this.#request = undefined;
    this.#lastTime = time;
    this.#isInFrame = true;
    // A handler that throws is reported by the browser, and the show goes on.
    let wantsAnother = true;
    try {
      wantsAnother = this.#frame(seconds);
    } finally {
      this.#isInFrame = false;
      if (wantsAnother) this.wake();
      else this.skipGap();
    }
  };
}
