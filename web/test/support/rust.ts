import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "./browser.ts";

const run = (program: string, args: string[], input?: string): string =>
  execFileSync(program, args, { cwd: root, input, encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });

/** Compiles a program against the `hazumi` crate, with warnings as errors, and gives what it prints. */
export function runRust(source: string): string {
  // The targets of `nativeProgram`, so that the engine is not compiled again with other features.
  const built = run(
    "cargo",
    "build --locked --message-format json --bin hazumi --example native_snapshots".split(" "),
  );
  const files = built
    .trim()
    .split("\n")
    .flatMap((line): string[] => JSON.parse(line).filenames ?? []);
  const library = files.find((file) => /libhazumi(-\w+)?\.rlib$/.test(file));
  if (!library) throw new Error("Cargo built no library of the engine.");
  const folder = mkdtempSync(join(tmpdir(), "hazumi-rust-"));
  try {
    const program = join(folder, "program.exe");
    const folders = new Set(files.map((file) => `-Ldependency=${dirname(file)}`));
    const links = ["--extern", `hazumi=${library}`, ...folders];
    run("rustc", ["-", "--edition=2024", "--deny=warnings", ...links, "-o", program], source);
    return run(program, []);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
