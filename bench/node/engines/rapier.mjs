// Rapier's plain and SIMD builds, on scenes of balls, boxes, lines and springs.
import Rapier from "@dimforge/rapier2d-compat";
import RapierSimd from "@dimforge/rapier2d-simd-compat";
import { addAll, inMetres, inPixels, metres } from "./kit.mjs";

await Promise.all([Rapier.init(), RapierSimd.init()]);

function rapier(build, scene) {
  const { ColliderDesc, JointData, RigidBodyDesc } = build;
  const world = new build.World(inMetres(scene.gravity));
  world.timestep = 1 / scene.stepRate;
  const colliders = {
    circle: ({ radius }) => ColliderDesc.ball(metres(radius)),
    box: ({ size }) => ColliderDesc.cuboid(...size.map((side) => metres(side / 2))),
    line: ({ from, to }) => ColliderDesc.segment(inMetres(from), inMetres(to)),
  };
  const addBody = ({ type, position, angle, velocity, shapes: [shape], bounce, friction }) => {
    const def = type === "fixed" ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic();
    def.setTranslation(...position.map(metres)).setRotation(angle);
    const body = world.createRigidBody(def.setLinvel(...velocity.map(metres)).setCanSleep(false));
    world.createCollider(colliders[shape.type](shape).setFriction(friction).setRestitution(bounce), body);
    return body;
  };
  const bodies = addAll(scene, addBody, ({ length, frequency, dampingRatio }, a, b) => {
    const lightness = (body) => (body.isDynamic() ? 1 / body.mass() : 0);
    const [mass, rate, centre] = [1 / (lightness(a) + lightness(b)), 2 * Math.PI * frequency, { x: 0, y: 0 }];
    const [stiffness, damping] = [mass * rate * rate, 2 * mass * dampingRatio * rate];
    world.createImpulseJoint(
      JointData.spring(metres(length), stiffness, damping, centre, centre),
      a,
      b,
      true,
    );
  });
  return {
    step: () => world.step(),
    position: (index) => inPixels(bodies[index].translation()),
    free: () => world.free(),
  };
}

export const builds = [
  { name: `Rapier ${Rapier.version()}`, load: (scene) => rapier(Rapier, scene) },
  { name: `Rapier ${RapierSimd.version()}, SIMD`, load: (scene) => rapier(RapierSimd, scene) },
];
