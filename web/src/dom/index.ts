/** A page's own elements as bodies: the `hazumi/dom` entry. The engine is loaded at the first `attach`. */

import { Attachment } from "./attachment.ts";
import { type AttachOptions, checkArguments } from "./options.ts";
import { loadTracer, PICTURES } from "./picture.ts";

export type { AttachOptions } from "./options.ts";
export type { Attachment };

/**
 * Makes the container's children fall inside it. A second call for one container takes over from the first.
 * Aborting `signal` destroys the attachment, or rejects the promise if there is none yet.
 */
export async function attach(
  container: HTMLElement,
  options: AttachOptions & { signal?: AbortSignal } = {},
): Promise<Attachment> {
  const hasPictures = container?.querySelector?.(PICTURES);
  const [{ HazumiError, World }] = await Promise.all([import("../index.ts"), hasPictures && loadTracer()]);
  const engine = { HazumiError, World };
  checkArguments(engine, container, options);
  const { signal, ...rest } = options;
  signal?.throwIfAborted();
  return new Attachment(engine, container, rest, signal);
}
