import { checkKeys, HazumiError, invalid } from "../error.ts";
import { type Point, pair, type Vec2, vec2At } from "../geometry.ts";
import { Emitter, rethrow } from "../listeners.ts";
import type { Body } from "../world/body.ts";
import { World } from "../world/world.ts";
import { Camera } from "./camera.ts";
import { Crowd } from "./crowd.ts";
import { paintFrame } from "./frame.ts";
import { Images } from "./images.ts";
import { Keys } from "./keys.ts";
import { Loop } from "./loop.ts";
import {
  checkOptions,
  DRAWING_EVENTS,
  STAGE_EVENTS,
  type StageEvents,
  type StageOptions,
} from "./options.ts";
import { paintWorld, type Target } from "./painter.ts";
import { Pointers } from "./pointers.ts";
import { Scenery } from "./scenery.ts";
import { type Canvas, Surface } from "./surface.ts";
import { Viewport } from "./viewport.ts";
import { watch } from "./watch.ts";

/** @internal Adds a listener for as long as the stage runs. */
export type Listen = <Type extends Event>(
  target: EventTarget,
  type: string,
  handler: (event: Type) => void,
) => void;

/** What exists only between `start` and `stop`. */
interface Run {
  loop: Loop;
  inputs: (Pointers | Keys)[];
  pointers?: Pointers;
  cleanUps: (() => void)[];
}

/** Shows a world on a canvas: the loop, the drawing and the input. */
export class Stage extends Emitter<StageEvents> {
  readonly camera = new Camera(() => this.invalidate());
  readonly #surface: Surface;
  readonly #viewport: Viewport;
  readonly #crowd = new Crowd();
  readonly #context: CanvasRenderingContext2D;
  #world: World;
  #options: StageOptions;
  #images: Images;
  #run: Run | undefined;
  #isDestroyed = false;
  /** Set while a frame is being drawn. */
  #target: Target | undefined;
  #needsDrawing = true;
  /** What the last frame saw. */
  #seen = { revision: -1, epoch: 0, camera: "", wasMoving: true };

  constructor(canvas: Canvas, world: World, options: StageOptions = {}) {
    super();
    if (typeof canvas?.getContext !== "function") throw invalid("canvas", "must be a canvas");
    checkWorld(world);
    checkOptions(options);
    const context = (canvas as HTMLCanvasElement).getContext("2d");
    if (!context) throw invalid("canvas", "already has a context that isn't 2D");
    this.#context = context;
    this.#surface = new Surface(canvas);
    this.#viewport = new Viewport(this.#surface, this.camera);
    this.#world = world;
    this.#options = { ...options };
    this.#images = this.#makeImages();
    this.#seen.epoch = world.session.epoch;
    this.#layOut();
  }

  get canvas(): Canvas {
    return this.#surface.canvas;
  }

  get world(): World {
    return this.#world;
  }
  set world(world: World) {
    checkWorld(world);
    this.#restartAround(() => {
      this.#world = world;
      this.#seen.epoch = world.session.epoch;
    });
  }

  get running(): boolean {
    return this.#run !== undefined;
  }

  /** Changes some options. `undefined` returns one to its default. */
  set(options: StageOptions): this {
    this.#checkNotDestroyed();
    checkOptions(options);
    const change = () => {
      this.#options = { ...this.#options, ...options };
    };
    if ("keys" in options) this.#restartAround(change);
    else change();
    if ("images" in options || "resolveImage" in options) {
      this.#images.close();
      this.#images = this.#makeImages();
    }
    this.#resized();
    return this;
  }

  /** Steps the world in real time, draws it, and reads input. */
  start(): this {
    this.#checkNotDestroyed();
    if (this.#run) return this;
    const { session } = this.#world;
    session.checkNotDisposed();
    const run: Run = { loop: new Loop((seconds) => this.#frame(seconds)), inputs: [], cleanUps: [] };
    // A disposed world wakes its stages one last time.
    const wake = () => (session.isDisposed ? this.stop() : run.loop.wake());
    this.#run = run;
    session.wakers.add(wake);
    run.cleanUps.push(() => session.wakers.delete(wake));
    if (this.#surface.element) this.#attach(this.#surface.element, run);
    this.#resized();
    return this;
  }

  /** Stops stepping, drawing and listening. The picture stays, and `start` carries on. */
  stop(): this {
    const run = this.#run;
    this.#run = undefined;
    run?.loop.end();
    for (const cleanUp of run?.cleanUps ?? []) cleanUp();
    for (const input of run?.inputs ?? []) input.cancel();
    return this;
  }

  /** Stops for good, and gives the canvas back as it was. The world is left alone. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.stop();
    this.#images.close();
    this.dropHandlers();
    this.#surface.release();
  }

  /** Asks for a frame, because what a drawing handler shows has changed. */
  invalidate(): void {
    this.#needsDrawing = true;
    this.#run?.loop.wake();
  }

  /** Draws one frame now, without stepping. */
  draw(): void {
    this.#checkNotDestroyed();
    if (this.#target) throw new HazumiError("a stage can't be drawn from one of its own drawing handlers");
    this.#world.session.checkNotDisposed();
    this.#currentViewport();
    this.camera.update(0);
    const errors: unknown[] = [];
    this.#paint(errors);
    rethrow(errors);
  }

  /** From a drawing handler, draws another world too, such as a ghost or a comparison. */
  drawWorld(world: World, options: { alpha?: number; only?: (body: Body) => boolean } = {}): void {
    checkWorld(world);
    checkKeys(options, ["alpha", "only"]);
    if (!this.#target)
      throw new HazumiError('drawWorld works only in an "under", "over" or "overlay" handler');
    const { alpha, only } = options;
    paintWorld(this.#target, world.session, alpha, only && ((key) => only(world.session.body(key))));
  }

  /** The point of the scene under these client coordinates, such as an event's. */
  toScene(clientX: number, clientY: number): Vec2 {
    return this.#currentViewport().toScene({ x: clientX, y: clientY });
  }

  /** The client coordinates of a point of the scene. */
  toClient(point: Point): Vec2 {
    return this.#currentViewport().toClient(vec2At(pair(point)));
  }

  /** @internal */
  get options(): Readonly<StageOptions> {
    return this.#options;
  }

  /** @internal The `background` option, as the page now resolves it. */
  get background(): string | undefined {
    const { background } = this.#options;
    return background && this.#surface.resolveColour(background);
  }

  /** @internal The body that is drawn topmost at a point. */
  bodyAt(point: Vec2): Body | undefined {
    const under = this.#world.queryPoint(point);
    if (under.length < 2) return under[0];
    const { session } = this.#world;
    const keys = new Set(under.map(({ key }) => key));
    const top = Scenery.of(session).order.findLast(({ key }) => keys.has(key));
    return top && session.body(top.key);
  }

  /** @internal Calls handlers from an input event. What they throw is reported, and stops nothing. */
  tell<Type extends keyof StageEvents>(type: Type, event: StageEvents[Type]): void {
    if (this.handlers(type).length === 0) return;
    const errors: unknown[] = [];
    this.emit(type, event, errors);
    for (const error of errors) reportError(error);
    this.invalidate();
  }

  /** @internal */
  protected eventTypes(): readonly string[] {
    return STAGE_EVENTS;
  }

  /** @internal */
  protected subscribed(): void {
    this.invalidate();
  }

  #checkNotDestroyed(): void {
    if (this.#isDestroyed) throw new HazumiError("the stage was destroyed");
  }

  #restartAround(change: () => void): void {
    this.#checkNotDestroyed();
    const wasRunning = this.running;
    this.stop();
    change();
    if (wasRunning) this.start();
  }

  #makeImages(): Images {
    const settled = (error?: Error) => {
      if (error && this.handlers("error").length === 0) console.error(`Hazumi: ${error.message}`);
      if (error) this.tell("error", { error });
      if (this.#run) this.invalidate();
      else if (!this.#isDestroyed && !this.#world.session.isDisposed) this.draw();
    };
    return new Images(this.#options, settled, () => this.invalidate());
  }

  #attach(canvas: HTMLCanvasElement, run: Run): void {
    const listen: Listen = (target, type, handler) => {
      target.addEventListener(type, handler as EventListener, { passive: false });
      run.cleanUps.push(() => target.removeEventListener(type, handler as EventListener));
    };
    run.pointers = new Pointers(this, canvas, listen);
    run.inputs.push(run.pointers, new Keys(this, canvas, listen));
    listen(canvas.ownerDocument, "visibilitychange", () => run.loop.skipGap());
    listen(canvas, "contextrestored", this.#resized);

    const observer = new ResizeObserver(this.#resized);
    observer.observe(canvas);
    const appearance = () => {
      const { width, height } = canvas.getBoundingClientRect();
      // Scrolling by fractions changes the last digits.
      return [width.toFixed(1), height.toFixed(1), devicePixelRatio, this.background].join();
    };
    run.cleanUps.push(() => observer.disconnect(), watch(appearance, this.#resized));
  }

  readonly #resized = (): void => {
    this.#viewport.isStale = true;
    this.invalidate();
  };

  #layOut(): void {
    if (this.#viewport.update(this.#world, this.#options)) this.#needsDrawing = true;
  }

  /** A stage that isn't running hears of no resizing, so it measures each time. */
  #currentViewport(): Viewport {
    if (this.#isDestroyed || this.#target || this.#world.session.isDisposed) return this.#viewport;
    this.#viewport.isStale ||= !this.#run;
    this.#layOut();
    return this.#viewport;
  }

  #frame(seconds: number): boolean {
    const [world, run, seen] = [this.#world, this.#run, this.#seen];
    const { session } = world;
    if (seen.epoch !== session.epoch) for (const input of run?.inputs ?? []) input.resume();
    seen.epoch = session.epoch;
    this.#layOut();

    const errors: unknown[] = [];
    try {
      world.advance(seconds);
    } catch (error) {
      errors.push(error);
    }
    // A handler may have stopped the stage, or given it another world.
    if (this.#run === run) this.#show(seconds, errors);
    rethrow(errors);
    return this.#run === run && (this.#needsDrawing || this.#hasWork());
  }

  #show(seconds: number, errors: unknown[]): void {
    const [world, seen, { camera }] = [this.#world, this.#seen, this];
    this.#layOut();
    const isChasing = camera.update(seconds);
    const place = [camera.x, camera.y, camera.zoom].join();
    if (seen.camera && place !== seen.camera) this.#run?.pointers?.follow();
    const isMoving = this.#isClockRunning() && (!world.isAtRest || Scenery.of(world.session).hasVisibleTrail);
    const hasChanged =
      this.#needsDrawing || isMoving || seen.wasMoving || seen.revision !== world.session.revision;
    Object.assign(seen, { camera: place, wasMoving: isMoving });
    if (hasChanged || DRAWING_EVENTS.some((type) => this.handlers(type).length > 0)) this.#paint(errors);
    this.#needsDrawing ||= isChasing;
  }

  #isClockRunning(): boolean {
    return !this.#world.paused && this.#world.timeScale > 0;
  }

  /** Step handlers may keep timers or watch keys, so with any of them the world is stepped even at rest. */
  #hasWork(): boolean {
    const world = this.#world;
    const hasHooks = world.handlers("beforeStep").length + world.handlers("afterStep").length > 0;
    if (this.#seen.revision !== world.session.revision) return true;
    return this.#isClockRunning() && (hasHooks || this.#seen.wasMoving || !world.isAtRest);
  }

  #paint(errors: unknown[]): void {
    const context = this.#context;
    this.#needsDrawing = false;
    this.#seen.revision = this.#world.session.revision;
    this.#target = { context, view: this.camera.view, images: this.#images, crowd: this.#crowd };
    context.save();
    try {
      paintFrame(this, this.#viewport, this.#target, errors);
    } finally {
      context.restore();
      this.#target = undefined;
    }
  }
}

function checkWorld(world: World): void {
  if (!(world instanceof World)) throw invalid("world", "must be a World");
  world.session.checkNotDisposed();
}
