// What the measures share: their options, a timer and Markdown tables.
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { steps: { type: "string", default: "600" }, runs: { type: "string", default: "1" } },
  allowPositionals: true,
});

export const steps = Number(values.steps);
export const runs = Number(values.runs);
export const files = positionals;

/** The milliseconds that `work` takes. */
export function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function heading(title, ...columns) {
  console.log(`\n## ${title}\n`);
  row(...columns);
  console.log(`|${"---|".repeat(columns.length)}`);
}
