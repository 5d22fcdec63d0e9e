// A puzzle of the user's own: from a screenshot, a file, pasted text, or tapped in.

import { blank } from "../binding/triline.js";
import { buttons, checkbox, form, h, labelled, numberField } from "../dom.js";
import { changeDraft, type Draft, draft, draftTimeline, EMPTY, keptFile, withText } from "../draft.js";
import { bringFile } from "../files.js";
import { icon } from "../icons.js";
import { goInstead } from "../navigation.js";
import { readDraft } from "../reading.js";
import { onChange } from "../storage.js";
import { sharedEnds } from "../timeline.js";
import { page } from "../widgets.js";
import { Editor } from "./editor.js";
import { MOST_SIDE } from "./new.js";

const NO_FILE = "Choose, paste or drop one. It never leaves this device.";

/** What is left of a draft when another puzzle takes its place. A picture that gave no sure reading stays, to copy from. */
function replaced({ fileName, fileKey, isPicture, sighting, allowsOdd, marks }: Draft): Draft {
  const picture = isPicture && (!sighting || sighting.objection) ? { fileName, isPicture } : {};
  return { ...EMPTY, ...picture, fileKey, allowsOdd, marks, isEdited: true };
}

export function bringView([word]: string[], left: AbortSignal): HTMLElement {
  if (word === "shared") {
    goInstead("bring");
    void keptFile("shared").then((file) => file && bringFile(file, "the shared picture"));
    return h("div");
  }
  // What failed for want of a network may work now.
  if (draft().problem) changeDraft({ isRead: false }, true);
  const file = h("input", { type: "file" });
  const fileName = h("small");
  const text = h("textarea", {
    rows: "3",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "Rows, a table, an ID or a link",
  });
  const allowsOdd = checkbox("odd", false);
  const marks = h("input", { name: "marks", placeholder: "such as 012", autocapitalize: "off" });
  const [width, height] = [numberField("width", 6, 2, MOST_SIDE), numberField("height", 6, 2, MOST_SIDE)];
  /** The number of steps after the last key, so that a run of keys is one step. */
  let stepsWhenTyped = -1;

  const show = (): void => {
    const now = draft();
    if (text.value !== now.text) text.value = now.text;
    [fileName.textContent, allowsOdd.checked, marks.value] = [now.fileName ?? NO_FILE, now.allowsOdd, now.marks];
    tappingIn.open ||= now.isPicture && now.isRead && !now.reading;
    editor.show();
  };
  const update = async (): Promise<void> => {
    show();
    if (!(await readDraft()) || left.aborted) return;
    show();
    const { fileName, isEdited, reading } = draft();
    if (fileName !== null && !isEdited) (reading ? editor.element : tappingIn).scrollIntoView({ block: "start" });
  };
  const editor = new Editor(update, left);
  const tapIn = (): void => {
    const games = [{ saved: blank(width.valueAsNumber, height.valueAsNumber), title: null }];
    changeDraft({ ...replaced(draft()), marks: "", ...withText({ games, isCutShort: false, note: null }) });
    show();
    tappingIn.open = false;
    editor.element.scrollIntoView({ block: "start" });
  };
  const tappingIn = h(
    "details",
    {},
    h("summary", {}, "Or tap it in"),
    form(tapIn, labelled("Columns", width), labelled("Rows", height), buttons(h("button", {}, "Empty grid"))),
  );
  const type = (): void => {
    const { position: now, steps } = draftTimeline();
    const [start, end] = sharedEnds(now.text, text.value);
    const isCorrection = text.value.trim() !== "" && 2 * (start + end) > now.text.length;
    const change = { ...(isCorrection ? now : replaced(now)), text: text.value, isEdited: true, isRead: false };
    changeDraft(change, steps[0].length === stepsWhenTyped);
    stepsWhenTyped = draftTimeline().steps[0].length;
    void update();
  };
  const readAgain = (): void => {
    changeDraft({ allowsOdd: allowsOdd.checked, marks: marks.value, isRead: false });
    void update();
  };
  file.addEventListener("change", () => file.files?.[0] && bringFile(file.files[0], file.files[0].name));
  text.addEventListener("input", type);
  text.addEventListener("blur", () => (stepsWhenTyped = -1));
  [allowsOdd, marks].forEach((option) => option.addEventListener("change", readAgain));
  onChange("draft", show, left);
  queueMicrotask(update);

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
    tappingIn,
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
