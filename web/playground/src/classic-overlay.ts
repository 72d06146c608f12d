import { HazumiError, type Scene, type Stage, World } from "hazumi";

const COLOUR = "#1d4ed8";
/** Fits round the cat, which has no shape. */
const RING = 46;

/** The scene under classic stepping, or undefined if the recipe can't run it. */
export function classicWorld(scene: Scene): World | undefined {
  if (scene.emitters?.length) return undefined;
  try {
    return new World({ ...scene, stepping: "classic" });
  } catch (error) {
    if (error instanceof HazumiError) return undefined;
    throw error;
  }
}

/** Steps `classic` along with the stage's world, and rings its movers. Returns a function that ends that. */
export function overlayClassic(stage: Stage, classic: World): () => void {
  const forward = () => classic.setPointer(stage.world.pointer, stage.world.pointer.down);
  const endings = [
    stage.on("pointerDown", forward),
    stage.on("pointerMove", forward),
    stage.on("pointerUp", forward),
    // Before, so that an `afterStep` handler which restarts both worlds finds them level.
    stage.world.on("beforeStep", () => classic.step()),
    stage.on("over", ({ context, blend }) => {
      context.strokeStyle = COLOUR;
      context.lineWidth = 2.5;
      context.font = "600 12px system-ui, sans-serif";
      context.textAlign = "center";
      for (const body of classic.bodies().filter(({ type }) => type === "dynamic")) {
        const { x, y } = body.pose(blend);
        const radius = body.radius ?? RING;
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fillStyle = `${COLOUR}22`;
        context.fill();
        context.stroke();
        context.fillStyle = COLOUR;
        context.fillText("classic", x, y - radius - 7);
      }
    }),
  ];
  return () => {
    for (const end of endings) end();
  };
}
