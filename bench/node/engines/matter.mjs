// matter.js, on scenes of balls, boxes, lines and springs.
import Matter from "matter-js";
import { addAll } from "./kit.mjs";

/** It has no thin line and no physical spring, so slabs and an approximate stiffness stand in. */
function matter(scene) {
  const { Bodies, Body, Composite, Constraint, Engine } = Matter;
  const engine = Engine.create({ gravity: { x: scene.gravity[0], y: scene.gravity[1], scale: 1e-6 } });
  const makers = {
    circle: ({ radius }, at, options) => Bodies.circle(...at, radius, options),
    box: ({ size }, at, options) => Bodies.rectangle(...at, ...size, options),
    line({ from, to }, _, options) {
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      const slab = { ...options, angle: Math.atan2(dy, dx) };
      return Bodies.rectangle(from[0] + dx / 2, from[1] + dy / 2, Math.hypot(dx, dy), 4, slab);
    },
  };
  const addBody = ({ type, position, angle, velocity, shapes: [shape], bounce, friction }) => {
    const options = { isStatic: type === "fixed", angle, restitution: bounce, friction, frictionAir: 0 };
    const body = makers[shape.type](shape, position, options);
    Body.setVelocity(body, { x: velocity[0] / 60, y: velocity[1] / 60 });
    Composite.add(engine.world, body);
    return body;
  };
  const bodies = addAll(scene, addBody, ({ length, frequency }, bodyA, bodyB) => {
    const stiffness = Math.min(0.9, ((2 * Math.PI * frequency) / scene.stepRate) ** 2 / 2);
    Composite.add(engine.world, Constraint.create({ bodyA, bodyB, length, stiffness }));
  });
  return {
    step: () => Engine.update(engine, 1000 / scene.stepRate),
    position: (index) => bodies[index].position,
    free: () => Engine.clear(engine),
  };
}

// Much longer and it would take most of the benchmark's time.
export const builds = [{ name: "matter.js", load: matter, mostSteps: 60 }];
