/** Aiming as with a catapult: pull back from anywhere and let go, or use the arrow keys and Space. */

import type { Stage, Vec2 } from "hazumi";

/** A pull of this many px gives full power. */
export const FULL_PULL = 130;
/** A shorter pull, in px, is a tap or a change of mind. */
const SLACK = 10;

export interface Aim {
  angle: number;
  /** From 0 to 1. */
  power: number;
}

interface Shooter {
  isReady(): boolean;
  /** Called when the aim has changed. */
  aimed(): void;
  shoot(): void;
  /** Called for a press while no shot is ready. */
  interrupt?(): void;
}

export const along = (angle: number, distance: number, from: Vec2 = { x: 0, y: 0 }): Vec2 => ({
  x: from.x + distance * Math.cos(angle),
  y: from.y + distance * Math.sin(angle),
});

export const distance = (a: Vec2, b: Vec2): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Lets the player change `aim` and shoot. */
export function pullToShoot(stage: Stage, aim: Aim, shooter: Shooter): void {
  const { world } = stage;
  const canShoot = () => !world.paused && shooter.isReady();
  const interrupt = () => world.paused || shooter.interrupt?.();
  function turnTo(angle: number, power: number): void {
    Object.assign(aim, { angle, power: Math.min(Math.max(power, SLACK / FULL_PULL), 1) });
    shooter.aimed();
  }

  let press: (Vec2 & { id: number }) | undefined;
  /** Turns the aim away from the pointer, and says whether it has been pulled far enough for that. */
  function follow(to: Vec2 & { id: number }): boolean {
    if (press?.id !== to.id || !canShoot() || distance(press, to) < SLACK) return false;
    turnTo(Math.atan2(press.y - to.y, press.x - to.x), distance(press, to) / FULL_PULL);
    return true;
  }
  stage.on("pointerDown", ({ id, x, y }) => {
    press ??= { id, x, y };
    if (!canShoot()) interrupt();
  });
  stage.on("pointerMove", follow);
  stage.on("pointerUp", (at) => {
    if (!at.cancelled && follow(at)) shooter.shoot();
    if (at.id === press?.id) press = undefined;
  });

  stage.on("keyDown", ({ key }) => key === "Space" && (canShoot() ? shooter.shoot() : interrupt()));
  const axis = (less: string, more: string) => Number(world.isKeyDown(more)) - Number(world.isKeyDown(less));
  let heldFor = 0;
  world.on("afterStep", ({ dt }) => {
    const [turn, push] = [axis("ArrowLeft", "ArrowRight"), axis("ArrowDown", "ArrowUp")];
    heldFor = turn ? heldFor + dt : 0;
    if ((!turn && !push) || !canShoot()) return;
    // A tap turns a hair, and holding the key speeds it up.
    turnTo(aim.angle + turn * Math.min(0.1 + 1.5 * heldFor, 2.5) * dt, aim.power + push * 0.4 * dt);
  });
}
