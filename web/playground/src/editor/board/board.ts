/** The canvas, with the surface that is drawn on, and the controls round it. */

import { button } from "../../ui/controls.ts";
import { box, element, setText, svg } from "../../ui/dom.ts";
import { commandsFor } from "../commands.ts";
import { DEGREE, heading, minus } from "../model/vectors.ts";
import type { Studio } from "../studio.ts";
import type { Hand } from "../tools/hand.ts";
import { centreOf, handleAt } from "../tools/handles.ts";
import { select } from "../tools/select.ts";
import { iconButton, optionChips, toolPalette } from "./buttons.ts";
import { readKeys } from "./keys.ts";
import { drawOverlay } from "./overlay.ts";
import { readPointers } from "./pointers.ts";

const RESIZE_CURSORS = ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"];

export function drawingBoard(studio: Studio, hand: Hand, signal: AbortSignal) {
  const { viewport, source } = studio;
  const canvas = studio.stage.canvas as HTMLCanvasElement;
  const overlay = svg("svg", { "aria-hidden": "true" });
  const surface = element("div", {
    class: "surface",
    role: "application",
    "aria-label": "Drawing board",
    tabindex: 0,
  });
  const hint = element("p", { class: "hint", role: "status" });
  const view = box("view", canvas, overlay, surface);
  const commands = commandsFor(studio);
  const cursor = readKeys(surface, studio, hand);
  readPointers(view, surface, studio, hand);

  const buttons = {
    undo: iconButton("Undo", () => (hand.isBusy ? hand.retreat() : commands.undo())),
    redo: iconButton("Redo", commands.redo),
    duplicate: iconButton("Duplicate", commands.duplicate),
    remove: iconButton("Remove", commands.remove),
    snap: iconButton("Snap", () => {
      studio.snaps = !studio.snaps;
      studio.tell("changed");
    }),
    paths: iconButton("Paths", () => {
      studio.showsPaths = !studio.showsPaths;
    }),
    out: iconButton("Zoom out", () => viewport.zoom(1 / 1.5)),
    in: iconButton("Zoom in", () => viewport.zoom(1.5)),
    fit: iconButton("Fit", () => viewport.fit()),
  };
  const done = button("Done", undefined, () => hand.finish(), "primary");
  const edit = iconButton("Edit", () => studio.edit(), "");
  const [palette, chips] = [toolPalette(hand), optionChips(hand)];
  const actions = box("actions", ...Object.values(buttons));
  const strip = box("strip", chips.element, hint, done, edit);

  function hintText(): string {
    if (studio.isPlaying)
      return String(studio.scene?.description ?? "Edit goes back to the start.").slice(0, 300);
    if (!source.scene) return "Mend the error in the text, or undo it, to go on drawing.";
    if (hand.points.length > 0)
      return "Tap the next point. Tap the last again to end, or the first to close.";
    return hand.tool.hints?.[hand.option] ?? hand.tool.hint;
  }

  function cursorStyle(): string {
    const { pointer, tool } = hand;
    if (!tool.begin) return "grab";
    if (!source.scene) return "not-allowed";
    if (tool !== select) return "crosshair";
    if (hand.isPressed) return surface.style.cursor;
    const handle = pointer && handleAt(hand.context(), pointer);
    if (!handle) return pointer && studio.sketch.itemsAt(pointer.at, pointer.reach).length > 0 ? "move" : "";
    if (handle.kind !== "resize") return "pointer";
    return RESIZE_CURSORS[(Math.round(heading(minus(handle.at, centreOf(studio))) / (45 * DEGREE)) + 4) % 4];
  }

  function refresh(): void {
    const { isPlaying, selection, refusal } = studio;
    overlay.replaceChildren(...drawOverlay(studio, hand, cursor()));
    const hadKeys = document.activeElement === (isPlaying ? surface : canvas);
    surface.hidden = isPlaying;
    canvas.inert = !isPlaying;
    if (hadKeys) focus();
    if (!isPlaying) surface.style.cursor = cursorStyle();
    // A preview is often refused on the way to a shape that isn't.
    const warning = hand.isBusy ? undefined : refusal;
    setText(hint, warning ?? hintText());
    hint.classList.toggle("refusal", warning !== undefined);
    buttons.undo.disabled = !source.canUndo && !hand.isBusy;
    buttons.redo.disabled = !source.canRedo;
    buttons.duplicate.disabled = buttons.remove.disabled = selection.length === 0;
    buttons.snap.ariaPressed = String(studio.snaps);
    buttons.paths.ariaPressed = String(studio.showsPaths);
    done.hidden = hand.points.length === 0;
    edit.hidden = !isPlaying;
    palette.refresh(isPlaying);
    chips.refresh(isPlaying);
  }

  /** Gives the keys to whichever of the canvas and the surface is in use. */
  function focus(): void {
    (studio.isPlaying ? canvas : surface).focus({ preventScroll: true, focusVisible: false } as FocusOptions);
  }

  // After the stage's listeners, so that a scene's own keys win.
  view.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, repeat, defaultPrevented } = event;
    const isPlain = key === " " || (key === "Escape" && event.target === canvas);
    if (!(isPlain ? !defaultPrevented : key === "Enter" && (ctrlKey || metaKey))) return;
    event.preventDefault();
    if (!repeat) studio.tell("toggle");
  });
  const observer = new ResizeObserver(([{ contentRect }]) => {
    viewport.update([contentRect.width, contentRect.height]);
    refresh();
  });
  observer.observe(view);
  signal.addEventListener("abort", () => observer.disconnect());
  studio.on("changed", () => signal.aborted || refresh());
  studio.on("loaded", () => studio.isPlaying && viewport.update());
  return { element: box("board", strip, view), tools: palette.element, actions, focus };
}
