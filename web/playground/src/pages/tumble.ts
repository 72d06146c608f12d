/** A page whose own elements are bodies, and which makes one of any picture that is dropped on it. */

import { attach } from "hazumi/dom";
import cat from "../../../../crates/hazumi-scene/assets/cat.svg?url";
import "../styles/tumble.css";
import { button, relabel, toggle } from "../ui/controls.ts";
import { box, element } from "../ui/dom.ts";
import type { Page } from "../ui/page.ts";

const MOST_BYTES = 20_000_000;
const GRAVITY = 1400;
const HOME = { duration: 0.6, bounce: 0.35 };

export const show: Page = async (main, _path, signal) => {
  const status = element("p", { class: "note", role: "status" });
  const picker = element("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
  const flip = toggle("Upside down", (isOn) => attachment.set({ gravity: [0, isOn ? -GRAVITY : GRAVITY] }));
  const pit = box("pit", ...contents(flip));
  const prefersStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (prefersStill) status.textContent = "Your device asks for less motion, so nothing moves until you say.";

  let isHome = prefersStill;
  const tidy = button("", undefined, () => setHome(!isHome), "primary");
  const label = () => relabel(tidy, isHome ? "Let go" : "Tidy up");
  label();
  main.append(
    box(
      "row",
      tidy,
      button("Shake", undefined, shake),
      button("Add a picture", "open", () => picker.click()),
      picker,
      status,
    ),
    pit,
  );

  /** Where each picture starts, in the world: where it was dropped, or else at the top. */
  const drops = new WeakMap<Element, number[]>();
  const attachment = await attach(pit, {
    signal,
    gravity: [0, GRAVITY],
    walls: true,
    home: isHome && HOME,
    // Where the pit fills the screen, a swipe must scroll.
    touch: pit.offsetHeight > innerHeight ? "hold" : "drag",
    body: (each) => ({ position: drops.get(each), spin: Math.random() - 0.5 }),
  });

  function setHome(home: boolean): void {
    isHome = home;
    attachment.set({ home: home && HOME, reducedMotion: false });
    label();
  }

  function shake(): void {
    attachment.set({ reducedMotion: false });
    const up = -Math.sign(attachment.world.gravity.y);
    for (const child of pit.children) {
      const velocity = [900 * (Math.random() - 0.5), up * (500 + 700 * Math.random())];
      attachment.body(child)?.set({ velocity, spin: 8 * (Math.random() - 0.5) });
    }
  }

  async function add(files: File[], at?: number[]): Promise<void> {
    const reports: string[] = [];
    for (const file of files) {
      try {
        const picture = await pictureOf(file);
        drops.set(picture, at ?? [pit.clientWidth * Math.random(), 0]);
        pit.append(picture);
        reports.push(`Added ${file.name}.`);
      } catch (error) {
        reports.push((error as Error).message);
      }
    }
    status.textContent = reports.join(" ");
  }

  picker.onchange = () => {
    add([...(picker.files ?? [])]);
    picker.value = "";
  };
  // On the whole window, since a near miss would make the browser leave the page for the file.
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    pit.toggleAttribute("data-offered", event.type === "dragover");
    if (event.type !== "drop") return;
    const { left, top } = pit.getBoundingClientRect();
    add([...event.dataTransfer.files], [event.clientX - left, event.clientY - top]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { signal });
};

function contents(flip: HTMLElement): HTMLElement[] {
  let clicks = 0;
  const counter = button("Click me", undefined, () => relabel(counter, `Clicks: ${++clicks}`), "primary");
  const lineBreak = () => element("div", { class: "break", "data-hazumi": "ignore" });
  const link = (href: string, text: string) => element("a", { href, class: "button" }, text);
  return [
    element("h1", {}, "Tumble"),
    element("p", {}, "These are ordinary elements. Throw them, click them, or drop in an SVG or a PNG."),
    element("img", { src: cat, alt: "A cat", width: 120, "data-hazumi": "outline" }),
    lineBreak(),
    ...Array.from("hazumi", (letter) => element("span", { class: "letter", "aria-hidden": "true" }, letter)),
    lineBreak(),
    counter,
    flip,
    link("#/", "Gallery"),
    link("#/editor", "Editor"),
    link("#/tuner", "Springs"),
    element("label", { class: "field" }, "Still types", element("input", { size: 8 })),
    element("code", {}, "await attach(pit)"),
  ];
}

/** As an image, an SVG runs no script and fetches nothing. */
async function pictureOf(file: File): Promise<HTMLImageElement> {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is over 20 MB, which is more than this page opens.`);
  // From a blob's URL, the pixels of an SVG with a `foreignObject`, as Illustrator writes, may not be read.
  const reader = new FileReader();
  await new Promise((done) => {
    reader.onloadend = done;
    reader.readAsDataURL(file);
  });
  const src = String(reader.result ?? "");
  const picture = element("img", { src, alt: file.name, "data-hazumi": "outline" });
  await picture.decode().catch(() => {
    throw new Error(`${file.name} isn't a picture that this browser can read.`);
  });
  picture.className = picture.naturalWidth > picture.naturalHeight ? "wide" : "tall";
  return picture;
}
