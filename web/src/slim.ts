/** The same API without the inlined engine, for hosts that supply a compiled module, and to fetch it apart. */

import { provideModule } from "./wasm/runtime.ts";

export * from "./api.ts";

/** Gives the engine: `hazumi/hazumi.wasm`, as a `WebAssembly.Module` or as bytes. Call it before making a world. */
export function useModule(module: object): void {
  provideModule(() => module);
}
