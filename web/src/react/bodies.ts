import { createElement, forwardRef, type HTMLAttributes, useCallback, useState } from "react";
import { type Attachment, type AttachOptions, attach } from "../dom/index.ts";
import { useMade, useSharedRef } from "./follow.ts";

/** Makes bodies of the children of the element that gets the returned ref, once the engine has loaded. */
export function useAttach(
  options: AttachOptions = {},
): [ref: (container: HTMLElement | null) => void, attachment: Attachment | undefined] {
  const [container, ref] = useState<HTMLElement | null>(null);
  const [failure, setFailure] = useState<{ error: unknown }>();
  const start = useCallback(
    (first: AttachOptions, ready: (attachment: Attachment) => void) => {
      if (!container) return;
      const ending = new AbortController();
      const { signal } = ending;
      attach(container, { ...first, signal }).then(
        (attachment) => signal.aborted || ready(attachment),
        (error) => signal.aborted || setFailure({ error }),
      );
      return () => ending.abort();
    },
    [container],
  );
  const attachment = useMade(start, options);
  // An error boundary sees only what a render or an effect throws.
  if (failure) throw failure.error;
  return [ref, attachment];
}

export interface BodiesProps extends HTMLAttributes<HTMLElement> {
  /** The container's tag; `"div"` by default. */
  as?: string;
  options?: AttachOptions;
}

/** A container whose children are bodies. */
export const Bodies = /* @__PURE__ */ forwardRef<HTMLElement, BodiesProps>(function Bodies(
  { as = "div", options, ...attributes },
  outer,
) {
  const [ref] = useAttach(options);
  return createElement(as, { ...attributes, ref: useSharedRef(ref, outer) });
});
