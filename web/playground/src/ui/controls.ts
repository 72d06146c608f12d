/** Buttons, sliders and switches, on native elements so that the keyboard and screen readers just work. */

import { box, element, svg } from "./dom.ts";

const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  restart: "M4 4v5h5M4.5 9a8 8 0 1 1-.3 5",
  back: "M6 5v14M19 5l-9 7 9 7z",
  step: "M18 5v14M5 5l9 7-9 7z",
  edit: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  open: "M3 19V5h6l2 3h10v11z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  link: "M10 14l4-4M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
};
type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

export function button(
  label: string,
  name: Icon | undefined,
  onClick: () => void,
  kind = "",
): HTMLButtonElement {
  const made = element("button", { type: "button", class: `button ${kind}` });
  if (kind.includes("compact")) made.title = label;
  made.onclick = onClick;
  relabel(made, label, name);
  return made;
}

export function relabel(target: HTMLElement, label: string, name?: Icon): void {
  target.replaceChildren(...(name ? [icon(name)] : []), element("span", {}, label));
}

/** `set` pauses or resumes as a click would. */
export function pauseButton(onChange: (paused: boolean) => void) {
  let isPaused = false;
  const set = (paused: boolean) => {
    isPaused = paused;
    relabel(made, paused ? "Play" : "Pause", paused ? "play" : "pause");
    onChange(paused);
  };
  const made = button("Pause", "pause", () => set(!isPaused), "primary pause");
  return { element: made, set };
}

export interface Range {
  label: string;
  min: number;
  max: number;
  step: number;
  unit?: string;
}

function decimals({ step }: Range): number {
  return String(step).split(".")[1]?.length ?? 0;
}

export function slider(range: Range, value: number, onInput: (value: number) => void): HTMLElement {
  const { label, min, max, step, unit = "" } = range;
  const input = element("input", { type: "range", min, max, step, value, "aria-label": label });
  const reading = element("span", { class: "reading", "aria-hidden": "true" });
  const read = () => {
    reading.textContent = `${input.valueAsNumber.toFixed(decimals(range))} ${unit}`.trim();
    input.ariaValueText = reading.textContent;
  };
  input.oninput = () => {
    read();
    onInput(input.valueAsNumber);
  };
  read();
  return element("label", { class: "slider" }, element("span", {}, label), reading, input);
}

/** A slider whose value can be typed too, even beyond its ends. `onInput` returns whether it takes the value. */
export function typedSlider(range: Range, value: number, onInput: (value: number) => boolean): HTMLElement {
  const { label, min, max, step, unit } = range;
  const input = element("input", { type: "range", min, max, step, value, "aria-label": label });
  const field = element("input", { type: "number", step: "any", value, "aria-label": `${label} value` });
  let taken = value;
  const offer = (source: HTMLInputElement, other: HTMLInputElement) => {
    const isTaken = onInput(source.valueAsNumber);
    field.ariaInvalid = String(!isTaken);
    if (!isTaken) return;
    taken = source.valueAsNumber;
    other.value = source.value;
  };
  input.oninput = () => offer(input, field);
  field.oninput = () => offer(field, input);
  field.onchange = () => {
    field.value = String(taken);
    field.ariaInvalid = "false";
  };
  // With `step="any"` the arrow keys would move by 1.
  field.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    field.value = (taken + (event.key === "ArrowUp" ? step : -step)).toFixed(decimals(range));
    offer(field, input);
    field.dispatchEvent(new Event("change", { bubbles: true }));
  };
  return box("slider", element("span", {}, label), element("span", { class: "reading" }, field, unit), input);
}

export function toggle(label: string, onChange: (isOn: boolean) => void): HTMLElement {
  const input = element("input", { type: "checkbox", role: "switch" });
  input.onchange = () => onChange(input.checked);
  return element("label", { class: "toggle" }, label, input);
}

/** A list of keys, and what each does. */
export function keyHelp(rows: readonly (readonly [keys: string, meaning: string])[]): HTMLElement {
  const keysOf = (keys: string) => keys.split(" ").map((key) => element("kbd", {}, key));
  return element(
    "dl",
    { class: "keys" },
    ...rows.map(([keys, meaning]) => box("", element("dt", {}, ...keysOf(keys)), element("dd", {}, meaning))),
  );
}

/** False where the browser refuses, as it does on a page served over plain HTTP. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
