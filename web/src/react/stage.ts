import { type CanvasHTMLAttributes, createElement, forwardRef, useCallback, useState } from "react";
import { Stage, type StageOptions, type World } from "../index.ts";
import { useMade, useSharedRef } from "./follow.ts";

/** Shows a world on the canvas that gets the returned ref. The stage is undefined until there are both. */
export function useStage(
  world: World | undefined,
  options: StageOptions = {},
): [ref: (canvas: HTMLCanvasElement | null) => void, stage: Stage | undefined] {
  const [canvas, ref] = useState<HTMLCanvasElement | null>(null);
  const start = useCallback(
    (first: StageOptions, ready: (stage: Stage) => void) => {
      if (!canvas || !world) return;
      const stage = new Stage(canvas, world, first).start();
      ready(stage);
      return () => stage.destroy();
    },
    [canvas, world],
  );
  return [ref, useMade(start, options)];
}

export interface StageCanvasProps extends CanvasHTMLAttributes<HTMLCanvasElement> {
  world: World | undefined;
  options?: StageOptions;
}

/** A `<canvas>` that shows a world. */
export const StageCanvas = /* @__PURE__ */ forwardRef<HTMLCanvasElement, StageCanvasProps>(
  function StageCanvas({ world, options, ...attributes }, outer) {
    const [ref] = useStage(world, options);
    return createElement("canvas", { ...attributes, ref: useSharedRef(ref, outer) });
  },
);
