// Playing a puzzle.

import { PuzzleGame, type PuzzleView, type Symbols, techniques } from "../binding/triline.js";
import { countsAt, drawBeat, drawPuzzle, gridFor } from "../cells.js";
import { Clock } from "../clock.js";
import { button, h, sentence } from "../dom.js";
import type { Entry } from "../games.js";
import type { Grid } from "../grid.js";
import { Hinting } from "../hinting.js";
import { onKey } from "../keys.js";
import { gameAt, Playing } from "../playing.js";
import { puzzleOf } from "../restore.js";
import { settings, wasStudied } from "../settings.js";
import { onChange } from "../storage.js";
import { bar, ignoreSecondTap, link, message, renameTool, roundButton, showHistory, table, tool } from "../widgets.js";
import { openMenu } from "./menu.js";
import { winPanel } from "./win.js";

/** A cell that is tapped again within this time was only passing through its first colour. */
const PASSING_MILLISECONDS = 900;
const COLOUR_KEYS: Record<string, number> = { w: 0, s: 0, o: 0, "0": 0, b: 1, m: 1, x: 1, "1": 1 };

export function playView([id]: string[], left: AbortSignal): HTMLElement {
  const stored = gameAt(id, "puzzle", "");
  return stored ? new Play(stored, left).element : h("div");
}

class Play {
  readonly element: HTMLElement;
  private readonly playing: Playing;
  private readonly hinting: Hinting;
  private readonly symbols: Symbols;
  private readonly grid: Grid;
  private readonly clock: Clock;
  private readonly say = message();
  private readonly counts = h("div", { class: "counts" });
  private readonly undo = tool("undo", "Undo", () => this.step("undo"));
  private readonly redo = tool("redo", "Redo", () => this.step("redo"));
  private readonly pencil = tool("pencil", "Pencil", () => (this.pencil.ariaPressed = String(!this.isInPencil())));
  private readonly hintButton = tool("hint", "Hint", () => this.askForHint(), "main");
  private readonly controls: HTMLElement;
  private game: PuzzleGame;
  private view: PuzzleView;
  /** The cells that are marked as breaking a rule. */
  private faults: number[] = [];
  private passing: number | undefined;
  /** The last step, if it was one tap. The same tap again joins it. */
  private lastTap = "";

  constructor(stored: Entry, left: AbortSignal) {
    this.playing = new Playing(stored);
    this.symbols = stored.symbols ?? settings().symbols;
    this.hinting = new Hinting(this.playing, this.symbols);
    this.game = puzzleOf(stored);
    this.view = this.game.view(this.symbols);
    this.grid = gridFor(this.view, this.symbols, (cell, isOther) => this.cycle(cell, isOther || this.isInPencil()));
    this.clock = new Clock(stored.id, left);
    this.clock.element.hidden = !settings().showsTimer;
    this.pencil.ariaPressed = "false";
    const tools = h("div", { class: "tools" }, this.undo, this.redo, this.pencil, this.hintButton);
    this.controls = h("div", { class: "controls" }, this.counts, this.say, tools);
    const actions = { startAgain: () => this.goTo(new PuzzleGame(this.game.id()).save()), goBack: () => this.goBack() };
    const menu = roundButton("more", "More", () => openMenu(this.playing.stored, this.game, this.symbols, actions));
    const back = stored.technique ? "learn" : stored.brought ? "bring" : "";
    this.element = table(
      bar(stored.label, back, this.clock.element, this.grid.zoom, menu),
      this.grid.stage,
      this.controls,
    );

    this.grid.stage.addEventListener("focusin", () => this.drawCounts());
    onKey((key) => this.takeKey(key), left);
    onChange(`game.${stored.id}`, () => this.catchUp(), left);
    left.addEventListener("abort", () => clearTimeout(this.passing));
    this.draw();
    if (stored.openHint?.position === this.view.position) void this.hinting.open().then(() => this.draw());
  }

  private isInPencil(): boolean {
    return this.pencil.ariaPressed === "true";
  }

  private take(game: PuzzleGame): void {
    const before = this.view.position;
    [this.game, this.view, this.lastTap] = [game, game.view(this.symbols), ""];
    if (this.view.position !== before) this.hinting.hint = null;
  }

  /** Takes up what another tab has done, and says whether the game can go on. */
  private catchUp(): boolean {
    const before = this.playing.timeline;
    if (!this.playing.catchUp()) return false;
    if (this.playing.timeline !== before) {
      this.take(puzzleOf(this.playing.stored));
      if (!this.playing.stored.openHint) this.hinting.hint = null;
      this.draw();
    }
    return this.playing.stored.state !== "finished";
  }

  private takeKey(key: string): boolean {
    const cell = this.grid.focused;
    if (key in COLOUR_KEYS || key === "backspace" || key === "delete") this.set([cell], COLOUR_KEYS[key]);
    else if (key === "p") this.cycle(cell, true);
    else if (key === "h") void this.askForHint();
    else if (key === "u" || key === "r") this.step(key === "u" ? "undo" : "redo");
    else if (this.grid.takeKey(key)) this.drawCounts();
    else return false;
    return true;
  }

  /** Says why a cell stays as it is, if it does. */
  private isFixed(cell: number, inPencil = false): boolean {
    if (this.view.clues[cell] !== "-") this.say.textContent = "That one is given, and stays as it is.";
    else if (inPencil && this.view.position[cell] !== "-") this.say.textContent = "Pencil marks go in empty cells.";
    else return false;
    this.drawCounts();
    return true;
  }

  private set(cells: number[], colour: number | undefined): void {
    if (!this.catchUp() || cells.some((cell) => this.isFixed(cell))) return;
    cells.forEach((cell) => this.game.set(cell, colour));
    this.playing.timeline.record({ saved: this.game.save() });
    this.afterStep(this.game);
  }

  private cycle(cell: number, inPencil: boolean): void {
    if (!this.catchUp() || this.isFixed(cell, inPencil)) return;
    const tap = `${cell} ${inPencil}`;
    const isSecond = tap === this.lastTap;
    this.game.cycle(cell, inPencil);
    this.playing.timeline.record({ saved: this.game.save() }, isSecond);
    this.afterStep(this.game, cell);
    this.lastTap = isSecond ? "" : tap;
  }

  private step(way: "undo" | "redo"): void {
    if (!this.catchUp() || !this.playing.timeline[way]()) return;
    const marksOf = ({ position, pencil }: PuzzleView): string[] => [...position].map((mark, at) => mark + pencil[at]);
    const before = marksOf(this.view);
    this.afterStep(puzzleOf(this.playing.timeline.position));
    this.grid.reveal(marksOf(this.view).findIndex((marks, cell) => marks !== before[cell]));
  }

  private goTo(saved: string): void {
    if (!this.catchUp() || saved === this.game.save()) return;
    this.playing.timeline.record({ saved });
    this.afterStep(puzzleOf({ saved }));
  }

  private async goBack(): Promise<void> {
    const saved = this.catchUp() ? await this.hinting.lastRightPosition() : null;
    if (saved === null) return;
    const isRight = saved === this.game.save();
    this.goTo(saved);
    this.say.textContent = isRight
      ? "Nothing is wrong so far."
      : "This is before your first mistake. Undo returns to where you were.";
  }

  private afterStep(game: PuzzleGame, tapped = -1): void {
    this.take(game);
    clearTimeout(this.passing);
    const settle = (): void => {
      this.passing = undefined;
      if (this.view.broken.length > 0) this.draw();
    };
    this.passing = this.view.position[tapped] === "W" ? setTimeout(settle, PASSING_MILLISECONDS) : undefined;
    const { isWon } = this.view;
    this.playing.storeStep({
      seconds: this.clock.read(),
      state: isWon ? "finished" : "begun",
      ...(!this.hinting.hint && { openHint: undefined }),
      ...(isWon && { steps: undefined, hintKeys: undefined, sawSolution: wasStudied(game.id()) }),
    });
    this.element.classList.toggle("just-won", isWon);
    this.draw();
  }

  /** Each press goes a step further: where to look, each part of the reason, and then the move itself. */
  private async askForHint(): Promise<void> {
    if (!this.catchUp()) return;
    const { next, beat, hint } = this.hinting;
    if (next === "Fill in") return this.set(beat?.framed ?? [], beat?.answer ?? undefined);
    if (next === "Clear") return this.set(hint?.wrong ?? [], undefined);
    if (next === "Hint") await this.hinting.open();
    else if (next === "Done") this.hinting.close();
    else this.hinting.turn(1);
    this.draw();
  }

  private draw(): void {
    const { beat, next } = this.hinting;
    if (this.view.isWon) return this.drawWin();
    if (beat) drawBeat(this.grid, this.view, beat);
    this.say.textContent = beat ? beat.text : this.drawPosition(this.view);
    this.drawCounts();
    showHistory(this.undo, this.redo, this.playing.timeline.steps);
    renameTool(this.hintButton, next);
  }

  /** It returns what to say. */
  private drawPosition(view: PuzzleView): string {
    const empty = view.position.split("-").length - 1;
    // A full grid that does not win says why, even with the marks off.
    const broken = settings().marksMistakes || empty === 0 ? view.broken : [];
    const earlier = new Set(this.faults);
    this.faults = this.passing === undefined ? broken : broken.filter((cell) => earlier.has(cell));
    drawPuzzle(this.grid, view, { fault: this.faults });
    if (view.complaint && this.faults.length > 0 && this.faults.length === broken.length)
      return sentence(view.complaint);
    if (view.position !== view.clues) return `${empty} to go.`;
    return [`Tap once for ${view.words[0]}, and twice for ${view.words[1]}.`, ...view.rules.slice(2)].join(" ");
  }

  /** How far a hint has come, with a way back, and its lesson; or for a mistake, the way back to before it. */
  private aboutHint(): (Node | string)[] {
    const { hint, shown } = this.hinting;
    const quiet = { class: "quiet small" };
    if (hint?.wrong.length) return [button("Back to before my first mistake", () => this.goBack(), quiet)];
    if (!hint || shown === 0) return [];
    const previous = button("Previous", () => (this.hinting.turn(-1), this.draw()), quiet);
    const lessons = techniques().filter(({ name }) => name === hint.topic);
    return [
      previous,
      `Step ${shown + 1} of ${hint.beats.length}`,
      ...lessons.map(({ name }) => link("Lesson", `learn/${name}`, "")),
    ];
  }

  /** During a hint, their place is the hint's. */
  private drawCounts(): void {
    const about = this.aboutHint();
    if (about.length > 0) return this.counts.replaceChildren(...about);
    const chip = (count: number, colour: number): HTMLElement =>
      h(
        "span",
        { class: `chip ${"WB"[colour]}`, role: "img", "aria-label": `${count} ${this.view.words[colour]}` },
        String(count),
      );
    const lines = this.grid.stage.contains(document.activeElement) ? countsAt(this.view, this.grid.focused) : [];
    this.counts.replaceChildren(
      ...lines.map(([name, counts]) => h("span", { class: this.symbols }, name, ...counts.map(chip))),
    );
  }

  private drawWin(): void {
    drawPuzzle(this.grid, this.view, {});
    this.clock.element.hidden = true;
    this.element.classList.add("won");
    if (this.controls.parentElement)
      this.controls.replaceWith(ignoreSecondTap(winPanel(this.playing.stored, this.game)));
  }
}
