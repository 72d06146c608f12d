import type { Stage, Vec2 } from "hazumi";

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Presses of an arrow key to cross the scene. */
const STRIDES = 32;

export const POINTER_KEYS = [
  ["← ↑ ↓ →", "Move the pointer"],
  ["Enter", "Press, or hold to drag"],
] as const;

/** Lets the keyboard stand in for the pointer. Call it once the stage has started: a scene's own keys win. */
export function addKeyboardPointer(stage: Stage, onChange?: (at: Vec2, down: boolean) => void): void {
  const canvas = stage.canvas as HTMLCanvasElement;
  let isInUse = false;
  const point = (dx: number, dy: number, down: boolean) => {
    const { pointer, size = { x: 400, y: 400 } } = stage.world;
    const from = isInUse || pointer.x || pointer.y ? pointer : { x: size.x / 2, y: size.y / 2 };
    const move = (at: number, by: number, side: number) =>
      Math.min(Math.max(at + (by * side) / STRIDES, 0), side);
    const at = { x: move(from.x, dx, size.x), y: move(from.y, dy, size.y) };
    isInUse = true;
    stage.world.setPointer(at, down);
    onChange?.(at, down);
    stage.invalidate();
  };
  const putAway = () => {
    if (!isInUse || !stage.running) return;
    if (stage.world.pointer.down) point(0, 0, false);
    isInUse = false;
    stage.invalidate();
  };

  canvas.addEventListener("keydown", (event) => {
    const direction = event.code === "Enter" ? [0, 0] : DIRECTIONS[event.code];
    if (!direction || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    point(direction[0], direction[1], event.code === "Enter" || stage.world.pointer.down);
  });
  canvas.addEventListener("keyup", ({ code }) => code === "Enter" && isInUse && point(0, 0, false));
  canvas.addEventListener("blur", putAway);
  canvas.addEventListener("pointermove", putAway);
  stage.on("over", ({ context }) => {
    if (!isInUse) return;
    const { x, y, down } = stage.world.pointer;
    context.arc(x, y, down ? 5 : 9, 0, 2 * Math.PI);
    for (const [colour, width] of [["#ffffff", 5] as const, ["#1d2140", 2] as const]) {
      context.strokeStyle = colour;
      context.lineWidth = width;
      context.stroke();
    }
  });
}
