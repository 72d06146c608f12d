/**
 * The user's work, kept in the browser. The first edit of any scene starts a draft of its own, so opening a
 * link or a file never replaces earlier work.
 */

import { parse } from "jsonc-parser";
import { sceneText } from "../scenes.ts";
import { keysAfter, recall, remember } from "../ui/storage.ts";
import { unpack } from "./files.ts";
import starter from "./starter.jsonc?raw";
import { printScene } from "./text/print.ts";

const BLANK = { title: "My level", size: [640, 480], background: "#fff9ec", walls: true, draggable: true };

export interface Draft {
  /** Undefined until it is first saved. */
  id?: string;
  title: string;
  text: string;
  /** The last text that ran, while `text` doesn't. */
  lastGood?: string;
  /** In milliseconds since 1970. */
  savedAt?: number;
}

/** The title in the draft's text, even if that has errors; or else the one that it had. */
export function titleOf({ text, title }: Draft): string {
  try {
    const written = parse(text)?.title;
    return typeof written === "string" && written.trim() ? written.slice(0, 80) : title;
  } catch {
    // The parser runs out of stack on text that is nested too deeply.
    return title;
  }
}

export function readDraft(id: string): Draft | undefined {
  try {
    const draft = JSON.parse(recall(`draft.${id}`) ?? "");
    return typeof draft.text === "string" ? { ...draft, id } : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. */
export function listDrafts(): Draft[] {
  const drafts = keysAfter("draft.").flatMap((id) => readDraft(id) ?? []);
  return drafts.sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

/** Returns whether it was stored. */
export function saveDraft(draft: Draft): boolean {
  const stored = draft.id ? readDraft(draft.id) : undefined;
  // If another tab has saved this draft meanwhile, both versions are kept.
  const isOurs = draft.id && (!stored || stored.savedAt === draft.savedAt);
  const id = isOurs ? draft.id : crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const savedAt = Date.now();
  if (!remember(`draft.${id}`, JSON.stringify({ ...draft, id, savedAt }))) return false;
  Object.assign(draft, { id, savedAt });
  return true;
}

export function deleteDraft(id: string): void {
  remember(`draft.${id}`, undefined);
}

/** What a route names: `scene/NAME`, `link/DATA`, `draft/ID`, `new`, `blank`, or else the latest draft. */
export async function openDraft([kind, name = ""]: string[]): Promise<Draft> {
  if (kind === "scene") return { title: name, text: sceneText(name) };
  if (kind === "link") return { title: "Shared scene", text: await unpack(name) };
  if (kind === "blank") return { title: BLANK.title, text: printScene(BLANK) };
  if (kind === "draft") {
    const draft = readDraft(name);
    if (!draft)
      throw new Error("That draft isn't in this browser. To send a scene, use the editor's Share button.");
    return draft;
  }
  return (kind === "new" ? undefined : listDrafts()[0]) ?? { title: "New scene", text: starter };
}
