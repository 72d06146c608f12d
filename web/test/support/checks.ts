import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type BodyDef, HazumiError, type Scene } from "hazumi";
import { root } from "./browser.ts";

export function near(actual: number, expected: number, tolerance = 1e-9): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Checks that `call` throws a `HazumiError` about this field, or with a matching message. */
export function refused(call: () => unknown, expected: string | RegExp): void {
  assert.throws(call, (error) => {
    assert.ok(error instanceof HazumiError, `not a HazumiError: ${error}`);
    if (typeof expected === "string") assert.equal(error.field, expected, error.message);
    assert.match(error.message, typeof expected === "string" ? /\w \w/ : expected);
    return true;
  });
}

export function ball(x: number, y: number, radius: number, more: BodyDef = {}): BodyDef {
  return { position: [x, y], shape: { type: "circle", radius }, ...more };
}

export function block(x: number, y: number, width: number, height: number, more: BodyDef = {}): BodyDef {
  return { type: "fixed", position: [x, y], shape: { type: "box", size: [width, height] }, ...more };
}

export const SCENES = `${root}crates/hazumi-scene/scenes`;

export function builtIn(name: string): Scene {
  return JSON.parse(readFileSync(`${SCENES}/${name}.json`, "utf8"));
}
