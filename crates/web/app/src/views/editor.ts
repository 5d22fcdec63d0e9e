// The puzzle that was brought, beside any picture that it came from: to be checked, mended with a tap, and played.

import {
  type Change,
  edit,
  type Place,
  put,
  type PuzzleView,
  type Symbols,
  type Tool,
  withUniqueLines,
} from "../binding/triline.js";
import { drawPuzzle, gridFor } from "../cells.js";
import { button, buttons, checkbox, choice, h, labelled, sentence } from "../dom.js";
import { changeDraft, type Draft, draft, draftTimeline, stepDraft, withText } from "../draft.js";
import { cancel, work } from "../engine.js";
import type { Edge, Grid, Point } from "../grid.js";
import { onKey } from "../keys.js";
import { go } from "../navigation.js";
import { aroundGrid, showPicture } from "../picture.js";
import { puzzleOf } from "../restore.js";
import { settings } from "../settings.js";
import { startBrought } from "../starting.js";
import { showHistory } from "../widgets.js";
import { doubtBox } from "./doubts.js";
import { type Report, reportOfDiagnosis, reportOfWalkthrough } from "./report.js";
import { STUDIES, studyRoute } from "./study.js";

const TOOLS: Record<Tool, string> = {
  given: "A given",
  move: "A move of yours",
  across: "A sign to its right",
  down: "A sign below it",
};
const VERDICTS = { unique: "It has one solution.", none: "It has no solution.", multiple: "It has several solutions." };
/** A tap within this many cells of the middle of an edge is meant for its sign. */
const SIGN_REACH = 0.25;
/** After so long, a report is given as far as it has come. */
const REPORT_SECONDS = 5;

const savedIn = ({ reading, which }: Draft): string => reading?.games[which]?.saved ?? "";
const symbolsOf = ({ symbols }: Draft): Symbols => symbols ?? settings().symbols;

/** The sign that a tap is near, if there is a place for one: as the cell before it, and the tool that changes it. */
function signNear({ width, height }: PuzzleView, cell: number, [x, y]: Point): [number, Tool] | undefined {
  const [row, column] = [Math.floor(cell / width), cell % width];
  const isNear = (middleX: number, middleY: number): boolean => Math.hypot(x - middleX, y - middleY) < SIGN_REACH;
  if (isNear(0, 0.5) && column > 0) return [cell - 1, "across"];
  if (isNear(1, 0.5) && column + 1 < width) return [cell, "across"];
  if (isNear(0.5, 0) && row > 0) return [cell - width, "down"];
  return isNear(0.5, 1) && row + 1 < height ? [cell, "down"] : undefined;
}

export class Editor {
  readonly element = h("div", { class: "editor" });
  private readonly choices = h("div");
  private readonly doubts = h("div");
  private readonly verdict = h("p", { role: "status", class: "verdict" });
  private readonly playButton = button("Play it, with hints", () => this.play(), { class: "main" });
  private readonly playing = buttons(this.playButton);
  private readonly picture = h("div", { class: "picture" });
  private readonly stage = h("div");
  private readonly note = h("p", { class: "faint reading" });
  private readonly reason = h("div", { role: "status", class: "faint reason" });
  private readonly undo = button("Undo", () => this.step("undo"));
  private readonly redo = button("Redo", () => this.step("redo"));
  private readonly history = buttons(this.undo, this.redo);
  private readonly uniqueLines = checkbox("unique", false);
  private readonly map = checkbox("map", false);
  private readonly tool = choice("tool", TOOLS, "given");
  private readonly controls: HTMLElement;
  private grid: { grid: Grid; shape: string } | null = null;
  private pictured = "";
  /** The last step, if it was one tap. The same tap again joins it. */
  private lastTap = "";
  private hasTappedSign = false;

  /** `update` shows the whole view again after a step. */
  constructor(
    private readonly update: () => unknown,
    left: AbortSignal,
  ) {
    const study = ([kind, name]: (typeof STUDIES)[number]): HTMLElement =>
      button(name, () => go(studyRoute(kind, puzzleOf({ saved: savedIn(draft()) }).link(true), symbolsOf(draft()))));
    this.controls = h(
      "div",
      {},
      labelled("A tap changes", this.tool),
      this.reason,
      labelled("No two lines alike", this.uniqueLines),
      labelled("Show where it is hard", this.map),
      buttons(...STUDIES.map(study)),
    );
    const lead = h("div", { class: "lead" }, this.doubts, this.verdict, this.playing);
    const beside = h("div", { class: "beside" }, this.picture, this.stage);
    this.element.append(this.choices, lead, beside, this.history, this.note, this.controls);
    this.uniqueLines.addEventListener("change", () =>
      this.change(withUniqueLines(savedIn(draft()), this.uniqueLines.checked)),
    );
    this.map.addEventListener("change", () => this.show());
    onKey((key) => this.takeKey(key), left);
  }

  private takeKey(key: string): boolean {
    if (key === "u" || key === "r") return (this.step(key === "u" ? "undo" : "redo"), true);
    return this.stage.contains(document.activeElement) && Boolean(this.grid?.grid.takeKey(key));
  }

  private step(way: "undo" | "redo"): void {
    this.lastTap = "";
    stepDraft(way);
    this.update();
  }

  /** One step, which also writes the text anew. The `settled` places are no longer in doubt. */
  private change(saved: string, settled: Place[] = [], tap = ""): void {
    const { reading, which, sighting } = draft();
    const game = reading?.games[which];
    if (!game) return;
    game.saved = saved;
    if (sighting) {
      sighting.doubtfulPlaces = sighting.doubtfulPlaces.filter((place) => !settled.map(String).includes(String(place)));
      if (sighting.doubtfulPlaces.length === 0) sighting.objection = null;
    }
    // With the number of steps in it, a tap does not join one from before some other step.
    const tapNow = (): string => `${tap} ${draftTimeline().steps[0].length}`;
    const isSecond = tap !== "" && tapNow() === this.lastTap;
    changeDraft({ ...withText({ ...reading, note: null }), isEdited: true, marks: "", sighting }, isSecond);
    this.lastTap = isSecond ? "" : tapNow();
    this.update();
  }

  /** Edges take taps once the puzzle has signs, so that a plain puzzle gets none by a slip. */
  private tap(tapped: number, within: Point): void {
    const now = draft();
    const view = puzzleOf({ saved: savedIn(now) }).view("colours");
    const hasSigns =
      view.signs.length > 0 || this.hasTappedSign || now.sighting?.doubtfulPlaces.some(([a, b]) => a !== b);
    const sign = hasSigns ? signNear(view, tapped, within) : undefined;
    const [cell, tool] = sign ?? [tapped, this.tool.value];
    const place: Place = [cell, cell + { across: 1, down: view.width, given: 0, move: 0 }[tool]];
    this.hasTappedSign = sign !== undefined;
    try {
      this.change(edit(savedIn(now), cell, tool), [place], `${cell} ${tool}`);
    } catch {
      this.verdict.textContent = "A sign needs a neighbour on that side.";
    }
  }

  private apply({ puts }: Change): void {
    this.change(puts.reduce((saved, { place, value }) => put(saved, ...place, value), savedIn(draft())));
  }

  /** Shows the draft as it is stored. */
  show(): void {
    const { position: now, steps } = draftTimeline();
    const { reading, problem, sighting, isRead } = now;
    const isInDoubt = Boolean(sighting?.objection) && !problem;
    const settle = (saved: string, places: Place[]): void => this.change(saved, places);
    this.doubts.replaceChildren(sighting && isInDoubt ? doubtBox(sighting, savedIn(now), settle) : "");
    this.verdict.textContent = problem || (reading ? "Not yet checked." : "");
    this.playButton.disabled = false;
    this.verdict.hidden = isInDoubt;
    this.playing.hidden = isInDoubt || !reading || Boolean(problem);
    this.stage.hidden = this.controls.hidden = !reading;
    this.history.hidden = steps.flat().length === 0 && !reading;
    showHistory(this.undo, this.redo, steps);
    this.note.textContent = reading?.note ? sentence(reading.note) : "";
    this.choices.replaceChildren(this.picker(now));
    this.showPicture(now);
    if (!reading) return;
    const doubts = sighting?.doubtfulPlaces ?? [];
    this.draw(now, { framed: doubts });
    if (isRead && !problem && doubts.length === 0) void this.judge(now);
    else if (isRead) cancel();
  }

  private showPicture({ fileKey, isPicture, sighting }: Draft): void {
    const wanted = isPicture ? `${fileKey} ${String(sighting?.frame)}` : "";
    if (wanted === this.pictured) return;
    this.pictured = wanted;
    this.picture.classList.toggle("whole", !sighting);
    if (isPicture) void showPicture(this.picture, "Your picture", sighting ? aroundGrid(sighting.frame) : undefined);
    else this.picture.replaceChildren();
  }

  private picker({ reading, which }: Draft): HTMLElement | string {
    if (!reading || reading.games.length < 2) return "";
    const names = Object.fromEntries(reading.games.map(({ title }, index) => [index, title ?? `No. ${index + 1}`]));
    const list = choice<string>("which", names, String(which));
    list.addEventListener("change", () => (changeDraft({ which: Number(list.value) }), this.update()));
    return labelled(`${reading.isCutShort ? "The first" : "It holds"} ${reading.games.length} puzzles`, list);
  }

  private draw(now: Draft, { marks, framed = [], supposed, notes, words = [] }: Report): void {
    const symbols = symbolsOf(now);
    const view = puzzleOf({ saved: savedIn(now) }).view(symbols);
    const shape = `${view.width} ${view.height} ${symbols}`;
    if (this.grid?.shape !== shape) {
      this.grid = { shape, grid: gridFor(view, symbols, (cell, _isOther, within) => this.tap(cell, within)) };
      // A reason names cells by their numbers.
      const numbers = (count: number): string[] => Array.from({ length: count }, (_, index) => String(index + 1));
      this.grid.grid.drawRim(numbers(view.width), numbers(view.height));
      this.stage.replaceChildren(this.grid.grid.stage, this.grid.grid.zoom);
    }
    drawPuzzle(
      this.grid.grid,
      view,
      { ...marks, move: framed.flatMap(([a, b]) => (a === b ? a : [])) },
      supposed,
      notes,
    );
    const edges = framed.flatMap(([a, b]): Edge[] =>
      a === b ? [] : [{ cell: a, isAcross: b === a + 1, isFramed: true }],
    );
    this.grid.grid.drawSigns([...edges, ...view.signs]);
    this.uniqueLines.checked = view.uniqueLines;
    this.reason.replaceChildren(...words);
  }

  /** Shows the verdict, and then the report, which can take far longer. */
  private async judge(now: Draft): Promise<void> {
    const [id, symbols] = [puzzleOf({ saved: savedIn(now) }).id(), symbolsOf(now)];
    const checked = await work("Checking", "check", [id]);
    if (!checked) return;
    const { verdict, level, advice } = checked;
    this.playButton.disabled = verdict === "none";
    this.verdict.replaceChildren(
      h("strong", {}, VERDICTS[verdict]),
      level ? ` Its level is ${level}.` : "",
      advice ? ` ${advice}.` : "",
    );
    if (verdict !== "unique") {
      const diagnosis = await work("Finding out why", "explain", [id, symbols], REPORT_SECONDS);
      if (diagnosis)
        this.draw(
          now,
          reportOfDiagnosis(verdict, diagnosis, (change) => this.apply(change)),
        );
    } else if (this.map.checked) {
      const walkthrough = await work("Solving it", "walkthrough", [id, symbols], REPORT_SECONDS);
      if (walkthrough) this.draw(now, reportOfWalkthrough(walkthrough));
    } else {
      const wrong = (await work("Checking", "hint", [savedIn(now), symbols]))?.wrong ?? [];
      if (wrong.length > 0)
        this.draw(now, { marks: { fault: wrong }, words: [h("p", {}, "Each striped move is a mistake.")] });
    }
  }

  private play(): void {
    const now = draft();
    const game = puzzleOf({ saved: savedIn(now) });
    const label = now.reading?.games[now.which]?.title ?? undefined;
    const details = { brought: game.view("colours").position, label, symbols: now.symbols ?? undefined };
    go(startBrought(game, now.sighting ? "from a picture" : "of your own", details));
  }
}
