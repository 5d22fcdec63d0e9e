// Playing no-three-in-line.

import { BoardGame } from "../binding/triline.js";
import { button, buttons, h, openDialog, sentence } from "../dom.js";
import { cancel, work } from "../engine.js";
import { changeGame, type Entry, loadGame } from "../games.js";
import { Grid, type Marks } from "../grid.js";
import { onKey } from "../keys.js";
import { address, go, redraw } from "../navigation.js";
import { boardOf } from "../restore.js";
import { bestPieces } from "../results.js";
import { openShare } from "../share.js";
import { resumeBoard, startBoard } from "../starting.js";
import { onChange } from "../storage.js";
import { bar, counted, message, renameTool, roundButton, showHistory, table, tool } from "../widgets.js";
import { LAST_SIZE } from "./challenge.js";
import { gameAt } from "./play.js";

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
  private readonly grid: Grid;
  private readonly say = message();
  private readonly score = h("div", { class: "counts" });
  private readonly undo = tool("undo", "Undo", () => this.move(() => this.game.undo()));
  private readonly redo = tool("redo", "Redo", () => this.move(() => this.game.redo()));
  private readonly hint = tool("hint", "Hint", () => this.askForHint(), "main");
  private readonly onward: HTMLElement;
  private game: BoardGame;
  /** The square that a hint has framed. */
  private hinted: number | undefined;

  constructor(
    private stored: Entry,
    left: AbortSignal,
  ) {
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
    const now = loadGame(this.stored.id);
    if (!now?.saved) return (redraw(), false);
    if (now.updated !== this.stored.updated) [this.stored, this.game] = [now, boardOf(now)];
    return true;
  }

  private tap(square: number): void {
    if (!this.catchUp()) return;
    const refusal = this.game.tap(square);
    if (refusal) this.draw(sentence(`blocked: ${refusal.text}`), { look: refusal.cells, fault: [square] });
    else this.store();
  }

  private move(make: () => unknown): void {
    if (this.catchUp() && make() !== undefined) this.store();
  }

  private store(text?: string, isHelped = this.stored.isHelped): void {
    cancel();
    const { pieces, isOver, target } = this.game.view();
    const before = this.stored.best ?? boardOf(this.stored).view().pieces.length;
    changeGame(this.stored.id, {
      saved: this.game.save(),
      history: this.game.history(),
      state: isOver ? "finished" : "begun",
      best: isHelped ? before : Math.max(before, pieces.length),
      isHelped,
    });
    this.stored = loadGame(this.stored.id) ?? this.stored;
    this.element.classList.toggle("just-won", pieces.length === target && !isHelped);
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

  /** The pieces are played as moves, so that Undo takes them back. */
  private async finish(goal: "most" | "fewest"): Promise<void> {
    const { size, pieces: own } = this.game.view();
    const play = (squares: number[], text: string): void => {
      const added = squares.filter((square) => !own.includes(square));
      added.forEach((square) => this.game.tap(square));
      this.store(text, this.stored.isHelped || added.length > 0);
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
      h("p", {}, "Triline can finish it from your position. It then no longer counts towards your best."),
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
      return this.stored.isHelped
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
      `Your best: ${bestPieces().get(this.stored.label) ?? 0}`,
    );
    showHistory(this.undo, this.redo, this.game.history());
    this.hinted = marks.move?.[0];
    renameTool(this.hint, this.hinted === undefined ? "Hint" : "Put it");
    this.hint.hidden = pieces.length === target && size < LAST_SIZE;
    this.onward.hidden = !this.hint.hidden;
  }
}
