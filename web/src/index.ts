/** The main entry, with the engine inlined: nothing to fetch, await or configure. */

import packed from "../generated/hazumi.lzma";
import { provideModule } from "./wasm/runtime.ts";
import { unpack } from "./wasm/unpack.ts";

export * from "./api.ts";

provideModule(() => {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return unpack(bytes);
});
