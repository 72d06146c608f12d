/** The text editor. Tab is left alone, so that it moves the focus on. */

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { complete } from "./complete.ts";

const THEME = EditorView.theme({
  "&": {
    height: "100%",
    border: "1px solid var(--rule)",
    borderRadius: "16px",
    background: "var(--surface)",
    fontSize: "12.5px",
  },
  // A phone zooms in on smaller text when it takes the focus.
  "@media (hover: none)": { ".cm-content": { fontSize: "16px" } },
  "&.cm-focused": { outline: "2px solid var(--blue)" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6", borderRadius: "16px" },
  ".cm-content": { padding: "12px 0", caretColor: "var(--accent)" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--faint)" },
  // A wrapped line hangs, so that it isn't taken for a new one.
  ".cm-line": { paddingLeft: "8ch", textIndent: "-8ch" },
  ".cm-chosen": { background: "#5b7cff30", padding: "3px 0" },
  ".cm-activeLine": { background: "#7d86b81a" },
  ".cm-tooltip": { border: "1px solid var(--rule)", borderRadius: "8px", background: "var(--sunken)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--ink)", color: "var(--paper)" },
  ".cm-completionInfo, .cm-diagnostic": { fontFamily: "var(--display)", fontSize: "14px" },
  ".cm-lintRange-error": { backgroundColor: "#e8482b26" },
  ".cm-panels": { background: "var(--sunken)", color: "var(--ink)" },
});

export function codeEditor(parent: HTMLElement, text: string, more: Extension): EditorView {
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      more,
      // JSON with comments and trailing commas is one JavaScript expression.
      javascriptLanguage.configure({ top: "SingleExpression" }),
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      lintGutter(),
      history(),
      highlightActiveLine(),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      autocompletion({ override: [complete], icons: false }),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      THEME,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scene text" }),
    ],
  });
}
