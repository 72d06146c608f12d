import { execFileSync } from "node:child_process";
import { root } from "./browser.ts";

/** Builds a native program, and gives its path. */
export function nativeProgram(name: "hazumi" | "native_snapshots"): string {
  // Together these take the same features as the Rust tests do, so nothing is compiled twice.
  const targets = ["--bin", "hazumi", "--example", "native_snapshots"];
  const messages = execFileSync("cargo", ["build", "--locked", "--message-format", "json", ...targets], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1 << 26,
    stdio: "pipe",
  });
  const built = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return built.find(({ target, executable }) => executable && target.name === name).executable;
}
