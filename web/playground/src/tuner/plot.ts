import type { Spring } from "hazumi/spring";
import { svg } from "../ui/dom.ts";

const SAMPLES = 600;
/** More swings than this would be drawn from too few samples each. */
const MOST_SWINGS = 20;

/** Draws a spring's way from 0 to 1, and returns the highest value that it reaches. */
export function plot(target: SVGElement, spring: Spring): number {
  const { frequency, dampingRatio } = spring.tuning;
  const swing = Math.sqrt(Math.max(1 - dampingRatio ** 2, 0));
  const span = Math.min(spring.settlingTime, MOST_SWINGS / (frequency * swing));
  // Round spans keep the axis still while a slider moves, so that a quicker spring looks quicker.
  const seconds = 2 ** Math.max(0, Math.ceil(Math.log2(span)));
  const values = Array.from(
    { length: SAMPLES + 1 },
    (_, index) => spring.at((seconds * index) / SAMPLES).value,
  );
  const peak = 1 + Math.exp((-Math.PI * dampingRatio) / swing);
  const top = peak > 1.4 ? 2 : 1.4;
  const x = (share: number) => `${100 * share}%`;
  const y = (value: number) => 90 * (1 - value / top);
  const level = (value: number, name?: string) =>
    svg("line", { class: name, x1: 0, x2: "100%", y1: `${y(value)}%`, y2: `${y(value)}%` });
  const tick = (share: number) => [
    svg("line", { x1: x(share), x2: x(share), y1: 0, y2: "90%" }),
    svg(
      "text",
      { x: x(share), y: "99%", "text-anchor": share === 0 ? "start" : share === 1 ? "end" : "middle" },
      `${seconds * share} s`,
    ),
  ];
  const path = `M${values.map((value, index) => `${index} ${y(value).toFixed(2)}`).join("L")}`;
  target.replaceChildren(
    ...[0, 0.25, 0.5, 0.75, 1].flatMap(tick),
    level(0),
    level(1, "target"),
    svg("text", { x: "99%", y: `${y(1) - 3}%`, "text-anchor": "end" }, "target"),
    svg("svg", { viewBox: `0 0 ${SAMPLES} 100`, preserveAspectRatio: "none" }, svg("path", { d: path })),
  );
  return peak;
}
