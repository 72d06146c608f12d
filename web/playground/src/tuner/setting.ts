/** The spring that the tuner holds, and its place in the address: `duration/0.5,0.55`, then any other view. */

import { tuning } from "hazumi/spring";
import { DESCRIPTIONS, type Description } from "./descriptions.ts";

/** A spring in the terms that it was last given in. */
export interface Setting {
  description: Description;
  values: number[];
}

/** Whether the values describe a spring that can be plotted, and that settles. */
export function isSound({ description, values }: Setting): boolean {
  if (values.length !== description.ranges.length || !values.every(Number.isFinite)) return false;
  try {
    const { frequency, dampingRatio } = tuning(description.options(values));
    return frequency >= 0.01 && frequency <= 100 && dampingRatio >= 0.001 && dampingRatio <= 100;
  } catch {
    return false;
  }
}

/** The same spring in other terms, or the nearest on their sliders where those terms can't say it. */
export function restate(setting: Setting, description: Description): Setting {
  if (description === setting.description) return setting;
  const exact = description.from(tuning(setting.description.options(setting.values)));
  const values = exact.map((value) => Number(value.toPrecision(5))).map((value) => Number(value.toFixed(9)));
  if (isSound({ description, values })) return { description, values };
  const onSliders = description.ranges.map(({ min, max }, index) =>
    Math.min(Math.max(values[index] || 0, min), max),
  );
  return { description, values: onSliders };
}

export function toRoute({ description, values }: Setting, view: Description): string {
  return [description.name, values.join(), ...(view === description ? [] : [view.name])].join("/");
}

export function fromRoute([name, list = "", viewName]: string[]): [Setting, view: Description] | undefined {
  const named = (wanted: string) => DESCRIPTIONS.find((each) => each.name === wanted);
  const description = named(name);
  const setting = description && { description, values: list.split(/,|%2C/i).map(Number) };
  return setting && isSound(setting) ? [setting, named(viewName) ?? setting.description] : undefined;
}
