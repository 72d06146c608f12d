/** The inside of an example's frame. */

export interface Job {
  code: string;
  /** The text of each module that the code may import, by its name. */
  modules: Record<string, string>;
  takesFocus: boolean;
}

export type Report = { kind: "log" | "error"; text: string; line?: number } | { kind: "ran" };

/** Waits for a job, runs it, and reports. It is sent as text, so it can use nothing from outside itself. */
export function guest(): void {
  /** An example that logs in a loop must not swamp the page. */
  const MOST_LINES = 300;
  const moduleUrl = (text: string) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const describe = (value: unknown): string => {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    try {
      return JSON.stringify(ArrayBuffer.isView(value) ? [...(value as Uint8Array)] : value);
    } catch {
      return String(value);
    }
  };

  function run({ code, modules, takesFocus }: Job, port: MessagePort): void {
    const src = moduleUrl(code);
    let lines = 0;
    const say = (kind: "log" | "error", values: unknown[], line?: number) => {
      if (++lines > MOST_LINES + 1) return;
      const text =
        lines > MOST_LINES ? `Only the first ${MOST_LINES} lines are shown.` : values.map(describe).join(" ");
      port.postMessage({ kind, text: text.slice(0, 2000), line } satisfies Report);
    };
    // The engine throws from its own file, so the example's line is further down the stack.
    const lineIn = (error?: Error) => Number(error?.stack?.split(`${src}:`)[1]?.split(":")[0]) || undefined;
    console.log = console.info = console.warn = (...values) => say("log", values);
    console.error = (...values) => say("error", values);
    addEventListener("error", (event) => {
      event.preventDefault();
      say(
        "error",
        [event.error ?? event.message],
        event.filename === src ? event.lineno : lineIn(event.error),
      );
    });
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      say("error", [event.reason], lineIn(event.reason));
    });

    const canvas = document.querySelector("canvas");
    // A game's keys would scroll the manual.
    if (canvas)
      addEventListener("keydown", (event) => /^(Arrow|Space)/.test(event.code) && event.preventDefault());
    const imports = Object.fromEntries(
      Object.entries(modules).map(([name, text]) => [name, moduleUrl(text)]),
    );
    const script = (properties: Partial<HTMLScriptElement>) =>
      document.head.append(Object.assign(document.createElement("script"), properties));
    const ran = () => port.postMessage({ kind: "ran" } satisfies Report);
    script({ type: "importmap", text: JSON.stringify({ imports }) });
    script({
      type: "module",
      src,
      onload() {
        if (takesFocus) canvas?.focus({ preventScroll: true });
        ran();
      },
      onerror() {
        say("error", [`An import failed. Here you can import ${Object.keys(modules).join(", ")}.`]);
        ran();
      },
    });
  }
  addEventListener("message", ({ data, ports }) => run(data, ports[0]), { once: true });
}
