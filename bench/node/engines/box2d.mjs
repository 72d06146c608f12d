// Box2D's SIMD build, which is the one that Node loads.
import loadBox2D from "box2d3-wasm";
import { addAll, inPixels, metres, PIXELS_PER_METRE } from "./kit.mjs";

/** Box2D's recommended setting. */
const SUBSTEPS = 4;

const b2 = await loadBox2D();

/** Definitions live in Box2D's memory until they are deleted. */
const made = [];
const make = (handle, fields) => made[made.push(Object.assign(handle, fields)) - 1];
const vector = (point) => make(new b2.b2Vec2(...point.map(metres)));
const rotation = (angle) => make(b2.b2MakeRot(angle));

const addShape = {
  circle(body, def, { position, radius }) {
    b2.b2CreateCircleShape(
      body,
      def,
      make(new b2.b2Circle(), { center: vector(position), radius: metres(radius) }),
    );
  },
  box(body, def, { position, size }) {
    const box = b2.b2MakeOffsetBox(...size.map((side) => metres(side / 2)), vector(position), rotation(0));
    b2.b2CreatePolygonShape(body, def, make(box));
  },
  line(body, def, { from, to }) {
    b2.b2CreateSegmentShape(
      body,
      def,
      make(new b2.b2Segment(), { point1: vector(from), point2: vector(to) }),
    );
  },
  capsule(body, def, { from, to, radius }) {
    const fields = { center1: vector(from), center2: vector(to), radius: metres(radius) };
    b2.b2CreateCapsuleShape(body, def, make(new b2.b2Capsule(), fields));
  },
  polygon(body, def, { points }) {
    const hull = make(b2.b2ComputeHull(points.map(vector)));
    b2.b2CreatePolygonShape(body, def, make(b2.b2MakePolygon(hull, 0)));
  },
  chain(body, def, { points }) {
    const chain = make(b2.b2DefaultChainDef());
    chain.SetPoints(points.map(vector));
    // It takes plain objects, and reads one of its own materials as having no friction.
    chain.SetMaterials([{ friction: def.material.friction, restitution: def.material.restitution }]);
    b2.b2CreateChain(body, chain);
  },
};

function addBody(world, { type, position, angle, velocity, spin, fixedRotation, shapes, ...stuff }) {
  const def = make(b2.b2DefaultBodyDef(), {
    type: b2.b2BodyType[`b2_${type === "fixed" ? "static" : type}Body`],
    position: vector(position),
    rotation: rotation(angle),
    linearVelocity: vector(velocity),
    angularVelocity: spin,
  });
  def.motionLocks.angularZ = fixedRotation;
  const body = b2.b2CreateBody(world, def);
  const material = make(b2.b2DefaultSurfaceMaterial(), {
    friction: stuff.friction,
    restitution: stuff.bounce,
  });
  const surface = make(b2.b2DefaultShapeDef(), { material, density: stuff.density });
  if (stuff.mask === 0) surface.filter.maskBits = 0;
  for (const shape of shapes) addShape[shape.type](body, surface, shape);
  return body;
}

function addSpring(world, { length, frequency, dampingRatio }, bodyIdA, bodyIdB) {
  const spring = { length: metres(length), enableSpring: true, hertz: frequency, dampingRatio };
  const def = make(b2.b2DefaultDistanceJointDef(), spring);
  Object.assign(def.base, { bodyIdA, bodyIdB, collideConnected: true });
  b2.b2CreateDistanceJoint(world, def);
}

/** Box2D measures B against A, and a wheel travels along the x axis of A's frame. */
function addJoint(world, { type, anchorA, anchorB, limits, motor, spring }, bodyIdB, bodyIdA) {
  const isWheel = type === "wheel";
  const def = make(isWheel ? b2.b2DefaultWheelJointDef() : b2.b2DefaultRevoluteJointDef());
  const frame = (body, anchor) => {
    const { c, s } = make(b2.b2Body_GetRotation(body));
    const q = rotation((isWheel ? Math.PI / 2 : 0) - Math.atan2(s, c));
    return make(new b2.b2Transform(), { p: vector(anchor), q });
  };
  const [localFrameA, localFrameB] = [frame(bodyIdA, anchorB), frame(bodyIdB, anchorA)];
  Object.assign(def.base, { bodyIdA, bodyIdB, localFrameA, localFrameB });
  Object.assign(def, { enableLimit: !!limits, enableMotor: !!motor, enableSpring: !!spring });
  if (limits && isWheel) [def.lowerTranslation, def.upperTranslation] = limits.map(metres);
  else if (limits) [def.lowerAngle, def.upperAngle] = limits;
  // Densities keep their numbers, so a mass shrinks by the scale squared, and a torque by its fourth power.
  if (motor)
    Object.assign(def, { motorSpeed: motor.speed, maxMotorTorque: motor.maxForce / PIXELS_PER_METRE ** 4 });
  if (spring) Object.assign(def, { hertz: spring.frequency, dampingRatio: spring.dampingRatio });
  (isWheel ? b2.b2CreateWheelJoint : b2.b2CreateRevoluteJoint)(world, def);
}

function box2d(scene) {
  const world = b2.b2CreateWorld(
    make(b2.b2DefaultWorldDef(), { gravity: vector(scene.gravity), enableSleep: false }),
  );
  const bodies = addAll(scene, ...[addBody, addSpring, addJoint].map((add) => add.bind(null, world)));
  for (const handle of made.splice(0)) handle.delete();
  return {
    step: () => b2.b2World_Step(world, 1 / scene.stepRate, SUBSTEPS),
    position: (index) => inPixels(b2.b2Body_GetPosition(bodies[index])),
    free: () => b2.b2DestroyWorld(world),
  };
}

export const builds = [{ name: "Box2D", load: box2d }];
