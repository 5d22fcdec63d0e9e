// Playing a puzzle. Every move is stored at once, and a move in another tab shows here.

import type { Hint, PuzzleGame, PuzzleView, Symbols } from "../binding/triline.js";
import { countsAt, drawBeat, drawPuzzle, gridFor } from "../cells.js";
import { Clock } from "../clock.js";
import { button, h, sentence } from "../dom.js";
import { cancel, work } from "../engine.js";
import { changeGame, type Entry, keptGames, loadGame, routeOf } from "../games.js";
import type { Grid } from "../grid.js";
import { onKey } from "../keys.js";
import { goInstead, redraw } from "../navigation.js";
import { puzzleOf } from "../restore.js";
import { settings } from "../settings.js";
import { onChange } from "../storage.js";
import { bar, message, renameTool, roundButton, showHistory, table, tool } from "../widgets.js";
import { openMenu } from "./menu.js";
import { winPanel } from "./win.js";

/** A cell that is tapped again within this time was only passing through its first colour. */
const PASSING_MILLISECONDS = 900;
const COLOUR_KEYS: Record<string, number> = { w: 0, s: 0, o: 0, "0": 0, b: 1, m: 1, x: 1, "1": 1 };

/** The game that a route names. Without a name, the route gives way to the latest of its kind, or to `otherwise`. */
export function gameAt(id: string | undefined, kind: Entry["kind"], otherwise: string): Entry | null {
  if (id === undefined) {
    const latest = keptGames().find((game) => game.kind === kind);
    goInstead(latest ? routeOf(latest) : otherwise);
    return null;
  }
  const game = loadGame(id);
  if (!game?.saved) throw new Error("its game has been deleted, or is kept in another browser");
  return game;
}

export function playView([id]: string[], left: AbortSignal): HTMLElement {
  const stored = gameAt(id, "puzzle", "");
  return stored ? new Play(stored, left).element : h("div");
}

class Play {
  readonly element: HTMLElement;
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
  /** The hint for this position, and which of its beats is shown. */
  private hint: (Hint & { shown: number }) | null = null;
  /** The cells that are marked as breaking a rule. */
  private faults: number[] = [];
  private passing: number | undefined;

  constructor(
    private stored: Entry,
    left: AbortSignal,
  ) {
    this.game = puzzleOf(stored);
    this.symbols = stored.symbols ?? settings().symbols;
    this.grid = gridFor(this.view(), this.symbols, (cell, isOther) => this.cycle(cell, isOther || this.isInPencil()));
    this.clock = new Clock(stored.id, left);
    this.clock.element.hidden = !settings().showsTimer;
    this.pencil.ariaPressed = "false";
    const tools = h("div", { class: "tools" }, this.undo, this.redo, this.pencil, this.hintButton);
    this.controls = h("div", { class: "controls" }, this.counts, this.say, tools);
    const menu = roundButton("more", "More", () => openMenu(this.stored, this.game, this.symbols));
    const back = stored.technique ? "learn" : stored.brought ? "bring" : "";
    this.element = table(
      bar(stored.label, back, this.clock.element, this.grid.zoom, menu),
      this.grid.stage,
      this.controls,
    );

    this.grid.stage.addEventListener("focusin", () => this.drawCounts(this.view()));
    onKey((key) => this.takeKey(key), left);
    onChange(`game.${stored.id}`, () => this.catchUp(), left);
    left.addEventListener("abort", () => clearTimeout(this.passing));
    this.draw();
  }

  private view(): PuzzleView {
    return this.game.view(this.symbols);
  }

  private isInPencil(): boolean {
    return this.pencil.ariaPressed === "true";
  }

  /** Takes up what another tab has done, and says whether the game can go on. */
  private catchUp(): boolean {
    const [before, now] = [this.stored, loadGame(this.stored.id)];
    if (!now?.saved) return (redraw(), false);
    this.stored = now;
    if (now.saved !== before.saved || String(now.history?.[1]) !== String(before.history?.[1])) {
      [this.game, this.hint] = [puzzleOf(now), null];
      this.draw();
    }
    return now.state !== "finished";
  }

  private takeKey(key: string): boolean {
    const cell = this.grid.focused;
    if (key in COLOUR_KEYS || key === "backspace" || key === "delete") this.set([cell], COLOUR_KEYS[key]);
    else if (key === "p") this.cycle(cell, true);
    else if (key === "h") void this.askForHint();
    else if (key === "u" || key === "r") this.step(key === "u" ? "undo" : "redo");
    else return this.grid.takeKey(key);
    return true;
  }

  private isGiven(cell: number): boolean {
    if (this.view().clues[cell] === "-") return false;
    this.say.textContent = "That one is given, and stays as it is.";
    return true;
  }

  private ownAmong(cells: number[]): number[] {
    const { clues, position } = this.view();
    return cells.filter((cell) => clues[cell] !== position[cell]);
  }

  private set(cells: number[], colour: number | undefined): void {
    if (!cells.some((cell) => this.isGiven(cell)))
      this.move(() => cells.forEach((cell) => this.game.set(cell, colour)));
  }

  private cycle(cell: number, inPencil: boolean): void {
    if (this.isGiven(cell)) return;
    this.move(() => {
      this.game.cycle(cell, inPencil);
      if (this.view().position[cell] !== "W") return;
      this.passing = setTimeout(() => {
        this.passing = undefined;
        this.draw();
      }, PASSING_MILLISECONDS);
    });
  }

  private step(way: "undo" | "redo"): void {
    this.move(() => this.grid.reveal(this.game[way]()));
  }

  private move(make: () => void): void {
    if (!this.catchUp()) return;
    cancel();
    clearTimeout(this.passing);
    [this.passing, this.hint] = [undefined, null];
    make();
    const { isWon } = this.view();
    this.store({
      saved: this.game.save(),
      history: isWon ? undefined : this.game.history(),
      seconds: this.clock.read(),
      state: isWon ? "finished" : "begun",
    });
    this.element.classList.toggle("just-won", isWon);
    this.draw();
  }

  private store(change: Partial<Entry>): void {
    changeGame(this.stored.id, change);
    this.stored = loadGame(this.stored.id) ?? this.stored;
  }

  /** Each press goes a step further: where to look, each part of the reason, and then the move itself. */
  private async askForHint(): Promise<void> {
    if (!this.catchUp()) return;
    const beat = this.hint?.beats[this.hint.shown];
    if (beat && beat.answer !== null) return this.set(beat.framed, beat.answer);
    if (beat && this.nextStepOfHint() === "Clear") return this.set(this.ownAmong(beat.broken), undefined);
    if (this.hint)
      this.hint = this.hint.shown + 1 < this.hint.beats.length ? { ...this.hint, shown: this.hint.shown + 1 } : null;
    else {
      const saved = this.game.save();
      const hint = await work("Looking for a hint", "hint", [saved, this.symbols]);
      if (!hint || !this.catchUp() || saved !== this.game.save()) return;
      this.hint = { ...hint, shown: 0 };
      this.store({ hints: [...(this.stored.hints ?? []), hint.topic] });
    }
    this.draw();
  }

  private draw(): void {
    const view = this.view();
    const beat = this.hint?.beats[this.hint.shown];
    if (view.isWon) return this.drawWin(view);
    if (beat) drawBeat(this.grid, view, beat);
    this.say.textContent = beat ? beat.text : this.drawPosition(view);
    this.drawCounts(view);
    showHistory(this.undo, this.redo, this.game.history());
    renameTool(this.hintButton, this.nextStepOfHint());
  }

  private nextStepOfHint(): string {
    if (!this.hint) return "Hint";
    const { beats, shown } = this.hint;
    if (shown + 1 < beats.length) return shown === 0 ? "Show" : "Next";
    if (this.hint.topic === "mistake") return "Clear";
    return beats[shown]?.answer === null ? "Done" : "Fill in";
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

  /** During a hint, their place shows how far it has come, with a way back. */
  private drawCounts(view: PuzzleView): void {
    if (this.hint && this.hint.shown > 0) {
      const { beats, shown, topic } = this.hint;
      const back = (): void => {
        this.hint = { beats, topic, shown: shown - 1 };
        this.draw();
      };
      const previous = button("Previous", back, { class: "quiet small" });
      return this.counts.replaceChildren(previous, `Step ${shown + 1} of ${beats.length}`);
    }
    const chip = (count: number, colour: number): HTMLElement =>
      h(
        "span",
        { class: `chip ${"WB"[colour]}`, role: "img", "aria-label": `${count} ${view.words[colour]}` },
        String(count),
      );
    const lines = this.grid.stage.contains(document.activeElement) ? countsAt(view, this.grid.focused) : [];
    this.counts.replaceChildren(
      ...lines.map(([name, counts]) => h("span", { class: this.symbols }, name, ...counts.map(chip))),
    );
  }

  private drawWin(view: PuzzleView): void {
    drawPuzzle(this.grid, view, {});
    this.clock.element.hidden = true;
    this.element.classList.add("won");
    if (this.controls.parentElement) this.controls.replaceWith(winPanel(this.stored, this.game));
  }
}
