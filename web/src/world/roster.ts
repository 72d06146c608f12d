/** Which handle stands for which key. It can be saved, and put back, at a cost that follows what has changed. */

import { indexOf } from "../wasm/key.ts";

const PAGE = 64;

/** Handles by their index, in pages that are shared until one is written. */
export type Pages<Handle> = readonly (readonly (Handle | undefined)[] | undefined)[];

export class Roster<Handle extends { key: number }> extends Map<number, Handle> {
  #pages: ((Handle | undefined)[] | undefined)[] = [];
  /** The pages that no saved copy holds. */
  readonly #own = new Set<unknown>();

  add(handle: Handle): Handle {
    this.#pageOf(handle.key)[indexOf(handle.key) % PAGE] = handle;
    this.set(handle.key, handle);
    return handle;
  }

  override delete(key: number): boolean {
    const [page, place] = [this.#pageOf(key), indexOf(key) % PAGE];
    if (page[place]?.key === key) page[place] = undefined;
    return super.delete(key);
  }

  override clear(): void {
    this.#pages = [];
    this.#own.clear();
    super.clear();
  }

  save(): Pages<Handle> {
    this.#own.clear();
    return this.#pages.slice();
  }

  static has<Handle extends { key: number }>(pages: Pages<Handle>, handle: Handle): boolean {
    const index = indexOf(handle.key);
    return pages[Math.floor(index / PAGE)]?.[index % PAGE] === handle;
  }

  /** Brings back the saved handles, keeps later ones whose keys are in use, and tells of each that comes or goes. */
  rewind(saved: Pages<Handle>, isInUse: (key: number) => boolean, tell?: (handle: Handle, exists: boolean) => void): void {
    for (let index = 0; index < Math.max(saved.length, this.#pages.length); index++) {
      const [then, now] = [saved[index], this.#pages[index]];
      for (let place = 0; place < PAGE && then !== now; place++) {
        const [old, current] = [then?.[place], now?.[place]];
        if (old === current) continue;
        const returns = old && isInUse(old.key);
        if (current && (returns || !isInUse(current.key))) {
          this.delete(current.key);
          tell?.(current, false);
        }
        if (returns) {
          this.add(old);
          tell?.(old, true);
        }
      }
    }
  }

  #pageOf(key: number): (Handle | undefined)[] {
    const index = Math.floor(indexOf(key) / PAGE);
    let page = this.#pages[index];
    if (!page || !this.#own.has(page)) {
      page = page?.slice() ?? [];
      this.#pages[index] = page;
      this.#own.add(page);
    }
    return page;
  }
}
