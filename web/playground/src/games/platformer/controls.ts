/** Keys, and buttons on the screen for any number of fingers. */

import type { Stage, Vec2 } from "hazumi";
import { disc, line } from "../paint.ts";

export type Action = "left" | "right" | "drop" | "jump";

const KEYS: Record<Action, string[]> = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  drop: ["ArrowDown", "KeyS"],
  jump: ["Space", "ArrowUp", "KeyW"],
};

/** `angle` is the way that its arrow points. */
type Button = Vec2 & { action: Action; radius: number; angle: number };

function buttons({ x: width, y: height }: Vec2): Button[] {
  const y = height - 62;
  return [
    { action: "left", x: 56, y, radius: 42, angle: Math.PI },
    { action: "right", x: 150, y, radius: 42, angle: 0 },
    { action: "drop", x: width - 150, y: y + 14, radius: 28, angle: Math.PI / 2 },
    { action: "jump", x: width - 62, y, radius: 48, angle: -Math.PI / 2 },
  ];
}

/** Returns whether an action is held. `onJump` hears at once, so no tap is lost between two steps. */
export function controls(stage: Stage, onJump: (isDown: boolean) => void): (action: Action) => boolean {
  const keys = new Set<string>();
  const fingers = new Map<number, Action>();
  const isHeld = (action: Action) =>
    KEYS[action].some((key) => keys.has(key)) || [...fingers.values()].includes(action);
  const change = (update: () => unknown) => {
    const wasJumping = isHeld("jump");
    update();
    if (isHeld("jump") !== wasJumping) onJump(!wasJumping);
  };
  const layout = () => buttons(stage.world.size as Vec2);
  // Thumbs miss, so a press anywhere counts for the nearest button, but for the one that drops.
  const actionAt = ({ x, y }: Vec2) => {
    // A press is a place in the level, and a button a place in the view.
    const { min } = stage.camera.view;
    const gap = (button: Button) => Math.hypot(x - min.x - button.x, y - min.y - button.y) - button.radius;
    const near = layout().filter((button) => button.action !== "drop" || gap(button) < 8);
    return near.reduce((best, button) => (gap(button) < gap(best) ? button : best)).action;
  };

  // A stage that is not running is only a picture of the game.
  let isShown = stage.running && matchMedia("(pointer: coarse)").matches;
  stage.on("keyDown", ({ key }) => {
    isShown = false;
    change(() => keys.add(key));
  });
  stage.on("keyUp", ({ key }) => change(() => keys.delete(key)));
  stage.on("pointerDown", (press) => {
    isShown = true;
    change(() => fingers.set(press.id, actionAt(press)));
  });
  stage.on("pointerMove", (at) => fingers.has(at.id) && change(() => fingers.set(at.id, actionAt(at))));
  stage.on("pointerUp", ({ id }) => change(() => fingers.delete(id)));

  stage.on("overlay", ({ context }) => {
    if (!isShown) return;
    for (const button of layout()) {
      const { x, y, radius, angle, action } = button;
      disc(context, button, radius, isHeld(action) ? "#2a1d1aa0" : "#2a1d1a50");
      const arrow = [-2, 0, 2].map((turn) => ({
        x: x + 0.36 * radius * Math.cos(angle + turn),
        y: y + 0.36 * radius * Math.sin(angle + turn),
      }));
      line(context, arrow, 6, "#fff9ec");
    }
  });
  return isHeld;
}
