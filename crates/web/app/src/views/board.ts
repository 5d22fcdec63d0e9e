// Playing no-three-in-line.

import { BoardGame, type Lines } from "../binding/triline.js";
import { button, buttons, choice, form, h, heading, labelled, numberField, openDialog, sentence } from "../dom.js";
import { cancel, work } from "../engine.js";
import { Grid, type Marks } from "../grid.js";
import { boardLabel, boardLink, MOST_BOARD_SIZE } from "../links.js";
import { boards, show } from "../session.js";
import { openShare } from "../share.js";
import type { Slot } from "../store.js";

const LINES: Record<Lines, string> = { queens: "As a queen moves", any: "Of any slope" };
const SQUARES: Record<string, string> = { "@": "piece", "=": "blocked", ".": "open" };
const FIRST_SIZE = 6;
/** How long a search may take before it gives its best so far. */
const HINT_SECONDS = 2;
const BEST_SECONDS = 8;

function begin(game: BoardGame): { game: BoardGame; slot: Slot } {
  return boards.begin(game, boardLabel(game));
}

export function boardView(): HTMLElement {
  const { game, slot } = boards.current() ?? begin(new BoardGame(FIRST_SIZE, "queens"));
  return new Board(game, slot).element;
}

class Board {
  readonly element: HTMLElement;
  private readonly grid: Grid;
  private readonly say = h("p", { class: "say", role: "status", tabindex: "0" });

  constructor(
    private readonly game: BoardGame,
    private readonly slot: Slot,
  ) {
    const { size } = game.view();
    this.grid = new Grid(size, size, "board", { press: (square) => this.place(square) });
    this.element = h(
      "div",
      { class: "game" },
      h(
        "div",
        { class: "head" },
        heading(slot.game.label),
        this.grid.zoom,
        button("New board", () => this.chooseBoard()),
      ),
      this.grid.stage,
      this.say,
      buttons(
        button("Undo", () => game.undo() !== undefined && this.moved()),
        button("Redo", () => game.redo() !== undefined && this.moved()),
        button("Best", () => this.chooseGoal()),
        button("Hint", () => this.askForHint(), { class: "main" }),
        button("Share", () =>
          openShare({ "This board": boardLink(game) }, (forPrint) =>
            work("Drawing", "boardPicture", [game.save(), forPrint]),
          ),
        ),
      ),
    );
    this.draw();
  }

  private place(square: number): void {
    if (this.game.view().pieces.includes(square))
      return this.draw("A piece stands there. Undo takes the last one back.");
    const refusal = this.game.place(square);
    if (refusal) this.draw(sentence(`blocked: ${refusal.text}`), { look: refusal.cells, fault: [square] });
    else this.moved();
  }

  private moved(text?: string): void {
    cancel();
    this.draw(text);
    this.slot.update({ saved: this.game.save(), state: this.game.view().isOver ? "finished" : "begun" });
  }

  private async askForHint(): Promise<void> {
    const best = await work("Looking for a move", "bestBoard", [this.game.save(), "most"], HINT_SECONDS);
    if (!best) return;
    this.draw(best.hint.text, { move: best.hint.cells });
    this.grid.reveal(best.hint.cells[0]);
  }

  private chooseGoal(): void {
    const finish = async (goal: "most" | "fewest"): Promise<void> => {
      dialog.close();
      const best = await work("Searching", "bestBoard", [this.game.save(), goal], BEST_SECONDS);
      if (!best) return;
      // They are played as moves, so that Undo takes them back.
      const added = BoardGame.restore(best.saved).view().pieces.slice(this.game.view().pieces.length);
      added.forEach((square) => this.game.place(square));
      this.moved(best.text);
    };
    const dialog = openDialog(
      "Finish this board",
      buttons(
        button("With the most pieces", () => finish("most")),
        button("With the fewest", () => finish("fewest")),
      ),
    );
  }

  private chooseBoard(): void {
    const view = this.game.view();
    const [size, lines] = [numberField("size", view.size, 1, MOST_BOARD_SIZE), choice("lines", LINES, view.lines)];
    const start = (): void => {
      begin(new BoardGame(size.valueAsNumber, lines.value));
      show("board");
    };
    openDialog(
      "A new board",
      form(start, labelled("Size", size), labelled("Lines", lines), buttons(h("button", { class: "main" }, "Start"))),
    );
  }

  private draw(text?: string, marks: Marks = {}): void {
    const { size, squares, names, pieces, isOver } = this.game.view();
    this.grid.draw((square) => {
      const content = SQUARES[squares.charAt(square)] ?? "";
      return { classes: content, label: `${names[square]}, ${content}` };
    }, marks);
    const count = `${pieces.length} of at most ${2 * size} pieces.`;
    const usual = pieces.length === 0 ? "Tap to put pieces, never three in a line." : count;
    this.say.textContent = text ?? (isOver ? `Finished, with ${count}` : usual);
  }
}
