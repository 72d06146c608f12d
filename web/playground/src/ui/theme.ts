import { button } from "./controls.ts";
import { recall, remember } from "./storage.ts";

/** Switches between light and dark. Choosing what the system has goes back to following the system. */
export function themeButton(): HTMLElement {
  const { dataset } = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  dataset.theme = recall("theme") ?? "";
  const flip = () => {
    const next = (dataset.theme || system()) === "dark" ? "light" : "dark";
    dataset.theme = next === system() ? "" : next;
    remember("theme", dataset.theme || undefined);
  };
  return button("Switch light and dark", "theme", flip, "compact quiet");
}
