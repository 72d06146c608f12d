/** The scene editor: the text, beside the last scene that it described without an error. */

import { setDiagnostics } from "@codemirror/lint";
import { type Scene, World } from "hazumi";
import { check, type Problem } from "../editor/check.ts";
import { codeEditor } from "../editor/code.ts";
import { openDraft, titleOf } from "../editor/drafts.ts";
import { askBeforeFetching } from "../editor/images.ts";
import { slowWhenHeavy } from "../editor/pace.ts";
import { toolbar } from "../editor/toolbar.ts";
import { transport } from "../editor/transport.ts";
import { box, element } from "../ui/dom.ts";
import { addKeyboardPointer } from "../ui/keyboard-pointer.ts";
import { fitFrame, type Page, returnKeys, stageUntil } from "../ui/page.ts";

/** The pause in typing after which the text is run, in milliseconds. */
const TYPING_PAUSE = 250;
const HINT = matchMedia("(hover: none)").matches
  ? "Type a quote to see what fits at the cursor."
  : "Ctrl+Space lists what fits at the cursor, and F8 goes to the next problem.";

export const show: Page = async (main, path, signal) => {
  const draft = await openDraft(path);
  if (signal.aborted) return;
  const canvas = element("canvas", { role: "application", "aria-label": "The running scene" });
  const frame = box("frame", canvas);
  const code = box("code");
  const caption = element("p", { class: "note" });
  const verdict = element("p", { class: "verdict", role: "status" });
  const world = new World({ size: [400, 400] });
  const stage = stageUntil(signal, canvas, world);
  const images = askBeforeFetching(stage);
  const controls = transport(stage, () => run(running ?? {}));
  const tools = toolbar(draft, signal);
  let running: Scene | undefined;

  function run(scene: Scene): void {
    // The stage would give a scene without a size the canvas's; files mean the format's default.
    world.load({ ...scene, size: scene.size ?? [400, 400] });
    running = scene;
    caption.textContent = scene.description?.slice(0, 300) ?? "";
    fitFrame(frame, world);
    images.reset();
    controls.forget();
  }

  function review(): void {
    const { scene, problems } = check(view.state.doc.toString());
    draft.title = titleOf(draft);
    // A change to a comment or the layout doesn't restart the scene.
    if (scene && JSON.stringify(scene) !== JSON.stringify(running)) run(scene);
    if (scene) draft.lastGood = undefined;
    view.dispatch(setDiagnostics(view.state, problems));
    report(problems[0]);
  }

  function report(problem: Problem | undefined): void {
    verdict.dataset.severity = problem?.severity ?? "none";
    const [text, note] = problem
      ? [
          `Line ${view.state.doc.lineAt(problem.from).number}: ${problem.message}`,
          problem.severity === "error" && running ? "The last good scene is still running." : "",
        ]
      : ["No problems.", HINT];
    verdict.replaceChildren(text, element("span", { class: "note" }, note));
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  const view = codeEditor(code, draft.text, (text) => {
    if (running) draft.lastGood ??= JSON.stringify(running);
    draft.text = text;
    tools.save();
    clearTimeout(timer);
    timer = setTimeout(() => {
      review();
      tools.save();
    }, TYPING_PAUSE);
  });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    view.destroy();
  });

  main.append(
    element("h1", { class: "unseen" }, "Scene editor"),
    tools.element,
    box("running", images.question, frame, controls.element, caption, images.failure),
    box("writing", code, verdict),
  );
  slowWhenHeavy(world);
  stage.start();
  addKeyboardPointer(stage);
  returnKeys(canvas, controls.element, "button");
  fitFrame(frame, world);
  controls.forget();
  const lastGood = draft.lastGood && check(draft.lastGood).scene;
  if (lastGood) run(lastGood);
  review();
  tools.refresh();
};
