/** One example: its code, which can be edited, and what it shows and logs when it is run. */

import type { EditorView } from "@codemirror/view";
import { pack } from "../editor/files.ts";
import { button } from "../ui/controls.ts";
import { box, element } from "../ui/dom.ts";
import { coloured } from "../ui/listing.ts";
import { recall, remember } from "../ui/storage.ts";
import { exampleEditor } from "./example-editor.ts";
import type { Report } from "./guest.ts";
import { type Program, sandbox } from "./sandbox.ts";

/** How an example's text becomes a program. */
export interface Recipe {
  program(text: string): Program;
  /** In a tutorial, the code that the program has before the text. */
  before?(): string;
  isScene?: boolean;
}

export interface Example {
  element: HTMLElement;
  text(): string;
  isUnsaved(): boolean;
}

/** An edit is stored after the text that it was made to, and lapses when the manual changes that. */
const SEPARATOR = "\0";

export function example(original: string, key: string, recipe: Recipe, signal: AbortSignal): Example {
  const [edited, edit] = recall(`example.${key}`)?.split(SEPARATOR) ?? [];
  let text = edited === original ? edit : original;
  let isStored = true;
  let view: EditorView | undefined;
  let running: AbortController | undefined;

  const listing = element("pre", { class: "listing" }, coloured(text));
  const code = box("source", listing);
  const screen = box("screen");
  const log = element("div", { class: "log", role: "log", "aria-label": "Output" });
  const stopButton = button("Stop", undefined, stop, "quiet");
  const resetButton = button("Reset", "restart", reset, "quiet");
  const editButton = button("Edit", "edit", () => openEditor().focus(), "quiet");
  const runButton = button("Run", "play", () => run(true), "primary");
  runButton.title = "Ctrl+Enter, while editing";
  const tools = box("row", runButton, editButton, stopButton, resetButton);
  if (recipe.isScene) tools.append(button("Open in the editor", "open", openAsScene, "quiet"));
  const whole = element("div", { class: "example", role: "group", "aria-label": "Example" });
  whole.append(code, tools, screen, log);

  function refresh(): void {
    stopButton.hidden = !running;
    resetButton.hidden = text === original;
  }

  function openEditor(): EditorView {
    listing.remove();
    view ??= exampleEditor(code, text, () => run(false), change);
    return view;
  }

  function change(next: string): void {
    text = next;
    isStored = remember(`example.${key}`, text === original ? undefined : original + SEPARATOR + text);
    refresh();
  }

  /** As an edit, so that it can be undone. */
  function reset(): void {
    openEditor().dispatch({ changes: { from: 0, to: text.length, insert: original } });
    runButton.focus();
    if (running) run(false);
  }

  async function openAsScene(): Promise<void> {
    location.hash = `#/editor/link/${await pack(text)}`;
  }

  function stop(): void {
    running?.abort();
    running = undefined;
    whole.ariaBusy = null;
    if (document.activeElement === stopButton) runButton.focus();
    refresh();
  }

  function run(takesFocus: boolean): void {
    stop();
    running = new AbortController();
    const linesBefore = (recipe.before?.() ?? "").split("\n").length - 1;
    const onReport = (report: Report) => {
      if (report.kind !== "ran") return print(report.kind, placeOf(report.line, linesBefore) + report.text);
      whole.ariaBusy = null;
      if (frame.matches(".unseen") && !log.firstChild) print("note", "It ran, and has logged nothing.");
    };
    const frame = sandbox(recipe.program(text), takesFocus, onReport, running.signal);
    whole.ariaBusy = "true";
    log.replaceChildren();
    screen.append(frame);
    if (takesFocus) screen.scrollIntoView({ block: "nearest" });
    refresh();
  }

  function print(kind: string, line: string): void {
    log.querySelector(".note")?.remove();
    log.append(box(kind === "log" ? "" : kind, line));
    log.scrollTop = log.scrollHeight;
  }

  // Selecting and scrolling leave the listing as it is. So does a tap, which would raise the keyboard.
  listing.onpointerup = ({ pointerType, button, clientX, clientY }) => {
    if (pointerType !== "mouse" || button !== 0 || !getSelection()?.isCollapsed) return;
    const editor = openEditor();
    editor.dispatch({ selection: { anchor: editor.posAtCoords({ x: clientX, y: clientY }, false) } });
    editor.focus();
  };
  signal.addEventListener("abort", () => {
    stop();
    view?.destroy();
  });
  refresh();
  return { element: whole, text: () => text, isUnsaved: () => !isStored && text !== original };
}

function placeOf(line: number | undefined, linesBefore: number): string {
  if (line === undefined) return "";
  return line > linesBefore ? `Line ${line - linesBefore}: ` : "In an earlier piece: ";
}
