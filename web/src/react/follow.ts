/** Keeps objects that React doesn't own in step with props. */

import {
  type ForwardedRef,
  useCallback,
  useEffect,
  useImperativeHandle,
  useInsertionEffect,
  useRef,
  useState,
} from "react";
import { changesOf } from "../dom/changes.ts";

interface Settable<Props> {
  set(changes: Props): unknown;
}

/** The props that each object was last given. One that has been ended has none. */
const given = new WeakMap<object, object>();

/** Notes the props that an object was made from. */
export function madeFrom<Made extends object>(props: object, made: Made): Made {
  given.set(made, props);
  return made;
}

/** The value from the last render that was committed, for effects and handlers that outlive a render. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  // This kind runs before any other effect, and is silent on a server.
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** One ref for an element that a component needs itself, and that its user may ask for too. */
export function useSharedRef<Target>(
  own: (target: Target | null) => void,
  outer: ForwardedRef<Target>,
): (target: Target | null) => void {
  const current = useRef<Target | null>(null);
  useImperativeHandle(outer, () => current.current as Target);
  return useCallback(
    (target) => {
      current.current = target;
      own(target);
    },
    [own],
  );
}

/** Passes on the props whose values have changed, and `cleared` for any that has gone. */
export function useChanges<Props extends object>(
  target: Settable<Props> | undefined,
  props: Props,
  cleared?: null,
): void {
  useEffect(() => {
    const before = target && given.get(target);
    if (!before || isGone(target)) return;
    const changes = changesOf(before as Props, props, cleared);
    if (changes) target.set(changes);
    given.set(target, props);
  });
}

/** Whether this is a body that has been removed, as a step or a handler may do without telling React. */
export function isGone(target: object): boolean {
  return "exists" in target && !target.exists;
}

/**
 * An object that lives from an effect to its clean-up, and follows `props`. `start` is called again when it
 * changes. It calls `ready` with the object, at once or later, and returns what ends it.
 */
export function useMade<Props extends object, Made extends Settable<Props>>(
  start: (props: Props, ready: (made: Made) => void) => (() => void) | undefined,
  props: Props,
  cleared?: null,
): Made | undefined {
  const latest = useLatest(props);
  const [state, setState] = useState<{ made: Made; start: unknown }>();
  useEffect(() => {
    const first = latest.current;
    let made: Made | undefined;
    const end = start(first, (result) => {
      made = madeFrom(first, result);
      setState({ made, start });
    });
    return () => {
      if (made) given.delete(made);
      end?.();
      setState(undefined);
    };
  }, [start, latest]);
  // The render that changes `start` must not hand out what is about to be ended.
  const made = state?.start === start ? state.made : undefined;
  useChanges(made, props, cleared);
  return made;
}
