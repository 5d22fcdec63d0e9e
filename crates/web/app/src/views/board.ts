// Playing no-three-in-line.

import { BoardGame } from "../binding/triline.js";
import { button, buttons, h, openDialog, sentence } from "../dom.js";
import { work } from "../engine.js";
import type { Entry } from "../games.js";
import { Grid, type Marks } from "../grid.js";
import { onKey } from "../keys.js";
import { address, go } from "../navigation.js";
import { gameAt, Playing } from "../playing.js";
import { boardOf } from "../restore.js";
import { bestPieces } from "../results.js";
import { openShare } from "../share.js";
import { resumeBoard, startBoard } from "../starting.js";
import { onChange } from "../storage.js";
import {
  bar,
  counted,
  ignoreSecondTap,
  message,
  renameTool,
  roundButton,
  showHistory,
  table,
  tool,
} from "../widgets.js";
import { LAST_SIZE } from "./challenge.js";

const SQUARES: Record<string, string> = { "@": "piece", "=": "blocked", ".": "open" };
/** How long a search may take before it gives its best so far. */
const HINT_SECONDS = 2;
const BEST_SECONDS = 8;

export function boardView([id]: string[], left: AbortSignal): HTMLElement {
  const stored = gameAt(id, "board", "challenge");
  return stored ? new Board(stored, left).element : h("div");
}

class Board {
  readonly element: HTMLElement;
  private readonly playing: Playing;
  private readonly grid: Grid;
  private readonly say = message();
  private readonly score = h("div", { class: "counts" });
  private readonly undo = tool("undo", "Undo", () => this.step("undo"));
  private readonly redo = tool("redo", "Redo", () => this.step("redo"));
  private readonly hint = tool("hint", "Hint", () => this.askForHint(), "main");
  private readonly onward: HTMLElement;
  private game: BoardGame;
  /** The square that a hint has framed. */
  private hinted: number | undefined;

  constructor(stored: Entry, left: AbortSignal) {
    this.playing = new Playing(stored);
    this.game = boardOf(stored);
    const { size, lines, names } = this.game.view();
    this.grid = new Grid(size, size, "board", (square) => this.tap(square));
    this.grid.drawRim(
      names.slice(0, size).map((name) => name.charAt(0)),
      names.filter((_, square) => square % size === 0).map((name) => name.slice(1)),
    );
    this.onward = tool("next", "Next size", () => go(resumeBoard(size + 1, lines)), "main");
    const restart = tool("plus", "New", () => go(startBoard(new BoardGame(size, lines))));
    const top = bar(
      stored.label,
      `challenge/${lines}`,
      this.grid.zoom,
      roundButton("more", "More", () => this.openMenu()),
    );
    const tools = h("div", { class: "tools" }, this.undo, this.redo, restart, this.hint, this.onward);
    this.element = table(top, this.grid.stage, this.score, this.say, tools);

    const keys: Record<string, HTMLElement> = { u: this.undo, r: this.redo, h: this.hint };
    onKey((key) => (key in keys ? (keys[key]?.click(), true) : this.grid.takeKey(key)), left);
    onChange(`game.${stored.id}`, () => this.catchUp() && this.draw(), left);
    this.draw();
  }

  /** Takes up what another tab has done, and says whether the game is still there. */
  private catchUp(): boolean {
    const before = this.playing.timeline;
    if (!this.playing.catchUp()) return false;
    if (this.playing.timeline !== before) this.game = boardOf(this.playing.stored);
    return true;
  }

  /** The squares of the pieces that are not the player's own. */
  private helped(): number[] {
    return this.playing.timeline.position.helped ?? [];
  }

  private tap(square: number): void {
    if (!this.catchUp()) return;
    const refusal = this.game.tap(square);
    if (refusal) this.draw(sentence(`blocked: ${refusal.text}`), { look: refusal.cells, fault: [square] });
    else this.record(square === this.hinted ? [square] : []);
  }

  private step(way: "undo" | "redo"): void {
    if (!this.catchUp() || !this.playing.timeline[way]()) return;
    this.game = boardOf(this.playing.timeline.position);
    this.afterStep();
  }

  /** Makes one step of what has changed on the board. The pieces on the squares `given` came from help. */
  private record(given: number[], text?: string): void {
    const { pieces } = this.game.view();
    const helped = [...this.helped(), ...given].filter((square) => pieces.includes(square));
    this.playing.timeline.record({ saved: this.game.save(), helped });
    this.afterStep(text);
  }

  private afterStep(text?: string): void {
    const [{ pieces, isOver, target }, { stored }] = [this.game.view(), this.playing];
    const own = pieces.length - this.helped().length;
    const best = Math.max(stored.best ?? boardOf(stored).view().pieces.length, own);
    this.playing.storeStep({ state: isOver ? "finished" : "begun", best });
    this.element.classList.toggle("just-won", own === target);
    if (pieces.length === target) ignoreSecondTap(this.onward);
    this.draw(text);
  }

  private async askForHint(): Promise<void> {
    if (this.hinted !== undefined) return this.tap(this.hinted);
    const best = await work("Looking for a move", "bestBoard", [this.game.save(), "most"], HINT_SECONDS);
    if (!best) return;
    const { target } = this.game.view();
    const advice = best.pieces.length < target ? ` For ${target}, you may have to lift a piece.` : "";
    this.draw(best.hint.text + advice, { move: best.hint.cells });
    this.grid.reveal(best.hint.cells[0]);
  }

  /** The pieces are played as one step, so that Undo takes them back. */
  private async finish(goal: "most" | "fewest"): Promise<void> {
    const { size, pieces: own } = this.game.view();
    const play = (squares: number[], text: string): void => {
      const added = squares.filter((square) => !own.includes(square));
      added.forEach((square) => this.game.tap(square));
      this.record(added, text);
    };
    const keep = (places: number[]): void => {
      const squares = places.flatMap((row, index) => (index % 2 === 0 ? row * size + (places[index + 1] ?? 0) : []));
      if (squares.length > 0) play(squares, "Stopped. This is the best that it had found.");
    };
    const best = await work("Searching", "bestBoard", [this.game.save(), goal], BEST_SECONDS, keep);
    if (best) play(best.pieces, best.text);
  }

  private openMenu(): void {
    const then = (act: () => unknown) => (): void => {
      dialog.close();
      act();
    };
    const picture = (forPrint: boolean): Promise<string | null> =>
      work("Drawing", "boardPicture", [this.game.save(), forPrint]);
    const dialog = openDialog(
      "This board",
      h("p", {}, "Triline can finish it from your position. Its pieces do not count towards your best."),
      buttons(
        button(
          "With the most pieces",
          then(() => this.finish("most")),
        ),
        button(
          "With the fewest",
          then(() => this.finish("fewest")),
        ),
      ),
      buttons(
        button(
          "Share or print",
          then(() => openShare({ "This board": address(this.game.link()) }, picture)),
        ),
      ),
    );
  }

  private usualText(): string {
    const { pieces, target, isOver } = this.game.view();
    if (pieces.length === target)
      return this.helped().length > 0
        ? "No board of this size holds more."
        : `All ${target}! No board of this size holds more.`;
    if (isOver)
      return `No square is left, at ${counted(pieces.length, "piece")}. Tap one to lift it, and try another way.`;
    return pieces.length === 0
      ? "Tap to put a piece, and again to lift it. Never three in a line."
      : "Tap a shaded square to see what blocks it.";
  }

  private draw(text = this.usualText(), marks: Marks = {}): void {
    const { size, squares, names, pieces, target } = this.game.view();
    this.grid.draw((square) => {
      const content = SQUARES[squares.charAt(square)] ?? "";
      return { classes: content, label: `${names[square]}, ${content}` };
    }, marks);
    this.say.textContent = text;
    this.score.replaceChildren(
      h("strong", {}, `${pieces.length} of ${target}`),
      `Your best: ${bestPieces().get(this.playing.stored.label) ?? 0}`,
    );
    showHistory(this.undo, this.redo, this.playing.timeline.steps);
    this.hinted = marks.move?.[0];
    renameTool(this.hint, this.hinted === undefined ? "Hint" : "Put it");
    this.hint.hidden = pieces.length === target && size < LAST_SIZE;
    this.onward.hidden = !this.hint.hidden;
  }
}
