/** One frame, from the background up. */

import { paintDebug } from "./debug.ts";
import type { DRAWING_EVENTS } from "./options.ts";
import { paintWorld, type Target } from "./painter.ts";
import { cssColour } from "./scenery.ts";
import type { Stage } from "./stage.ts";
import type { Viewport } from "./viewport.ts";

/** What the drawing handlers throw goes in `errors`, and the rest of the frame is still drawn. */
export function paintFrame(stage: Stage, viewport: Viewport, target: Target, errors: unknown[]): void {
  const { context } = target;
  const { world, camera, options } = stage;
  const { session } = world;
  const callHandlers = (type: (typeof DRAWING_EVENTS)[number]) => {
    for (const handler of stage.handlers(type)) {
      context.save();
      context.beginPath();
      try {
        handler({ context, view: target.view, blend: world.blend } as never);
      } catch (error) {
        errors.push(error);
      }
      context.restore();
    }
  };

  paintBackground(context, viewport, stage.background ?? cssColour(session.core.background));
  viewport.lookAt(context, target.view, camera.zoom);
  callHandlers("under");
  if (!session.isDisposed) paintWorld(target, session);
  callHandlers("over");
  if (options.debug && !session.isDisposed) {
    paintDebug(target, world, options.debug, 1 / (viewport.scale * camera.zoom));
  }
  target.view = viewport.homeView;
  viewport.lookAt(context, target.view, 1);
  callHandlers("overlay");
}

/** Also keeps all later drawing out of the bars. */
function paintBackground(context: CanvasRenderingContext2D, { bars }: Viewport, colour: string): void {
  const { width, height } = context.canvas;
  const inside = [bars.x, bars.y, width - 2 * bars.x, height - 2 * bars.y] as const;
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  if (bars.x || bars.y) {
    context.beginPath();
    context.rect(...inside);
    context.clip();
  }
  if (!colour) return;
  context.save();
  // A context ignores a colour that it can't read, such as a variable in a worker, and would fill with black.
  context.fillStyle = "transparent";
  context.fillStyle = colour;
  context.fillRect(...inside);
  context.restore();
}
