/**
 * Turns a trap into a `HazumiError`, and clears up after it. All worlds share one instance, and a trap
 * unwinds nothing in it: the stack pointer stays low, and the core stays borrowed. `traps.rs` is the other end.
 */

import { Core, discard, recoverMemory, salvage, takePanic } from "../../generated/hazumi.js";
import { HazumiError } from "../error.ts";

/** Whoever holds a core. After a trap in one of its methods, that core is spent, and one of these is called. */
export interface Owner {
  /** It was only being read, and goes on as `next`. */
  salvaged(next: Core): void;
  /** It was being changed, so it has been freed. */
  lost(reason: string): void;
}

type Method = (this: unknown, ...values: unknown[]) => unknown;

const owners = new WeakMap<object, { owner: Owner; address: number }>();
let resetStack: () => void;

export function own(core: Core, owner: Owner): Core {
  owners.set(core, { owner, address: core.address() });
  return core;
}

/** Wraps every method of `Core`, except `address`, which the clearing up uses. */
export function catchTraps(exports: object): void {
  const pointer = (exports as { __stack_pointer: WebAssembly.Global }).__stack_pointer;
  // The engine never calls back into the package, so its stack is empty between calls.
  const top = pointer.value;
  resetStack = () => {
    pointer.value = top;
  };
  for (const holder of [Core, Core.prototype]) {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (name === "constructor" || name === "address" || name.startsWith("__")) continue;
      for (const part of ["value", "get", "set"] as const) {
        if (typeof member[part] === "function") member[part] = guarded(member[part]);
      }
      Object.defineProperty(holder, name, member);
    }
  }
}

function guarded(method: Method): Method {
  return function (...values) {
    try {
      return method.apply(this, values);
    } catch (error) {
      // A TypeError is from converting an argument, before the engine is entered.
      throw error instanceof HazumiError || error instanceof TypeError ? error : recover(this as Core, error);
    }
  };
}

function recover(core: Core, cause: unknown): HazumiError {
  resetStack();
  const isOutOfMemory = recoverMemory();
  const panic = attempt(takePanic);
  const reason = isOutOfMemory ? "ran out of memory" : `failed (${panic?.replace("\n", " ") ?? cause})`;
  const loss = isLost(core, reason) ? ", and this world is lost" : "";
  const advice = isOutOfMemory ? ". Call dispose() on each world that you no longer need" : "";
  return Object.assign(new HazumiError(`the engine ${reason}${loss}${advice}`), { cause });
}

/** Hands a core's owner what can be saved of it. A call that was making a world has no owner yet. */
function isLost(core: Core, reason: string): boolean {
  const held = owners.get(core);
  if (!held) return false;
  // Reading is refused exactly when the trap cut a change short.
  const isWhole = attempt(() => core.address()) !== undefined;
  const next = isWhole ? attempt(() => salvage(held.address)) : undefined;
  owners.delete(core);
  (core as unknown as { __destroy_into_raw(): number }).__destroy_into_raw();
  if (next) {
    held.owner.salvaged(own(next, held.owner));
  } else {
    attempt(() => discard(held.address));
    held.owner.lost(reason);
  }
  return !next;
}

function attempt<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    resetStack();
    return undefined;
  }
}
