/**
 * The text, which is the one source of the scene, its undo history and the selection. What is selected is
 * whatever the text's cursors are in, so undoing an edit brings its selection back too.
 */

import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorSelection, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { type Checked, check, type Problem } from "./check.ts";
import { codeEditor } from "./code.ts";
import { type Change, type Item, idOf, LISTS, type SceneJson } from "./model/scene.ts";
import { rewrite } from "./text/rewrite.ts";

/** The pause in typing after which the text is read, in milliseconds. */
const TYPING_PAUSE = 250;

interface Span {
  item: Item;
  from: number;
  to: number;
}

interface Listeners {
  /** At every change, before it is checked. */
  edited(text: string): void;
  checked(): void;
  selected(): void;
  play(): void;
}

const CHOSEN = Decoration.mark({ class: "cm-chosen" });
const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { changes, effects }) => effects.find((each) => each.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Source {
  /** Undefined while the text has an error. */
  scene: SceneJson | undefined;
  problems: Problem[] = [];
  selection: Item[] = [];
  readonly #view: EditorView;
  readonly #listeners: Listeners;
  #spans: Span[] = [];
  /** Set while there is typing that hasn't been checked. */
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(parent: HTMLElement, text: string, listeners: Listeners) {
    this.#listeners = listeners;
    // The view holds every line break as "\n".
    const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
    this.#view = codeEditor(parent, text, [
      marks,
      EditorState.allowMultipleSelections.of(true),
      // Further cursors only stand for the canvas's selection, and typing must not go to them unseen.
      EditorView.clickAddsSelectionRange.of(() => false),
      EditorView.domEventHandlers({
        focus: (_, view) => {
          const { selection } = view.state;
          if (selection.ranges.length > 1) view.dispatch({ selection: selection.asSingle() });
        },
      }),
      // An undo from the canvas would scroll the page to the text.
      EditorView.scrollHandler.of((view) => !view.hasFocus),
      keymap.of([{ key: "Mod-Enter", run: () => listeners.play() ?? true }]),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) {
          clearTimeout(this.#timer);
          this.#timer = setTimeout(() => this.review(), TYPING_PAUSE);
          listeners.edited(state.doc.sliceString(0, state.doc.length, lineBreak));
        } else if (selectionSet && this.#timer === undefined) {
          this.#readSelection();
          listeners.selected();
        }
      }),
    ]);
  }

  get canUndo(): boolean {
    return undoDepth(this.#view.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.#view.state) > 0;
  }

  lineOf({ from }: Problem): number {
    const { doc } = this.#view.state;
    return doc.lineAt(Math.min(from, doc.length)).number;
  }

  review({ scene, tree, problems }: Checked = check(this.#view.state.doc.toString())): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    [this.scene, this.problems, this.#spans] = [scene as SceneJson | undefined, problems, spansOf(tree)];
    this.#view.dispatch(setDiagnostics(this.#view.state, problems));
    this.#readSelection();
    this.#listeners.checked();
  }

  /** Checks any typing now, without waiting for its pause. */
  settle(): void {
    if (this.#timer !== undefined) this.review();
  }

  /** Makes one step of the undo history. If the engine refuses the result, returns why, and changes nothing. */
  commit(change: Change): string | undefined {
    this.settle();
    if (!this.scene) return "Mend the error in the text first.";
    const { state } = this.#view;
    let chosen: Item[] | undefined;
    const changes = state.changes(
      rewrite<SceneJson>(state.doc.toString(), (scene) => {
        chosen = change(scene);
      }),
    );
    if (changes.empty) return undefined;
    const checked = check(changes.apply(state.doc).toString());
    if (!checked.scene) return checked.problems[0].message;
    const selection = cursorsIn(spansOf(checked.tree), chosen ?? this.selection);
    this.#view.dispatch({ changes, selection, annotations: isolateHistory.of("full") });
    this.review(checked);
    this.#reveal();
    return undefined;
  }

  select(items: Item[]): void {
    this.settle();
    if (items.map(idOf).join() === this.selection.map(idOf).join()) return;
    this.#view.dispatch({ selection: cursorsIn(this.#spans, items) });
    this.#reveal();
  }

  undo(): void {
    this.#travel(undo);
  }

  redo(): void {
    this.#travel(redo);
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.#view.destroy();
  }

  #travel(command: typeof undo): void {
    command(this.#view);
    this.settle();
    this.#reveal();
  }

  #readSelection(): void {
    const { ranges } = this.#view.state.selection;
    const chosen = this.#spans.filter(({ from, to }) => ranges.some((it) => it.from <= to && it.to >= from));
    this.selection = chosen.map(({ item }) => item);
    const ranged = chosen.map(({ from, to }) => CHOSEN.range(from, to));
    this.#view.dispatch({ effects: setMarks.of(Decoration.set(ranged, true)) });
  }

  /** Scrolls the text alone, and not the page. */
  #reveal(): void {
    const [view, { scrollDOM }] = [this.#view, this.#view];
    const span = this.#spans.find(({ item }) => item === this.selection[0]);
    if (!span) return;
    const [{ top }, { bottom }] = [view.lineBlockAt(span.from), view.lineBlockAt(span.to)];
    const { scrollTop, clientHeight } = scrollDOM;
    if (top < scrollTop || bottom + 24 > scrollTop + clientHeight)
      scrollDOM.scrollTop = top - clientHeight / 4;
  }
}

function spansOf(tree: Node | undefined): Span[] {
  return LISTS.flatMap((list) =>
    ((tree && findNodeAtLocation(tree, [list])?.children) ?? []).map(({ offset, length }, index) => ({
      item: { list, index },
      from: offset,
      to: offset + length,
    })),
  );
}

function cursorsIn(spans: Span[], items: Item[]): EditorSelection {
  const wanted = new Set(items.map(idOf));
  const cursors = spans.flatMap(({ item, from }) =>
    wanted.has(idOf(item)) ? EditorSelection.cursor(from + 1) : [],
  );
  return cursors.length > 0 ? EditorSelection.create(cursors) : EditorSelection.single(0);
}
