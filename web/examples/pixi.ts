/** 20,000 balls, moved by Hazumi and drawn by PixiJS from the bulk poses. */

import { World } from "hazumi";
import { Application, Graphics, Particle, ParticleContainer } from "pixi.js";

const [width, height, radius] = [1210, 610, 2];

export const world = new World({
  size: [width, height],
  walls: true,
  grids: [
    {
      body: { position: [8, 8], shape: { type: "circle", radius }, bounce: 0.3, tags: ["ball"] },
      columns: 200,
      rows: 100,
      spacing: [6, 5],
      spread: [1, 0],
    },
  ],
});

export const app = new Application();
await app.init({ width, height, background: "#0f172a" });
document.body.append(app.canvas);

const texture = app.renderer.generateTexture(new Graphics().circle(0, 0, radius).fill("#38bdf8"));
const balls = world.bodies("ball").map((body) => ({
  index: body.index,
  particle: new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }),
}));
app.stage
  .addChild(new ParticleContainer({ texture, particles: balls.map((ball) => ball.particle) }))
  .update();

app.ticker.add(({ deltaMS }) => {
  world.advance(deltaMS / 1000);
  const { x, y } = world.poses(world.blend);
  for (const { index, particle } of balls) {
    particle.x = x[index];
    particle.y = y[index];
  }
});
