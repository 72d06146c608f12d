import { button } from "./controls.ts";
import { recall, remember } from "./storage.ts";

/** Switches between light and dark. Choosing what the system has goes back to following the system. */
export function themeButton(): HTMLElement {
  const { style } = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  style.colorScheme = recall("theme") ?? "";
  const flip = () => {
    const next = (style.colorScheme || system()) === "dark" ? "light" : "dark";
    style.colorScheme = next === system() ? "" : next;
    remember("theme", style.colorScheme || undefined);
  };
  return button("Switch light and dark", "theme", flip, "compact quiet");
}
