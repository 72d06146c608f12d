/** Instantiates the module at first use, so that importing the package does nothing. */

import { Core, initSync } from "../../generated/hazumi.js";
import { HazumiError } from "../error.ts";
import { catchTraps } from "./traps.ts";

export { Action, Conversion, Core, Field, Kind, type Saved } from "../../generated/hazumi.js";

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
    catchTraps(initSync({ module: source() }));
  } catch (cause) {
    throw Object.assign(new HazumiError(`The engine could not start. ${advice(cause)} (${cause})`), {
      cause,
    });
  }
  started = true;
  return Core;
}

/** Each host words its refusal in its own way, with no error type of its own. */
function advice(cause: unknown): string {
  if (/unsafe-eval|\bCSP\b/.test(String(cause))) {
    return "Add 'wasm-unsafe-eval' to script-src in the page's content security policy.";
  }
  if (/disallowed by embedder/.test(String(cause))) {
    return 'This host forbids compiling from bytes. Import hazumi/hazumi.wasm as a module, and pass it to useModule from "hazumi/slim".';
  }
  return "It needs WebAssembly with SIMD, as in Chrome 115, Firefox 115, Safari 16.4 and Node 20.";
}
