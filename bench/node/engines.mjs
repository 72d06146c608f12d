// Each engine loads a scene file's object into { step(), position(index), free() }. None sleeps.
import Rapier from "@dimforge/rapier2d-compat";
import RapierSimd from "@dimforge/rapier2d-simd-compat";
import loadBox2D from "box2d3-wasm";
import Matter from "matter-js";
import { World } from "../../dist/index.js";

/** Engines that think in metres cap speeds silently unless they are given sizes near a metre. */
const PIXELS_PER_METRE = 50;
/** Box2D's recommended setting. */
const SUBSTEPS = 4;

const metres = (pixels) => pixels / PIXELS_PER_METRE;
const inMetres = ([x, y]) => ({ x: metres(x), y: metres(y) });
const inPixels = ({ x, y }) => ({ x: x * PIXELS_PER_METRE, y: y * PIXELS_PER_METRE });

function addAll(scene, addBody, addSpring) {
  const bodies = new Map(scene.bodies.map((body) => [body.name, addBody(body)]));
  for (const spring of scene.springs) addSpring(spring, bodies.get(spring.a), bodies.get(spring.b));
  return [...bodies.values()];
}

function hazumi(scene) {
  const world = new World(scene);
  return {
    step: () => world.step(),
    position: (index) => world.body(scene.bodies[index].name).position,
    free: () => world.dispose(),
  };
}

const b2 = await loadBox2D();

function box2d(scene) {
  // Definitions live in Box2D's memory until they are deleted.
  const made = [];
  const make = (handle, fields) => made[made.push(Object.assign(handle, fields)) - 1];
  const vector = (point) => make(new b2.b2Vec2(...point.map(metres)));
  const world = b2.b2CreateWorld(
    make(b2.b2DefaultWorldDef(), { gravity: vector(scene.gravity), enableSleep: false }),
  );
  const addBody = ({ type, position, angle, velocity, shape, bounce, friction }) => {
    const def = make(b2.b2DefaultBodyDef(), {
      type: type === "fixed" ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody,
      position: vector(position),
      rotation: make(b2.b2MakeRot(angle)),
      linearVelocity: vector(velocity),
    });
    const body = b2.b2CreateBody(world, def);
    const material = make(b2.b2DefaultSurfaceMaterial(), { friction, restitution: bounce });
    const surface = make(b2.b2DefaultShapeDef(), { material });
    if (shape.type === "circle") {
      const circle = make(new b2.b2Circle(), { center: vector([0, 0]), radius: metres(shape.radius) });
      b2.b2CreateCircleShape(body, surface, circle);
    } else if (shape.type === "box") {
      const box = make(b2.b2MakeBox(...shape.size.map((side) => metres(side / 2))));
      b2.b2CreatePolygonShape(body, surface, box);
    } else {
      const line = make(new b2.b2Segment(), { point1: vector(shape.from), point2: vector(shape.to) });
      b2.b2CreateSegmentShape(body, surface, line);
    }
    return body;
  };
  const bodies = addAll(scene, addBody, ({ length, frequency, dampingRatio }, bodyIdA, bodyIdB) => {
    const spring = { length: metres(length), enableSpring: true, hertz: frequency, dampingRatio };
    const def = make(b2.b2DefaultDistanceJointDef(), spring);
    Object.assign(def.base, { bodyIdA, bodyIdB, collideConnected: true });
    b2.b2CreateDistanceJoint(world, def);
  });
  for (const handle of made) handle.delete();
  return {
    step: () => b2.b2World_Step(world, 1 / scene.stepRate, SUBSTEPS),
    position: (index) => inPixels(b2.b2Body_GetPosition(bodies[index])),
    free: () => b2.b2DestroyWorld(world),
  };
}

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
  const addBody = ({ type, position, angle, velocity, shape, bounce, friction }) => {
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

/** It has no thin line and no physical spring, so slabs and an approximate stiffness stand in. */
function matter(scene) {
  const { Bodies, Body, Composite, Constraint, Engine } = Matter;
  const engine = Engine.create({ gravity: { x: scene.gravity[0], y: scene.gravity[1], scale: 1e-6 } });
  const shapes = {
    circle: ({ radius }, at, options) => Bodies.circle(...at, radius, options),
    box: ({ size }, at, options) => Bodies.rectangle(...at, ...size, options),
    line({ from, to }, _, options) {
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      const slab = { ...options, angle: Math.atan2(dy, dx) };
      return Bodies.rectangle(from[0] + dx / 2, from[1] + dy / 2, Math.hypot(dx, dy), 4, slab);
    },
  };
  const addBody = ({ type, position, angle, velocity, shape, bounce, friction }) => {
    const options = { isStatic: type === "fixed", angle, restitution: bounce, friction, frictionAir: 0 };
    const body = shapes[shape.type](shape, position, options);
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

export const engines = [
  { name: "Hazumi", load: hazumi },
  { name: "Box2D", load: box2d },
  { name: `Rapier ${Rapier.version()}`, load: (scene) => rapier(Rapier, scene) },
  { name: `Rapier ${RapierSimd.version()}, SIMD`, load: (scene) => rapier(RapierSimd, scene) },
  // Much longer and it would take most of the benchmark's time.
  { name: "matter.js", load: matter, mostSteps: 60 },
];
