// What the measures share: their options, a timer and Markdown tables.
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: {
    steps: { type: "string", default: "600" },
    runs: { type: "string", default: "1" },
    engine: { type: "string", multiple: true, default: [] },
    title: { type: "string", default: "Scenes" },
  },
  allowPositionals: true,
});

export const steps = Number(values.steps);
export const runs = Number(values.runs);
export const engineNames = values.engine;
export const title = values.title;
export const files = positionals;

/** The milliseconds that `work` takes. */
export function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const sorted = (numbers) => numbers.toSorted((a, b) => a - b);

export const mean = (numbers) => numbers.reduce((total, number) => total + number, 0) / numbers.length;

export const median = (numbers) =>
  mean(sorted(numbers).slice((numbers.length - 1) >> 1, (numbers.length >> 1) + 1));

/** By nearest rank: of 600 steps, six are slower. */
export const p99 = (numbers) => sorted(numbers)[Math.ceil((99 * numbers.length) / 100) - 1];

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function heading(title, ...columns) {
  console.log(`\n## ${title}\n`);
  row(...columns);
  console.log(`|${"---|".repeat(columns.length)}`);
}
