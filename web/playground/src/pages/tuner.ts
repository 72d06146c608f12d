/** The spring tuner: sliders in, and a curve, code and CSS out. */

import { animate, cssEasing, Spring, type TuningOptions, tuning } from "hazumi/spring";
import { DESCRIPTIONS, type Description, nearest } from "../tuner/descriptions.ts";
import { plot } from "../tuner/plot.ts";
import { button, copyText, relabel, slider } from "../ui/controls.ts";
import { box, element, svg } from "../ui/dom.ts";
import { coloured } from "../ui/listing.ts";
import type { Page } from "../ui/page.ts";

const PRESETS: Record<string, TuningOptions> = {
  Smooth: { duration: 0.5, bounce: 0 },
  Snappy: { duration: 0.3, bounce: 0.15 },
  Bouncy: { duration: 0.5, bounce: 0.55 },
  Wobbly: { duration: 0.6, bounce: 0.85 },
};

export const show: Page = (main, _path, signal) => {
  let description = DESCRIPTIONS[0];
  let values: number[] = [];
  const curve = svg("svg", { class: "plot", role: "img", "aria-label": "The spring's value over time" });
  const sliders = box("sliders");
  const figures = element("dl", { class: "figures" });
  const [script, css, scene, rust] = ["JavaScript", "CSS", "Scene file", "Rust"].map(snippet);

  const ball = element("div");
  const preview = new Spring(0);
  const stop = animate(preview, (value) => {
    ball.style.left = `${25 + 50 * value}%`;
  });
  signal.addEventListener("abort", stop);
  const send = () => {
    preview.target = 1 - preview.target;
  };
  sliders.onchange = send;

  function update(): void {
    const options = description.options(values);
    const spring = new Spring(0, options);
    spring.target = 1;
    preview.set(options);
    const peak = plot(curve, spring);
    const { frequency, dampingRatio } = spring.tuning;
    const readings = {
      Settles: `${spring.settlingTime.toFixed(2)} s`,
      Overshoot: `${Math.max(0, 100 * (peak - 1)).toFixed(0)}%`,
      Frequency: `${frequency.toFixed(2)} Hz`,
      Ratio: dampingRatio.toFixed(2),
    };
    figures.replaceChildren(
      ...Object.entries(readings).map(([name, text]) =>
        box("", element("dt", {}, name), element("dd", { "aria-label": name }, text)),
      ),
    );

    const oneLine = (value: object) => JSON.stringify(value, null, 1).replace(/\n */g, " ");
    const floats = values.map((value) => (Number.isInteger(value) ? value.toFixed(1) : String(value)));
    script.code.replaceChildren(
      coloured(`import { animate, Spring } from "hazumi/spring";

const x = new Spring(0, ${oneLine(options).replaceAll('"', "")});
animate(x, (value) => {
  card.style.translate = value + "px";
});
x.target = 200;`),
    );
    css.code.textContent = `transition: translate ${cssEasing(options)};`;
    scene.code.textContent = `"springs": [${oneLine({ a: "ball", b: "pointer", ...options })}]`;
    rust.code.textContent = `let tuning = hazumi::Tuning::${description.rust(floats)}?;`;
  }

  function describe(next: Description, options: TuningOptions): void {
    description = next;
    values = nearest(next, tuning(options));
    const set = (index: number) => (value: number) => {
      values[index] = value;
      update();
    };
    sliders.replaceChildren(...next.ranges.map((range, index) => slider(range, values[index], set(index))));
    update();
  }

  const choices = DESCRIPTIONS.map((each) => {
    const input = element("input", {
      type: "radio",
      name: "description",
      class: "unseen",
      checked: each === description,
    });
    input.onchange = () => describe(each, description.options(values));
    return element("label", {}, input, each.label);
  });
  const presets = Object.entries(PRESETS).map(([name, options]) =>
    button(name, undefined, () => {
      describe(description, options);
      send();
    }),
  );
  main.append(
    box(
      "heading",
      element("h1", {}, "Spring tuner"),
      element("p", {}, "Find the feel, in whichever terms you think in, and take the code."),
    ),
    box("panel", figures, curve, box("row", button("Try it", "play", send, "primary"), box("track", ball))),
    box(
      "panel",
      element("h2", {}, "Describe it by"),
      element("div", { class: "chips", role: "radiogroup", "aria-label": "Describe it by" }, ...choices),
      sliders,
      element("h2", {}, "Or start from"),
      box("row presets", ...presets),
    ),
    box("snippets", script.element, css.element, scene.element, rust.element),
  );
  describe(description, PRESETS.Bouncy);
};

function snippet(title: string) {
  const code = element("pre", { class: "listing", tabindex: 0, role: "group", "aria-label": title });
  const label = `Copy ${title}`;
  const copy = async () => {
    const isCopied = await copyText(code.textContent ?? "");
    if (!isCopied) getSelection()?.selectAllChildren(code);
    relabel(copyButton, isCopied ? "Copied" : "Selected: copy it", "copy");
    setTimeout(() => relabel(copyButton, "Copy", "copy"), 1500);
  };
  const copyButton = button("Copy", "copy", copy, "quiet");
  copyButton.ariaLabel = label;
  return {
    code,
    element: element("section", {}, element("header", {}, element("h2", {}, title), copyButton), code),
  };
}
