/** The text editor that takes a listing's place. Tab is left alone, so that it moves the focus on. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** It has the listing's measures, so that the text stays where it was. */
const THEME = EditorView.theme({
  "&.cm-focused": { outline: "2px solid var(--blue)", outlineOffset: "-2px" },
  "&": { borderRadius: "12px 12px 0 0" },
  ".cm-scroller": { font: "13px / 1.6 var(--mono)" },
  "@media (hover: none)": { ".cm-scroller": { fontSize: "16px" } },
  ".cm-content": { padding: "14px 0", caretColor: "var(--accent)" },
  ".cm-line": { padding: "0 16px 0 0" },
  ".cm-gutters": { border: "0", background: "none", color: "var(--faint)", fontSize: "11px" },
  ".cm-lineNumbers .cm-gutterElement": { width: "28px", padding: "2px 8px 0 0" },
});

export function exampleEditor(
  parent: HTMLElement,
  text: string,
  onRun: () => void,
  onChange: (text: string) => void,
): EditorView {
  const run = () => {
    onRun();
    return true;
  };
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run }, { key: "Ctrl-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      javascriptLanguage,
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      bracketMatching(),
      THEME,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The example's code" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ],
  });
}
