/** Runs an example in a frame of no origin, which can reach neither the page nor its storage. */

import { element } from "../ui/dom.ts";
import { guest, type Job, type Report } from "./guest.ts";

/** The built package as text, since a frame of no origin may not load modules from a plain file server. */
const ENTRIES: Record<string, () => Promise<{ default: string }>> = {
  hazumi: () => import("../../../../dist/index.js?raw"),
  "hazumi/spring": () => import("../../../../dist/spring.js?raw"),
  "hazumi/import": () => import("../../../../dist/import.js?raw"),
  "hazumi/dom": () => import("../../../../dist/dom.js?raw"),
};

const CANVAS_PAGE = `<meta name="color-scheme" content="light dark"><style>
  body { margin: 0; overflow: hidden }
  canvas { display: block; width: 100%; height: 100vh; object-fit: contain; outline: none }
</style><canvas tabindex="0"></canvas>`;
const MARKUP_STYLE = `<style>
  body { margin: 16px; font: 16px system-ui, sans-serif }
  body > * { max-width: 100%; margin-inline: auto; outline: 1px dashed #bbb }
</style>`;

export interface Program {
  code: string;
  /** The elements that it works on. Without them, it has a canvas. */
  markup?: string;
}

export function canRun(code: string): boolean {
  return Array.from(code.matchAll(/^(?:import|\}) .*"(.*)";/gm)).every(([, name]) => name in ENTRIES);
}

async function modules(): Promise<Job["modules"]> {
  const named = Object.entries(ENTRIES).map(async ([name, load]) => {
    // Entries import each other by relative paths, which mean nothing beside a blob.
    const text = (await load()).default.replace(/"\.\/(index|spring|import|dom)\.js"/g, (_, entry) =>
      entry === "index" ? '"hazumi"' : `"hazumi/${entry}"`,
    );
    return [name, text];
  });
  return Object.fromEntries(await Promise.all(named));
}

/** It runs once the frame is put in the page, and until `signal` aborts, which removes it. */
export function sandbox(
  { code, markup }: Program,
  takesFocus: boolean,
  onReport: (report: Report) => void,
  signal: AbortSignal,
): HTMLIFrameElement {
  const frame = element("iframe", {
    title: "The running example",
    sandbox: "allow-scripts",
    class: markup ? "markup" : !/\bdocument\b/.test(code) && "unseen",
    // Without the base, a link to an anchor would load the whole site into the frame.
    srcdoc: `<!doctype html><base href="about:srcdoc"><script>(${guest})()</script>${markup ? MARKUP_STYLE + markup : CANVAS_PAGE}`,
  });
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => onReport(data);
  const send = async () => {
    try {
      const job: Job = { code, modules: await modules(), takesFocus };
      frame.contentWindow?.postMessage(job, "*", [port2]);
    } catch (error) {
      if (signal.aborted) return;
      onReport({ kind: "error", text: `The engine didn't load. ${error}` });
      onReport({ kind: "ran" });
    }
  };
  frame.addEventListener("load", send, { once: true });
  signal.addEventListener("abort", () => {
    port1.close();
    frame.remove();
  });
  return frame;
}
