import assert from "node:assert/strict";
import { test } from "node:test";
import { tuning } from "hazumi/spring";
import { near } from "../support/checks.ts";
import { runRust } from "../support/rust.ts";
import { useSite } from "./site.ts";

const open = useSite();

test("the tuner's Rust compiles, and gives the same spring in each of the four descriptions", async () => {
  // Whole numbers, a negative one and one with an exponent are each written in their own way.
  const springs = {
    "duration/1,-0.25": tuning({ duration: 1, bounce: -0.25 }),
    "frequency/3,1": tuning({ frequency: 3, dampingRatio: 1 }),
    "stiffness/0.0001,0.000002,1e-7": tuning({ stiffness: 1e-4, damping: 2e-6, mass: 1e-7 }),
    "per-frame/0.03,0.95": tuning({ perFrame: { spring: 0.03, friction: 0.95 } }),
  };
  const page = await open("tuner");
  let program = "";
  for (const route of Object.keys(springs)) {
    await page.goto(new URL(`#/tuner/${route}`, page.url()).href);
    const snippet = page.getByRole("group", { name: "Rust", exact: true });
    const call = `from_${route.split("/")[0].replace("-", "_")}`;
    program += await snippet.filter({ hasText: call, hasNotText: "0.55" }).innerText();
    program += `println!("{} {}", tuning.frequency(), tuning.damping_ratio());\n`;
  }

  const lines = runRust(`fn main() -> hazumi::Result<()> { ${program} Ok(()) }`).trim().split("\n");
  assert.equal(lines.length, 4);
  for (const [index, { frequency, dampingRatio }] of Object.values(springs).entries()) {
    const printed = lines[index].split(" ").map(Number);
    near(printed[0], frequency);
    near(printed[1], dampingRatio);
  }
});
