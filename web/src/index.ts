/** The main entry, with the engine inlined: nothing to fetch, await or configure. */

import packed from "../generated/hazumi.lzma";
import { provideModule } from "./wasm/runtime.ts";
import { merge } from "./wasm/streams.ts";
import { unpack } from "./wasm/unpack.ts";

export * from "./api.ts";

// Given as an arrow, this loses its calls to the minifier of webpack 5.114.
function inlinedModule(): Uint8Array<ArrayBuffer> {
  return merge(unpack(packed));
}

provideModule(inlinedModule);
