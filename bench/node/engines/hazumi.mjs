// The npm package, with its default settings but for sleep.
import { World } from "../../../dist/index.js";

function hazumi(scene) {
  const world = new World(scene);
  return {
    step: () => world.step(),
    position: (index) => world.body(scene.bodies[index].name).position,
    free: () => world.dispose(),
  };
}

export const builds = [{ name: "Hazumi", load: hazumi }];
