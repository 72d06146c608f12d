/** The main entry, with the engine inlined: nothing to fetch, await or configure. */

import packed from "../generated/hazumi.lzma";
import { decompress } from "./wasm/lzma.ts";
import { provideModule } from "./wasm/runtime.ts";
import { merge } from "./wasm/streams.ts";

export * from "./api.ts";

// Given as an arrow, this loses its two calls to the minifier of webpack 5.114.
function inlinedModule(): Uint8Array<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return merge(decompress(bytes));
}

provideModule(inlinedModule);
