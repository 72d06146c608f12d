/** The palette of tools, the options of the one in hand, and the editor's own icons. */

import { element, svg } from "../../ui/dom.ts";
import { type Hand, TOOLS } from "../tools/hand.ts";

const ICONS = {
  Undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-3",
  Redo: "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 0 0 0 11h3",
  Duplicate: "M9 9h11v11H9zM5 15H4V4h11v1",
  Remove: "M9 20l-6-6L14 3l7 7-10 10zM8 9l7 7M11 20h10",
  Edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  Close: "M6 6l12 12M18 6L6 18",
  Snap: "M9 3v18M15 3v18M3 9h18M3 15h18",
  Paths: "M3 20h0M4.5 14.5h0M7.5 9h0M12 6.5h0M16.5 9h0M19.5 14.5h0M21 20h0",
  "Zoom out": "M5 12h14",
  "Zoom in": "M5 12h14M12 5v14",
  Fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  Export: "M13 3H5v18h14V9zM10 10.5v6l5-3z",
};

export function pathIcon(d: string): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
}

export function iconButton(
  label: keyof typeof ICONS,
  onClick: () => void,
  kind = "compact quiet",
): HTMLButtonElement {
  const attributes = { type: "button", class: `button ${kind}`, title: label };
  const made = element("button", attributes, pathIcon(ICONS[label]), element("span", {}, label));
  made.onclick = onClick;
  return made;
}

export function toolPalette(hand: Hand) {
  const buttons = TOOLS.map((tool) => {
    const key = tool.key.toUpperCase();
    const attributes = { type: "button", title: `${tool.name} (${key})`, "aria-keyshortcuts": key };
    const made = element("button", attributes, pathIcon(tool.icon), element("span", {}, tool.name));
    made.onclick = () => hand.take(tool);
    return made;
  });
  return {
    element: element("div", { class: "tools", role: "group", "aria-label": "Tools" }, ...buttons),
    refresh(isPlaying: boolean): void {
      buttons.forEach((made, index) => {
        made.ariaPressed = String(!isPlaying && TOOLS[index] === hand.tool);
      });
    },
  };
}

export function optionChips(hand: Hand) {
  const chips = element("div", { class: "options", role: "group", "aria-label": "Options" });
  let shown = "";
  return {
    element: chips,
    refresh(isPlaying: boolean): void {
      const { options, option } = hand;
      chips.hidden = isPlaying || options.length === 0;
      if (shown !== JSON.stringify(options)) {
        shown = JSON.stringify(options);
        const buttons = options.map(([value, label], index) => {
          const made = element(
            "button",
            { type: "button", value, title: index < 9 && `${label} (${index + 1})` },
            label,
          );
          made.onclick = () => {
            hand.option = value;
          };
          return made;
        });
        chips.replaceChildren(...buttons);
      }
      for (const made of chips.querySelectorAll("button")) made.ariaPressed = String(made.value === option);
    },
  };
}
