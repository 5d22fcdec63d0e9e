// A puzzle of the user's own: from a screenshot, a file, pasted text, or tapped in.

import { blank, isPicture } from "../binding/triline.js";
import { buttons, causeOf, checkbox, form, h, labelled, notify, numberField, sentence } from "../dom.js";
import { changeDraft, type Draft, draft, keepFile, keptFile } from "../draft.js";
import { work } from "../engine.js";
import { icon } from "../icons.js";
import { go, goInstead, redraw } from "../navigation.js";
import { onChange } from "../storage.js";
import { page } from "../widgets.js";
import { Editor } from "./editor.js";
import { MOST_SIDE } from "./new.js";

const MOST_FILE_BYTES = 32 << 20;
const NO_FILE = "Choose, paste or drop one. It never leaves this device.";
const UNREAD: Partial<Draft> = { reading: null, sighting: null, problem: "", which: 0 };

async function bringFile(file: Blob, fileName: string): Promise<void> {
  if (file.size > MOST_FILE_BYTES) return notify(`That file is larger than ${MOST_FILE_BYTES >> 20} MB.`);
  await keepFile(file);
  changeDraft({ ...UNREAD, text: "", fileName });
  go("bring");
}

/** A file that is pasted or dropped on any view is brought. */
export function takePicturesAnywhere(): void {
  const take = (event: Event, file: File | undefined): void => {
    if (!file) return;
    event.preventDefault();
    void bringFile(file, file.name);
  };
  addEventListener("paste", (event) => {
    // A spreadsheet offers its cells as a picture too.
    if (!event.clipboardData?.getData("text/plain").includes("\t")) take(event, event.clipboardData?.files[0]);
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer?.files[0]));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

/** Reads the draft's text or file, unless that has been done. It says whether there is anything new. */
async function readDraft(): Promise<boolean> {
  const { text, fileName, allowsOdd, marks, reading, problem } = draft();
  if (reading || problem || (fileName === null && text.trim() === "")) return false;
  try {
    const file = fileName === null ? new Blob([text]) : await keptFile();
    if (!file) throw new Error("the file is no longer here; choose it again");
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isPicture(bytes)) {
      const seen = await work("Reading the picture", "readPicture", [bytes, allowsOdd]);
      if (!seen) return false;
      const { saved, ...sighting } = seen;
      changeDraft({ sighting, reading: { games: [{ saved, title: null }], isCutShort: false, note: seen.note } });
    } else {
      const read = await work("Reading", "read", [bytes, allowsOdd, marks]);
      if (!read) return false;
      changeDraft({ reading: read });
    }
  } catch (error) {
    changeDraft({ problem: sentence(causeOf(error)) });
  }
  return true;
}

export function bringView([word]: string[], left: AbortSignal): HTMLElement {
  if (word === "shared") {
    goInstead("bring");
    void keptFile("shared").then((file) => file && bringFile(file, "the shared picture"));
    return h("div");
  }
  // What failed for want of a network may work now.
  changeDraft({ problem: "" });
  const now = draft();
  const file = h("input", { type: "file" });
  const fileName = h("small", {}, now.fileName ?? NO_FILE);
  const text = h(
    "textarea",
    { rows: "3", spellcheck: "false", autocapitalize: "off", placeholder: "Rows, a table, an ID or a link" },
    now.text,
  );
  const allowsOdd = checkbox("odd", now.allowsOdd);
  const marks = h("input", { name: "marks", placeholder: "such as 012", autocapitalize: "off", value: now.marks });
  const [width, height] = [numberField("width", 6, 2, MOST_SIDE), numberField("height", 6, 2, MOST_SIDE)];
  const editor = new Editor(left);

  const update = async (change: Partial<Draft>): Promise<void> => {
    changeDraft(change);
    if (draft().fileName === null) fileName.textContent = NO_FILE;
    editor.show();
    if (!(await readDraft()) || left.aborted) return;
    editor.show();
    if (draft().fileName !== null) editor.element.scrollIntoView({ block: "start" });
  };
  const tapIn = async (): Promise<void> => {
    const games = [{ saved: blank(width.valueAsNumber, height.valueAsNumber), title: null }];
    text.value = "";
    await update({ ...UNREAD, text: "", fileName: null, reading: { games, isCutShort: false, note: null } });
    editor.element.scrollIntoView({ block: "start" });
  };
  const readAgain = (): Promise<void> => {
    const hasSource = draft().fileName !== null || draft().text !== "";
    return update({ ...(hasSource && UNREAD), allowsOdd: allowsOdd.checked, marks: marks.value });
  };
  file.addEventListener("change", () => file.files?.[0] && bringFile(file.files[0], file.files[0].name));
  text.addEventListener("input", () => update({ ...UNREAD, text: text.value, fileName: null }));
  [allowsOdd, marks].forEach((option) => option.addEventListener("change", readAgain));
  onChange("draft", () => (draft().text === text.value ? editor.show() : redraw()), left);
  queueMicrotask(() => update({}));

  return page(
    "Solve my puzzle",
    "",
    h(
      "label",
      { class: "card chooser" },
      icon("scan"),
      h("span", { class: "words" }, h("strong", {}, "A screenshot or a file"), fileName),
      file,
    ),
    labelled("Or paste it as text", text),
    h(
      "details",
      {},
      h("summary", {}, "Or tap it in"),
      form(tapIn, labelled("Columns", width), labelled("Rows", height), buttons(h("button", {}, "Empty grid"))),
    ),
    h(
      "details",
      {},
      h("summary", {}, "More ways to read it"),
      labelled("Odd sides", allowsOdd),
      labelled("White, blue and empty", marks),
    ),
    editor.element,
  );
}
