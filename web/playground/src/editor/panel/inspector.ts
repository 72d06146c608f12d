/** The panel that edits the selection, or with none the scene. */

import { keyHelp } from "../../ui/controls.ts";
import { element, setText } from "../../ui/dom.ts";
import { KEYS } from "../board/keys.ts";
import { bodyOf, type Change, entryOf, type Item, idOf, onlyShape, type SceneJson } from "../model/scene.ts";
import type { Studio } from "../studio.ts";
import type { Section } from "./property.ts";
import { type Row, rowFor } from "./rows.ts";
import { sectionsOf } from "./sections.ts";

/** Of which several things can't share a value. */
const OWN = ["Name", "Position"];
const NOUNS: Record<string, string> = {
  circle: "ball",
  path: "curve",
  grids: "grid",
  emitters: "emitter",
  springs: "spring",
  angularSpring: "angular spring",
};

function titleOf(scene: SceneJson, [item, ...others]: Item[]): string {
  if (!item) return "Scene";
  if (others.length > 0) return `${others.length + 1} selected`;
  const body = bodyOf(scene, item);
  const shape = body?.field && body.sensor ? "field" : (onlyShape(body)?.type ?? "body");
  const kind =
    item.list === "bodies" ? shape : item.list === "joints" ? String(entryOf(scene, item).type) : item.list;
  const noun = NOUNS[kind] ?? kind;
  return noun[0].toUpperCase() + noun.slice(1);
}

/** The first item's properties. A change goes to each item that has the same one. */
function sectionsFor(scene: SceneJson, selection: Item[]): Section[] {
  const first = selection.find((item) => bodyOf(scene, item)) ?? selection[0];
  return sectionsOf(scene, first).map(([title, properties]) => [
    title,
    properties.filter(({ label }) => selection.length < 2 || !OWN.includes(label)),
  ]);
}

function setter(selection: Item[], section: string, label: string, value: unknown): Change {
  return (scene) => {
    for (const item of selection.length > 0 ? selection : [undefined]) {
      const properties = sectionsOf(scene, item).find(([title]) => title === section)?.[1];
      properties?.find((property) => property.label === label)?.set(value);
    }
  };
}

export function inspector(studio: Studio): HTMLElement {
  const heading = element("h2", { "aria-live": "polite" });
  const content = element("fieldset");
  const panel = element("section", { class: "inspector", "aria-label": "Properties" }, heading, content);
  const help = [element("h3", { class: "key-heading" }, "Keys"), keyHelp(KEYS)];
  let rows = new Map<string, Row>();
  let shownFor = "";
  let layout = "";

  function build(sections: Section[], selection: Item[]): void {
    const id = selection.map(idOf).join();
    const [kept, focused] = [id === shownFor ? rows : undefined, document.activeElement];
    if (!kept) panel.scrollTop = 0;
    [rows, shownFor] = [new Map(), id];
    const parts = sections.flatMap(([title, properties]) => [
      ...(title ? [element("h3", {}, title)] : []),
      ...properties.map(({ label, control }) => {
        const row =
          kept?.get(`${title}/${label}`) ??
          rowFor(label, control, {
            preview: (value) => studio.preview(setter(selection, title, label, value)),
            commit: (value) => studio.commit(setter(selection, title, label, value)),
          });
        rows.set(`${title}/${label}`, row);
        return row.element;
      }),
    ]);
    content.replaceChildren(...parts, ...(selection.length === 0 ? help : []));
    // A choice may add rows, and the keyboard keeps its place among them.
    if (focused instanceof HTMLElement && content.contains(focused)) focused.focus({ preventScroll: true });
  }

  studio.on("changed", () => {
    const { selection, source, sketch } = studio;
    content.disabled = !source.scene;
    // Rows come and go only with the text, so that none moves under a slider that is being dragged.
    const sections = sectionsFor(studio.scene ?? {}, selection);
    const labels = sections.map(([title, properties]) => [title, properties.map(({ label }) => label)]);
    if (layout !== JSON.stringify([selection, labels])) {
      layout = JSON.stringify([selection, labels]);
      build(sections, selection);
    }
    setText(heading, titleOf(studio.scene ?? {}, selection));
    for (const [title, properties] of sectionsFor(sketch.scene, selection)) {
      for (const { label, value } of properties) rows.get(`${title}/${label}`)?.show(value);
    }
  });
  return panel;
}
