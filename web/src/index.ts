/** The main entry, with the engine inlined: nothing to fetch, await or configure. */

import { decompress } from "fzstd";
import packed from "../generated/hazumi.zst";
import { provideModule } from "./wasm/runtime.ts";

export * from "./api.ts";

// Given as an arrow, this loses its two calls to the minifier of webpack 5.114.
function inlinedModule(): Uint8Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return decompress(bytes);
}

provideModule(inlinedModule);
