/** Says what is wrong with text that isn't JSON, by its cause and not by where the parser gave up. */

import { createScanner, type ParseError, printParseErrorCode } from "jsonc-parser";

interface Slip {
  from: number;
  to: number;
  message: string;
}

interface Token {
  text: string;
  offset: number;
  line: number;
  /** Of its line. */
  indent: number;
  startsLine: boolean;
}

const MESSAGES: Record<string, string> = {
  CommaExpected: "A comma is missing before this",
  ColonExpected: "A colon is missing before this",
  ValueExpected: "A value is missing here",
  PropertyNameExpected: "A key in double quotes is missing here",
  CloseBraceExpected: "A closing } is missing",
  CloseBracketExpected: "A closing ] is missing",
  EndOfFileExpected: "The scene has already ended before this",
  UnexpectedEndOfString: "This text has no closing quote",
  UnexpectedEndOfComment: "This comment is never closed",
  InvalidSymbol: "This isn't JSON: keys and text go in double quotes",
};
const CLOSERS: Record<string, string> = { "[": "]", "{": "}" };
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

export function explain(text: string, { error, offset, length }: ParseError): Slip {
  const code = printParseErrorCode(error);
  const place = { from: offset, to: offset + length };
  // After a bad string or comment, the brackets can't be counted.
  const cause = /Expected$/.test(code) ? strayBracket(text, place) : undefined;
  return (
    misspeltWord(text, offset) ?? cause ?? { ...place, message: MESSAGES[code] ?? "This isn't valid JSON" }
  );
}

/** A number or constant as other languages write it. */
function misspeltWord(text: string, offset: number): Slip | undefined {
  const from = offset - (text.slice(Math.max(0, offset - 40), offset).match(/[\w.+-]*$/)?.[0].length ?? 0);
  const word = text.slice(from, from + 80).match(/^[\w.+-]+/)?.[0];
  if (!word || from + word.length === offset || JSON_NUMBER.test(word)) return undefined;
  const place = { from, to: from + word.length };
  if (/^[+-]?(NaN|Infinity)$/.test(word)) return { ...place, message: "A number must be finite" };
  const number = Number(word.replace(/(\d)px$/, "$1"));
  const constant = word.toLowerCase().replace(/^(none|nil|undefined)$/, "null");
  const meant = Number.isFinite(number) ? String(number) : /^(true|false|null)$/.test(constant) && constant;
  // "none" is a colour, which needs quotes.
  return meant && meant !== word && word !== "none"
    ? { ...place, message: `Write ${meant}, not ${word}` }
    : undefined;
}

function tokensOf(text: string): Token[] {
  const scanner = createScanner(text, true);
  const tokens: Token[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [offset, line, last] = [scanner.getTokenOffset(), scanner.getTokenStartLine(), tokens.at(-1)];
    const indent = last?.line === line ? last.indent : scanner.getTokenStartCharacter();
    tokens.push({ text: text[offset], offset, line, indent, startsLine: last?.line !== line });
  }
  return tokens;
}

/** A bracket without a partner, unless the parser stopped at `place` for an earlier slip. */
function strayBracket(text: string, place: { from: number; to: number }): Slip | undefined {
  const tokens = tokensOf(text);
  const count = (wanted: string) => tokens.filter((token) => token.text === wanted).length;
  for (const [opener, closer] of Object.entries(CLOSERS)) {
    const unclosed = count(opener) - count(closer);
    if (unclosed < 0)
      return { ...place, message: `A ${opener} is missing, or there is a ${closer} too many` };
    const open = unclosed > 0 ? neverClosed(tokens, opener) : undefined;
    if (open && open.offset <= place.from)
      return { from: open.offset, to: open.offset + 1, message: `This ${opener} has no closing ${closer}` };
  }
  return undefined;
}

/** The innermost `opener` at the first token that can't be inside it. */
function neverClosed(tokens: Token[], opener: string): Token | undefined {
  const open: Token[] = [];
  for (const [index, token] of tokens.entries()) {
    const inner = open.at(-1);
    const isCloser = token.text === "]" || token.text === "}";
    if (inner?.text === opener) {
      const isMisplaced =
        opener === "[" ? token.text === ":" : token.text in CLOSERS && tokens[index - 1].text !== ":";
      // A closer that is indented less than its opener's line was meant for a bracket further out.
      const isAnothers = token.text !== CLOSERS[opener] || (token.startsLine && token.indent < inner.indent);
      if (isCloser ? isAnothers : isMisplaced) return inner;
    }
    if (isCloser) open.pop();
    else if (token.text in CLOSERS) open.push(token);
  }
  return open.findLast(({ text }) => text === opener);
}
