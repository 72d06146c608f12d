/** Writes the package's type declarations, for `import` and for `require`. */

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix, sep } from "node:path";

const FOLDER = "dist/types";

export function writeDeclarations(): void {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "web/tsconfig.build.json"];
  execFileSync(process.execPath, tsc, { stdio: ["ignore", 2, 2] });
  const read = (name: string) => readFileSync(join(FOLDER, name), "utf8");
  const hostTypes = read("host.d.ts").match(/(?<=^export type )\w+/gm) ?? [];
  for (const name of readdirSync(FOLDER, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".d.ts") || name === "host.d.ts") continue;
    // Older compilers take only `.js` in the imports of declarations.
    let text = read(name).replace(/\.ts";/g, '.js";');
    const used = hostTypes.filter((type) => new RegExp(`\\b${type}\\b`).test(text));
    const host = posix.relative(posix.dirname(name.replaceAll(sep, "/")), "host.js");
    if (used.length > 0) text += `import type { ${used.join(", ")} } from "./${host}";\n`;
    writeFileSync(join(FOLDER, name), text);
  }
  // The folder that a declaration is in decides which kind of module it describes.
  cpSync(FOLDER, "dist/cjs/types", { recursive: true });
}
