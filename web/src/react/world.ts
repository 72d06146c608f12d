import { useCallback, useEffect, useMemo, useSyncExternalStore } from "react";
import {
  type Body,
  type BodyDef,
  type BodyEvents,
  type Scene,
  type Settings,
  type Stage,
  type StageEvents,
  World,
  type WorldEvents,
} from "../index.ts";
import type { AnyData } from "../world/data.ts";
import { isGone, madeFrom, useChanges, useLatest, useMade } from "./follow.ts";

interface Source {
  on(type: string, handler: (event: unknown) => void): () => void;
}

const subscribeToNothing = () => () => {};

/**
 * A world, which is undefined on a server and while hydrating. Changed settings are given to it as it runs;
 * changed `bodies`, `grids`, `springs` or `joints` make a new one.
 */
export function useWorld<Data = AnyData>(scene: Scene = {}): World<Data> | undefined {
  const { $schema: _, version, bodies, grids, springs, joints, ...settings } = scene;
  const contents = JSON.stringify([version, bodies, grids, springs, joints]);
  const isOnPage = useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  );
  // It is left to the garbage collector: children's clean-ups run after this one's would, and may still use it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the scene counts by value, and settings are followed
  const world = useMemo(
    () => (isOnPage ? madeFrom(settings, new World<Data>(scene)) : undefined),
    [isOnPage, contents],
  );
  useChanges<Settings>(world, settings, null);
  return world;
}

/** A body that is in the world while the component is mounted. Only keys whose values change are set again. */
export function useBody<Data = AnyData>(
  world: World<Data> | undefined,
  def: BodyDef<Data>,
): Body<Data> | undefined {
  const start = useCallback(
    (first: BodyDef<Data>, ready: (body: Body<Data>) => void) => {
      const body = world?.add(first);
      if (body) ready(body);
      return () => body?.remove();
    },
    [world],
  );
  return useMade(start, def, null);
}

/** Listens to a world, a body or a stage while the component is mounted, always with the latest handler. */
export function useEvent<Data, Type extends keyof WorldEvents>(
  source: World<Data> | undefined,
  type: Type,
  handler: (event: WorldEvents<Data>[Type]) => void,
): void;
export function useEvent<Data, Type extends keyof BodyEvents>(
  source: Body<Data> | undefined,
  type: Type,
  handler: (event: BodyEvents<Data>[Type]) => void,
): void;
export function useEvent<Type extends keyof StageEvents>(
  source: Stage | undefined,
  type: Type,
  handler: (event: StageEvents[Type]) => void,
): void;
export function useEvent(source: Source | undefined, type: string, handler: (event: never) => void): void {
  const latest = useLatest(handler);
  useEffect(() => {
    if (source && !isGone(source)) return source.on(type, (event) => latest.current(event as never));
  }, [source, type, latest]);
}
