/** The panel's controls. Each shows a value, previews one while it is dragged, and commits one when it is let go. */

import { box, element } from "../../ui/dom.ts";
import type { Pair } from "../model/vectors.ts";
import { COLOURS, GROUND } from "../tools/shapes.ts";
import type { Control } from "./property.ts";

export interface Row {
  element: HTMLElement;
  show(value: unknown): void;
}

interface Listeners {
  preview(value: unknown): void;
  /** `undefined` removes the key. */
  commit(value: unknown): void;
}

const NAMES = ["Red", "Yellow", "Green", "Blue", "Violet", "Pink", "Slate", "Cream"];
const SWATCHES = [...COLOURS, GROUND, "#fff9ec"];

function numberField(label: string, onChange: (value: number | undefined) => void): HTMLInputElement {
  const field = element("input", { type: "number", step: "any", "aria-label": label });
  field.onchange = () => onChange(Number.isFinite(field.valueAsNumber) ? field.valueAsNumber : undefined);
  return field;
}

/** What is being typed is left alone, until it is committed. */
function fill(field: HTMLInputElement, value: unknown): void {
  const text = String(value ?? "");
  if (field.defaultValue === text && field.dataset.isTyped) return;
  field.value = field.defaultValue = text;
  field.oninput = () => {
    field.dataset.isTyped = "true";
  };
}

function pressable(
  label: string,
  value: string,
  commit: Listeners["commit"],
  text = label,
): HTMLButtonElement {
  const made = element("button", { type: "button", value, "aria-label": label, title: label }, text);
  made.onclick = () => commit(value);
  return made;
}

function markChosen(buttons: HTMLButtonElement[], value: unknown): void {
  for (const made of buttons) made.ariaPressed = String(made.value === value);
}

export function rowFor(label: string, control: Control, listeners: Listeners): Row {
  const { preview } = listeners;
  const commit = (value: unknown) => {
    for (const field of made.element.querySelectorAll("input")) delete field.dataset.isTyped;
    listeners.commit(value);
  };
  const row = (show: Row["show"], ...parts: HTMLElement[]): Row => ({
    element: box(`property ${control.kind}-row`, element("span", {}, label), ...parts),
    show,
  });
  const group = (kind: string, ...parts: HTMLElement[]) =>
    element("div", { class: kind, role: "group", "aria-label": label }, ...parts);

  function build(): Row {
    switch (control.kind) {
      case "slider": {
        const { min, max, step } = control;
        const range = element("input", { type: "range", min, max, step, "aria-label": label });
        const field = numberField(`${label} value`, commit);
        range.oninput = () => preview(range.valueAsNumber);
        range.onchange = () => commit(range.valueAsNumber);
        const show = (value: unknown) => {
          range.value = String(value);
          fill(field, value);
        };
        return row(show, range, field);
      }
      case "number": {
        const field = numberField(label, commit);
        return row((value) => fill(field, value), field);
      }
      case "pair": {
        const onChange = () => commit(fields.map(({ valueAsNumber }) => valueAsNumber || 0));
        const fields = ["x", "y"].map((axis) => numberField(`${label} ${axis}`, onChange));
        const show = (value: unknown) => {
          for (const axis of [0, 1]) fill(fields[axis], (value as Pair)[axis]);
        };
        return row(show, ...fields);
      }
      case "text": {
        const field = element("input", { type: "text", "aria-label": label, spellcheck: "false" });
        field.onchange = () => commit(field.value);
        return row((value) => fill(field, value), field);
      }
      case "switch": {
        const input = element("input", { type: "checkbox", role: "switch", "aria-label": label });
        input.onchange = () => commit(input.checked);
        const show = (value: unknown) => {
          input.checked = Boolean(value);
        };
        return row(show, element("label", { class: "toggle" }, input));
      }
      case "choice": {
        const buttons = control.choices.map(([value, text]) => pressable(text, value, commit));
        return row((value) => markChosen(buttons, value), group("options", ...buttons));
      }
      case "colour": {
        const buttons = SWATCHES.map((colour, index) => pressable(NAMES[index], colour, commit, ""));
        for (const swatch of buttons) swatch.style.background = swatch.value;
        buttons.push(pressable("None", "none", commit, ""));
        const picker = element("input", {
          type: "color",
          "aria-label": `${label} colour`,
          title: "Any colour",
        });
        picker.oninput = () => preview(picker.value);
        picker.onchange = () => commit(picker.value);
        const show = (value: unknown) => {
          markChosen(buttons, value);
          if (/^#[\da-f]{6}$/i.test(String(value))) picker.value = String(value);
        };
        return row(show, group("swatches", ...buttons, picker));
      }
    }
  }
  const made = build();
  return made;
}
