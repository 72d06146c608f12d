/** The scene editor: the text, the board that draws on it, and the panel for what is selected. */

import { World } from "hazumi";
import { drawingBoard } from "../editor/board/board.ts";
import { check } from "../editor/check.ts";
import { openDraft, titleOf } from "../editor/drafts.ts";
import { askBeforeFetching } from "../editor/images.ts";
import type { SceneJson } from "../editor/model/scene.ts";
import { slowWhenHeavy } from "../editor/pace.ts";
import { inspector } from "../editor/panel/inspector.ts";
import { Studio } from "../editor/studio.ts";
import { toolbar } from "../editor/toolbar.ts";
import { Hand } from "../editor/tools/hand.ts";
import { transport } from "../editor/transport.ts";
import { box, element } from "../ui/dom.ts";
import { addKeyboardPointer } from "../ui/keyboard-pointer.ts";
import { type Page, stageUntil } from "../ui/page.ts";
import "../styles/board.css";
import "../styles/inspector.css";

/** Controls that have no use for letters, nor an undo of their own. */
const UNTYPED = 'button, [type="range"], [type="checkbox"]';
const HINT = matchMedia("(hover: none)").matches
  ? "Type a quote to see what fits at the cursor."
  : "Ctrl+Space lists what fits at the cursor, and F8 goes to the next problem.";

export const show: Page = async (main, path, signal) => {
  const draft = await openDraft(path);
  if (signal.aborted) return;
  const canvas = element("canvas", { role: "application", "aria-label": "The running scene" });
  const code = box("code");
  const verdict = element("p", { class: "verdict", role: "status" });
  const world = new World({ size: [400, 400] });
  const stage = stageUntil(signal, canvas, world, { fit: "cover" });
  const studio = new Studio(stage, code, draft.text);
  const { source } = studio;
  const hand = new Hand(studio);
  const images = askBeforeFetching(stage);
  const controls = transport(studio);
  const tools = toolbar(draft, signal);
  const board = drawingBoard(studio, hand, signal);

  let isEdited = false;
  studio.on("edited", () => {
    if (studio.scene) draft.lastGood ??= JSON.stringify(studio.scene);
    draft.text = studio.text;
    isEdited = true;
    tools.save();
  });
  studio.on("checked", () => {
    draft.title = titleOf(draft);
    if (source.scene) draft.lastGood = undefined;
    if (source.scene) images.review();
    if (isEdited) tools.save();
    const [problem] = source.problems;
    verdict.dataset.severity = problem?.severity ?? "none";
    const [text, note] = problem
      ? [
          `Line ${source.lineOf(problem)}: ${problem.message}`,
          problem.severity === "error" && studio.scene ? "The last good scene is still shown." : "",
        ]
      : ["No problems.", HINT];
    verdict.replaceChildren(text, element("span", { class: "note" }, note));
  });
  signal.addEventListener("abort", () => studio.destroy());

  const desk = box("desk", board.tools, board.element, board.actions, controls.element);
  const notices = box("notices", tools.notice, images.question, images.failure);
  const drawing = box("drawing", desk, box("side", notices, inspector(studio)));
  // A click leaves the keys with the board. A keyboard keeps its place, since its clicks have no count.
  drawing.addEventListener("click", (event) => {
    const isOnControl = event.composedPath().some((each) => each instanceof Element && each.matches(UNTYPED));
    if (isOnControl && event.detail > 0) board.focus();
  });
  drawing.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndo || !(event.target as Element).matches(UNTYPED)) return;
    event.preventDefault();
    source[event.shiftKey ? "redo" : "undo"]();
  });
  main.append(
    element("h1", { class: "unseen" }, "Scene editor"),
    tools.element,
    drawing,
    box("writing", code, verdict),
  );
  slowWhenHeavy(world);
  stage.start();
  addKeyboardPointer(stage);
  studio.scene = draft.lastGood ? (check(draft.lastGood).scene as SceneJson) : undefined;
  studio.edit();
  source.review();
  tools.refresh();
  // Whoever is sent a link wants to see it go.
  if (path[0] === "link" && source.scene) controls.run();
  board.focus();
};
