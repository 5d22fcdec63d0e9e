// A puzzle of the user's own: pasted, opened or tapped in, and judged at once.

import { blank, edit, PuzzleGame, type Reading, type Tool, withUniqueLines } from "../binding/triline.js";
import { describeCells } from "../cells.js";
import {
  button,
  buttons,
  causeOf,
  checkbox,
  choice,
  form,
  h,
  heading,
  labelled,
  numberField,
  sentence,
} from "../dom.js";
import { work } from "../engine.js";
import { Grid, type Marks } from "../grid.js";
import { puzzleLabel } from "../links.js";
import { puzzles, show } from "../session.js";
import { settings } from "../store.js";
import { MOST_SIDE } from "./new.js";
import { study } from "./study.js";

const TOOLS: Record<Tool, string> = { cell: "The cell", across: "A sign to its right", down: "A sign below it" };
const VERDICTS = { unique: "It has one solution.", none: "It has no solution.", multiple: "It has several solutions." };
const MOST_FILE_BYTES = 16 << 20;

/** It outlives the view, so that a look at the solution loses nothing. */
const draft: { text: string; id: string | null; read: Reading["games"][number] | null } = {
  text: "",
  id: null,
  read: null,
};

export function bringView(): HTMLElement {
  return new Bring().element;
}

class Bring {
  readonly element: HTMLElement;
  private readonly text = h("textarea", {
    rows: "4",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "Rows, a table, an ID or a link",
  });
  private readonly allowsOdd = checkbox("odd", false);
  private readonly marks = h("input", { name: "marks", placeholder: "such as 012", autocapitalize: "off" });
  private readonly uniqueLines = checkbox("unique", false);
  private readonly tool = choice("tool", TOOLS, "cell");
  private readonly verdict = h("p", { role: "status", class: "verdict" });
  private readonly reason = h("p", { role: "status", class: "faint reason" });
  private readonly picker = h("div");
  private readonly stage = h("div");
  private readonly editor: HTMLElement;
  private grid: { grid: Grid; shape: string } | null = null;
  private bytes: Uint8Array | null = null;

  constructor() {
    const file = h("input", { type: "file" });
    const [width, height] = [numberField("width", 6, 2, MOST_SIDE), numberField("height", 6, 2, MOST_SIDE)];
    const tapIn = (): Promise<void> => this.take(blank(width.valueAsNumber, height.valueAsNumber));
    const look = (name: string, kind: "steps" | "solution" | "search"): HTMLElement =>
      button(name, () => draft.id && study(draft.id, kind));
    this.editor = h(
      "div",
      { hidden: "" },
      this.stage,
      buttons(
        button("Play it", () => this.play(), { class: "main" }),
        look("Steps", "steps"),
        look("Solution", "solution"),
        look("Search", "search"),
      ),
      labelled("A tap changes", this.tool),
      labelled("No two lines alike", this.uniqueLines),
      this.reason,
    );
    this.element = h(
      "div",
      { class: "page" },
      heading("Bring a puzzle"),
      labelled("Paste it", this.text),
      labelled("Or open a file", file),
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
        labelled("Odd sides", this.allowsOdd),
        labelled("White, blue and empty", this.marks),
      ),
      this.picker,
      this.verdict,
      this.editor,
    );

    this.text.value = draft.text;
    this.text.addEventListener("input", () => this.read(new TextEncoder().encode((draft.text = this.text.value))));
    file.addEventListener("change", () => this.open(file.files?.[0]));
    [this.allowsOdd, this.marks].forEach((option) =>
      option.addEventListener("change", () => this.bytes && this.read(this.bytes)),
    );
    this.uniqueLines.addEventListener(
      "change",
      () => draft.id && this.take(withUniqueLines(draft.id, this.uniqueLines.checked)),
    );
    if (draft.id) void this.take(draft.id);
  }

  private refuse(text: string): void {
    draft.id = null;
    this.editor.hidden = true;
    this.picker.replaceChildren();
    this.verdict.textContent = text;
  }

  private async open(file: File | undefined): Promise<void> {
    if (file && file.size > MOST_FILE_BYTES) this.refuse(`That file is larger than ${MOST_FILE_BYTES >> 20} MB.`);
    else if (file) await this.read(new Uint8Array(await file.arrayBuffer()));
  }

  private async read(bytes: Uint8Array): Promise<void> {
    this.bytes = bytes;
    const reading = await work("Reading", "read", [bytes, this.allowsOdd.checked, this.marks.value]).catch((error) => {
      this.refuse(bytes.length > 0 ? sentence(causeOf(error)) : "");
    });
    if (!reading) return;
    const names = Object.fromEntries(reading.games.map(({ title }, index) => [index, title ?? `No. ${index + 1}`]));
    const which = choice<string>("which", names, "0");
    const pick = async (): Promise<void> => {
      draft.read = reading.games[Number(which.value)] ?? null;
      if (draft.read) await this.take(draft.read.id);
    };
    which.addEventListener("change", pick);
    const count = `${reading.isCutShort ? "The first " : "It holds "}${reading.games.length} puzzles`;
    this.picker.replaceChildren(
      reading.note ? h("p", { class: "reading" }, sentence(reading.note)) : "",
      reading.games.length > 1 ? labelled(count, which) : "",
    );
    await pick();
  }

  private tap(cell: number): void {
    try {
      if (draft.id) void this.take(edit(draft.id, cell, this.tool.value));
    } catch {
      this.verdict.textContent = "A sign needs a neighbour on that side.";
    }
  }

  private draw(id: string, marks: Marks): void {
    const view = new PuzzleGame(id).view(settings.symbols);
    const shape = `${view.width}x${view.height}`;
    if (this.grid?.shape !== shape) {
      this.grid = {
        shape,
        grid: new Grid(view.width, view.height, settings.symbols, { press: (cell) => this.tap(cell) }),
      };
      this.stage.replaceChildren(this.grid.grid.stage, this.grid.grid.zoom);
    }
    this.grid.grid.draw(describeCells(view), marks);
    this.grid.grid.drawSigns(view.signs);
    this.uniqueLines.checked = view.uniqueLines;
    this.editor.hidden = false;
  }

  /** Shows a puzzle, then its verdict, and then the reason, which can take far longer. */
  private async take(id: string): Promise<void> {
    draft.id = id;
    this.draw(id, {});
    this.verdict.textContent = "Not yet checked.";
    this.reason.textContent = "";
    const checked = await work("Checking", "check", [id]);
    if (!checked) return;
    const { verdict, level, advice } = checked;
    this.verdict.replaceChildren(
      h("strong", {}, VERDICTS[verdict]),
      level ? ` Its level is ${level}.` : "",
      advice ? ` ${advice}.` : "",
    );
    const reason = verdict === "unique" ? null : await work("Finding out why", "explain", [id, settings.symbols]);
    if (!reason) return;
    this.draw(id, verdict === "none" ? { fault: reason.cells } : { look: reason.cells });
    this.reason.textContent = (verdict === "multiple" ? "Two of them differ in the framed cells. " : "") + reason.text;
  }

  private play(): void {
    if (!draft.id) return;
    const read = draft.read?.id === draft.id ? draft.read : null;
    const game = read ? PuzzleGame.restore(read.saved) : new PuzzleGame(draft.id);
    puzzles.begin(game, read?.title ?? puzzleLabel(game, "of your own"));
    show("play");
  }
}
