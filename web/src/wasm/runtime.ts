/** Instantiates the module at first use, so that importing the package does nothing. */

import { Core, initSync } from "../../generated/hazumi.js";
import { HazumiError } from "../error.ts";

export { Action, Conversion, Core, Field, Kind } from "../../generated/hazumi.js";

type Source = () => WebAssembly.Module | BufferSource;

let source: Source | undefined;
let started = false;

export function provideModule(next: Source): void {
  source = next;
}

export function engine(): typeof Core {
  if (started) return Core;
  if (!source) throw new HazumiError('"hazumi/slim" has no engine yet. Call useModule first');
  try {
    initSync({ module: source() });
  } catch (cause) {
    const message =
      "The engine could not start. It needs WebAssembly with SIMD; where compiling is forbidden, allow " +
      `'wasm-unsafe-eval' or use "hazumi/slim". (${cause})`;
    throw Object.assign(new HazumiError(message), { cause });
  }
  started = true;
  return Core;
}
