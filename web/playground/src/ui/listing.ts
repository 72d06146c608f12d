import { typescriptLanguage } from "@codemirror/lang-javascript";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { element } from "./dom.ts";

/** TypeScript or JavaScript, coloured. */
export function coloured(code: string): DocumentFragment {
  const pieces = document.createDocumentFragment();
  highlightCode(
    code,
    typescriptLanguage.parser.parse(code),
    classHighlighter,
    (text, classes) => pieces.append(classes ? element("span", { class: classes }, text) : text),
    () => pieces.append("\n"),
  );
  return pieces;
}
