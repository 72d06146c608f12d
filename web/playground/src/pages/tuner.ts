/** The spring tuner: sliders in, and a curve, code and CSS out. */

import { animate, cssEasing, Spring } from "hazumi/spring";
import { DESCRIPTIONS } from "../tuner/descriptions.ts";
import { plot } from "../tuner/plot.ts";
import { fromRoute, isSound, restate, type Setting, toRoute } from "../tuner/setting.ts";
import { button, copyText, relabel, typedSlider } from "../ui/controls.ts";
import { box, element, svg } from "../ui/dom.ts";
import { setRoute } from "../ui/history.ts";
import { coloured } from "../ui/listing.ts";
import type { Page } from "../ui/page.ts";
import { recall, remember } from "../ui/storage.ts";

const byDuration = (duration: number, bounce: number): Setting => ({
  description: DESCRIPTIONS[0],
  values: [duration, bounce],
});
const PRESETS = {
  Smooth: byDuration(0.5, 0),
  Snappy: byDuration(0.3, 0.15),
  Bouncy: byDuration(0.5, 0.55),
  Wobbly: byDuration(0.6, 0.85),
};

/** The last spring's route, for an address that names none. */
let latest = recall("spring") ?? "";

export const show: Page = (main, path, signal) => {
  // Looking at a spring in other terms leaves `setting` as it was given.
  let [setting, view] = fromRoute(path) ?? fromRoute(latest.split("/")) ?? [PRESETS.Bouncy, DESCRIPTIONS[0]];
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
  const keep = () => {
    latest = toRoute(setting, view);
    remember("spring", latest);
    setRoute(`tuner/${latest}`);
  };
  sliders.onchange = () => {
    // A field that is removed as the page is left reports its change.
    if (signal.aborted) return;
    send();
    keep();
  };

  function update(): void {
    const { description, values } = restate(setting, view);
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

  function describe(): void {
    const set = (index: number) => (value: number) => {
      const next = { description: view, values: restate(setting, view).values.with(index, value) };
      if (!isSound(next)) return false;
      setting = next;
      update();
      return true;
    };
    const { values } = restate(setting, view);
    sliders.replaceChildren(
      ...view.ranges.map((range, index) => typedSlider(range, values[index], set(index))),
    );
    update();
    keep();
  }

  const choices = DESCRIPTIONS.map((each) => {
    const input = element("input", {
      type: "radio",
      name: "description",
      class: "unseen",
      checked: each === view,
    });
    input.onchange = () => {
      view = each;
      describe();
    };
    return element("label", {}, input, each.label);
  });
  const presets = Object.entries(PRESETS).map(([name, preset]) =>
    button(name, undefined, () => {
      setting = preset;
      describe();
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
  describe();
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
