// What the engines share. Each one's module lists its builds, whose `load` turns a scene file's object into
// { step(), position(index), free() }. None sleeps.

/** Engines that think in metres cap speeds silently unless they are given sizes near a metre. */
export const PIXELS_PER_METRE = 50;

export const metres = (pixels) => pixels / PIXELS_PER_METRE;
export const inMetres = ([x, y]) => ({ x: metres(x), y: metres(y) });
export const inPixels = ({ x, y }) => ({ x: x * PIXELS_PER_METRE, y: y * PIXELS_PER_METRE });

export function addAll(scene, addBody, addSpring, addJoint) {
  const bodies = new Map(scene.bodies.map((body) => [body.name, addBody(body)]));
  for (const spring of scene.springs) addSpring(spring, bodies.get(spring.a), bodies.get(spring.b));
  for (const joint of scene.joints) addJoint(joint, bodies.get(joint.a), bodies.get(joint.b));
  return [...bodies.values()];
}
