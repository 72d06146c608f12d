/** The same API without the inlined engine, for hosts that forbid compiling from bytes. */

import { provideModule } from "./wasm/runtime.ts";

export * from "./api.ts";

/** Gives the engine: `hazumi/hazumi.wasm`, compiled or as bytes. Call it before making a world. */
export function useModule(module: WebAssembly.Module | BufferSource): void {
  provideModule(() => module);
}
