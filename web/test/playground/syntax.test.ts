import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { check } from "../../playground/src/editor/check.ts";
import { root } from "../support/browser.ts";

const STARTER = readFileSync(`${root}web/playground/src/editor/starter.jsonc`, "utf8");

test("whichever closing bracket is deleted, the editor marks the one that it closed", () => {
  const open: number[] = [];
  for (const { 0: bracket, index } of STARTER.matchAll(/[[\]{}]/g)) {
    const without = STARTER.slice(0, index) + STARTER.slice(index + 1);
    const [{ from, message }] = check(without).problems;
    if ("[{".includes(bracket)) {
      open.push(index);
      assert.ok(message.startsWith(`A ${bracket} is missing`), message);
    } else {
      const opener = open.pop() as number;
      assert.deepEqual([from, message], [opener, `This ${STARTER[opener]} has no closing ${bracket}`]);
    }
  }
});

test("a number or constant from another language gets its JSON spelling", () => {
  for (const [written, message] of [
    [".7", "Write 0.7, not .7"],
    ["-.7", "Write -0.7, not -.7"],
    ["7.", "Write 7, not 7."],
    ["+7", "Write 7, not +7"],
    ["007", "Write 7, not 007"],
    ["7px", "Write 7, not 7px"],
    ["True", "Write true, not True"],
    ["None", "Write null, not None"],
    ["Infinity", "A number must be finite"],
    ["red", "This isn't JSON: keys and text go in double quotes"],
    ['1 "b": [', "A comma is missing before this"],
  ]) {
    assert.equal(check(`{ "a": ${written} }`).problems[0].message, message);
  }
});
