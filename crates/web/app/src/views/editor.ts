// The puzzle that was brought, beside any picture that it came from: to be checked, mended with a tap, and played.

import { edit, type Symbols, type Tool, withUniqueLines } from "../binding/triline.js";
import { drawPuzzle, gridFor } from "../cells.js";
import { button, buttons, checkbox, choice, h, labelled, sentence } from "../dom.js";
import { changeDraft, type Draft, draft, keptFile } from "../draft.js";
import { work } from "../engine.js";
import type { Grid, Marks } from "../grid.js";
import { onKey } from "../keys.js";
import { go } from "../navigation.js";
import { puzzleOf } from "../restore.js";
import { settings } from "../settings.js";
import { startBrought } from "../starting.js";
import { studyRoute } from "./study.js";

const TOOLS: Record<Tool, string> = {
  given: "A given",
  move: "A move of yours",
  across: "A sign to its right",
  down: "A sign below it",
};
const VERDICTS = { unique: "It has one solution.", none: "It has no solution.", multiple: "It has several solutions." };
/** The picture is cut to its grid, and this share of it more on each side. */
const MARGIN = 0.04;

async function cutToGrid([left, top, width, height]: [number, number, number, number]): Promise<HTMLElement | null> {
  const file = await keptFile();
  if (!file) return null;
  const canvas = h("canvas", { role: "img", "aria-label": "The grid in your picture" });
  [canvas.width, canvas.height] = [width * (1 + 2 * MARGIN), height * (1 + 2 * MARGIN)];
  canvas.getContext("2d")?.drawImage(await createImageBitmap(file), MARGIN * width - left, MARGIN * height - top);
  return canvas;
}

export class Editor {
  readonly element = h("div", { class: "editor" });
  private readonly about = h("div");
  private readonly verdict = h("p", { role: "status", class: "verdict" });
  private readonly reason = h("p", { role: "status", class: "faint reason" });
  private readonly picture = h("div", { class: "picture" });
  private readonly stage = h("div");
  private readonly uniqueLines = checkbox("unique", false);
  private readonly tool = choice("tool", TOOLS, "given");
  private readonly playButton = button("Play it", () => this.play(), { class: "main" });
  private readonly controls: HTMLElement;
  private grid: { grid: Grid; shape: string } | null = null;

  constructor(left: AbortSignal) {
    const study = (kind: "steps" | "solution"): void =>
      go(studyRoute(kind, puzzleOf({ saved: this.saved() }).id(), this.symbols()));
    this.controls = h(
      "div",
      {},
      buttons(this.playButton),
      h("div", { class: "beside" }, this.picture, this.stage),
      this.reason,
      buttons(
        button("Every step", () => study("steps")),
        button("Solution", () => study("solution")),
      ),
      labelled("A tap changes", this.tool),
      labelled("No two lines alike", this.uniqueLines),
    );
    this.element.append(this.about, this.verdict, this.controls);
    this.uniqueLines.addEventListener("change", () =>
      this.change(withUniqueLines(this.saved(), this.uniqueLines.checked)),
    );
    onKey((key) => this.stage.contains(document.activeElement) && Boolean(this.grid?.grid.takeKey(key)), left);
  }

  private saved(): string {
    const { reading, which } = draft();
    return reading?.games[which]?.saved ?? "";
  }

  private symbols(): Symbols {
    return draft().sighting?.symbols ?? settings().symbols;
  }

  /** A cell that has been tapped is no longer in doubt. */
  private change(saved: string, cell?: number): void {
    const { reading, which, sighting } = draft();
    const game = reading?.games[which];
    if (game) game.saved = saved;
    if (sighting) sighting.doubts = sighting.doubts.filter((other) => other !== cell);
    if (sighting?.doubts.length === 0) sighting.objection = null;
    changeDraft({ reading, sighting });
    void this.judge();
  }

  private tap(cell: number): void {
    try {
      this.change(edit(this.saved(), cell, this.tool.value), cell);
    } catch {
      this.verdict.textContent = "A sign needs a neighbour on that side.";
    }
  }

  /** Shows the draft as it is stored. */
  show(): void {
    const now = draft();
    this.controls.hidden = !now.reading;
    this.verdict.textContent = now.problem;
    this.about.replaceChildren(
      now.reading?.note ? h("p", { class: "faint reading" }, sentence(now.reading.note)) : "",
      this.picker(now),
    );
    this.picture.replaceChildren();
    if (now.sighting) void cutToGrid(now.sighting.frame).then((canvas) => this.picture.replaceChildren(canvas ?? ""));
    if (now.reading) void this.judge();
  }

  private picker({ reading, which }: Draft): HTMLElement | string {
    if (!reading || reading.games.length < 2) return "";
    const names = Object.fromEntries(reading.games.map(({ title }, index) => [index, title ?? `No. ${index + 1}`]));
    const list = choice<string>("which", names, String(which));
    list.addEventListener("change", () => {
      changeDraft({ which: Number(list.value) });
      void this.judge();
    });
    return labelled(`${reading.isCutShort ? "The first" : "It holds"} ${reading.games.length} puzzles`, list);
  }

  private draw(marks: Marks): void {
    const view = puzzleOf({ saved: this.saved() }).view(this.symbols());
    const shape = `${view.width} ${view.height} ${this.symbols()}`;
    if (this.grid?.shape !== shape) {
      this.grid = { shape, grid: gridFor(view, this.symbols(), (cell) => this.tap(cell)) };
      // A reason names cells by their numbers.
      const numbers = (count: number): string[] => Array.from({ length: count }, (_, index) => String(index + 1));
      this.grid.grid.drawRim(numbers(view.width), numbers(view.height));
      this.stage.replaceChildren(this.grid.grid.stage, this.grid.grid.zoom);
    }
    drawPuzzle(this.grid.grid, view, marks);
    this.grid.grid.drawSigns(view.signs);
    this.uniqueLines.checked = view.uniqueLines;
  }

  /** Shows the puzzle, then its verdict, and then the reason, which can take far longer. */
  private async judge(): Promise<void> {
    const [id, { sighting }] = [puzzleOf({ saved: this.saved() }).id(), draft()];
    const doubts = sighting?.doubts ?? [];
    this.draw({ move: doubts });
    this.playButton.textContent = sighting?.objection ? "It is right: play it" : "Play it, with hints";
    this.verdict.textContent = "Not yet checked.";
    this.reason.textContent =
      doubts.length > 0
        ? "The framed cells, or the signs between them, are in doubt. Hold them against the picture, and tap to mend them."
        : sighting?.objection
          ? sentence(sighting.objection)
          : "";
    const checked = await work("Checking", "check", [id]);
    if (!checked) return;
    const { verdict, level, advice } = checked;
    this.verdict.replaceChildren(
      h("strong", {}, VERDICTS[verdict]),
      level ? ` Its level is ${level}.` : "",
      advice ? ` ${advice}.` : "",
    );
    if (doubts.length > 0) return;
    if (verdict === "unique") return this.judgeMoves();
    const reason = await work("Finding out why", "explain", [id, this.symbols()]);
    if (!reason) return;
    this.draw(verdict === "none" ? { fault: reason.cells } : { move: reason.cells });
    const marked = verdict === "none" ? "The striped cells clash." : "Two solutions differ in the framed cells.";
    this.reason.append(` ${reason.cells.length > 0 ? marked : ""} ${reason.text}`);
  }

  private async judgeMoves(): Promise<void> {
    const hint = await work("Checking", "hint", [this.saved(), this.symbols()]);
    const beat = hint?.topic === "mistake" ? hint.beats.at(-1) : undefined;
    if (!beat) return;
    this.draw({ fault: beat.broken });
    this.reason.append(` One of your moves is a mistake. ${beat.text}`);
  }

  private play(): void {
    const { reading, which, sighting } = draft();
    const game = puzzleOf({ saved: this.saved() });
    const details = {
      brought: game.view("colours").position,
      label: reading?.games[which]?.title ?? undefined,
      symbols: sighting?.symbols,
    };
    go(startBrought(game, sighting ? "from a picture" : "of your own", details));
  }
}
