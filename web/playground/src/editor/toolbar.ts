/** Choosing, opening, downloading, exporting, sharing and deleting the text in the editor. */

import { builtIn, SCENES } from "../scenes.ts";
import { button, copyText } from "../ui/controls.ts";
import { box, type Child, element } from "../ui/dom.ts";
import { guardWork, setRoute } from "../ui/history.ts";
import { iconButton } from "./board/buttons.ts";
import { check } from "./check.ts";
import { type Draft, deleteDraft, listDrafts, saveDraft, titleOf } from "./drafts.ts";
import { exportPage } from "./export.ts";
import { download, pack } from "./files.ts";
import { ACCEPTED, openFiles } from "./opening.ts";

const TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** What an import left out, for the page that shows its result. */
let skipped: string[] = [];

/** `save` stores the draft, and shows whether that worked. */
export function toolbar(draft: Draft, signal: AbortSignal) {
  let isUnsaved = false;
  const state = element("span", { class: "note" });
  const notice = element("div", { class: "notice", role: "status", hidden: true });
  const tell = (...children: Child[]) => {
    notice.replaceChildren(...children.filter((child) => child !== undefined && child !== false));
    notice.append(iconButton("Close", () => tell()));
    notice.hidden = children.length === 0;
  };
  const telling = (action: () => Promise<void>) => async () => {
    await action().catch((error: Error) => tell(error.message));
    // On a phone held sideways, the buttons are below the board.
    notice.scrollIntoView({ block: "nearest" });
  };
  const go = (route: string) => {
    const hash = `#/editor/${route}`;
    if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = hash;
  };

  const chooser = element("select", { "aria-label": "Scene" });
  const option = (value: string, label: string) => element("option", { value }, label);
  const listChoices = () => {
    const drafts = listDrafts().map((each) =>
      option(`draft/${each.id}`, `${titleOf(each)} · ${TIME.format(each.savedAt)}`),
    );
    chooser.replaceChildren(
      option("", draft.title),
      option("new", "Start a new scene"),
      option("blank", "Start an empty scene"),
      ...(drafts.length > 0 ? [element("optgroup", { label: "Your drafts" }, ...drafts)] : []),
      element(
        "optgroup",
        { label: "Built in" },
        ...SCENES.map((name) => option(`scene/${name}`, builtIn(name).title)),
      ),
    );
  };
  chooser.onfocus = listChoices;
  // On a closed list an arrow key would choose, and so leave the scene, before its choices were seen.
  chooser.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow") || !("showPicker" in chooser)) return;
    event.preventDefault();
    chooser.showPicker();
  };
  chooser.onchange = () => {
    if (chooser.value) go(chooser.value);
    // The move may be refused.
    listChoices();
  };

  const open = (files: File[]) =>
    telling(async () => {
      if (files.length === 0) return;
      const { warnings, ...file } = await openFiles(files);
      const opened: Draft = file;
      const route = saveDraft(opened) ? `draft/${opened.id}` : `link/${await pack(opened.text)}`;
      skipped = warnings;
      go(route);
    })();
  const picker = element("input", { type: "file", accept: ACCEPTED, multiple: true, hidden: true });
  picker.onchange = () => {
    open(Array.from(picker.files ?? []));
    picker.value = "";
  };
  // Capturing, since the text would take a dropped file as typing.
  for (const type of ["dragover", "drop"] as const) {
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") open(Array.from(event.dataTransfer.files));
    };
    addEventListener(type, take, { signal, capture: true });
  }

  const exportScene = telling(async () => {
    const { scene } = check(draft.text);
    if (!scene) throw new Error("This scene has an error. Mend it, and then export it.");
    download(draft.title, await exportPage(draft.title, scene), "html");
    const isWhole = !/"image":"(?!cat"|data:)/.test(JSON.stringify(scene));
    if (!isWhole) tell("The page has the addresses of this scene's images, and fetches them when it opens.");
  });

  const share = telling(async () => {
    const link = new URL(`#/editor/link/${await pack(draft.text)}`, location.href).href;
    const field = element("input", { readonly: true, value: link, "aria-label": "Link" });
    const isCopied = await copyText(link);
    const hasError = !check(draft.text).scene;
    tell(
      hasError &&
        element(
          "strong",
          {},
          "This scene has an error, so whoever opens the link gets its text and no picture.",
        ),
      `${isCopied ? "Copied." : "Copy this link."} It holds the whole scene, and nothing is uploaded.`,
      field,
    );
    field.select();
  });

  const remove = () => {
    if (!draft.id || !confirm(`Delete the draft "${draft.title}"?`)) return;
    deleteDraft(draft.id);
    isUnsaved = false;
    go("new");
  };
  const removeButton = button("Delete", "remove", remove);
  const refresh = () => {
    removeButton.hidden = !draft.id;
    chooser.options[0].text = draft.title;
    state.textContent = isUnsaved ? "Not saved" : draft.id ? "Saved in this browser" : "";
    if (draft.id) setRoute(`editor/draft/${draft.id}`);
  };

  guardWork(() => isUnsaved, signal);
  listChoices();
  if (skipped.length > 0) {
    tell(
      "Some of the file was left out:",
      element("ul", {}, ...skipped.map((each) => element("li", {}, each))),
    );
  }
  skipped = [];
  return {
    element: box(
      "row toolbar",
      chooser,
      button("Open", "open", () => picker.click()),
      button("Download", "download", () => download(draft.title, draft.text, "json")),
      iconButton("Export", exportScene, ""),
      button("Share", "link", share),
      removeButton,
      picker,
      state,
    ),
    notice,
    refresh,
    save(): void {
      const wasUnsaved = isUnsaved;
      isUnsaved = !saveDraft(draft);
      if (!isUnsaved) tell();
      else if (!wasUnsaved)
        tell("The browser's storage is full or off, so this isn't saved. Download it to keep it.");
      refresh();
    },
  };
}
