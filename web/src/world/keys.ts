/** The names of keys. A wrong one would otherwise be a key that is silently never down. */

import { invalid } from "../error.ts";
import { text } from "./arguments.ts";

/** The values of `KeyboardEvent.code`, with those that only some browsers send. Rare families go by their prefix. */
const CODE = new RegExp(
  `^(${[
    "Key[A-Z]|Digit\\d|F\\d\\d?|Lang\\d|Arrow(Left|Right|Up|Down)|(Shift|Control|Alt|Meta|OS|Bracket)(Left|Right)",
    "Space|Enter|Escape|Tab|Backspace|Insert|Delete|Home|End|Page(Up|Down)|(Caps|Num|Scroll|Fn)Lock|PrintScreen",
    "Comma|Period|Slash|Semicolon|Quote|Backslash|Backquote|Minus|Equal|Pause|ContextMenu|Help|Fn|Unidentified",
    "Convert|NonConvert|KanaMode|Hiragana|Katakana|Eject|Power|Sleep|WakeUp|Hyper|Super|Turbo|Abort|Resume",
    "Suspend|Again|Copy|Cut|Find|Open|Paste|Props|Select|Undo|SelectTask|ShowAllWindows|\\w+Toggle\\w*",
    "(Numpad|Intl|Browser|Launch|Mail|Media|Audio|Volume|Brightness|Keyboard)[A-Z\\d]\\w*",
  ].join("|")})$`,
);

export function keyCode(key: string): string {
  if (CODE.test(text(key, "key"))) return key;
  const word = key === " " ? "Space" : key.charAt(0).toUpperCase() + key.slice(1);
  const guess = [word, `Key${word}`, `Digit${word}`, `Arrow${word}`, `${word}Left`].find((each) =>
    CODE.test(each),
  );
  const reason = `must be a key's code, such as "ArrowLeft", "Space", "KeyA" or "Digit1", not ${JSON.stringify(key)}`;
  throw invalid("key", guess ? `${reason}. Did you mean "${guess}"?` : reason);
}
