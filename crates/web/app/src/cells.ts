// A puzzle on the grid: its cells as they look and as a screen reader says them, and what a hint adds.

import type { Beat, PuzzleView, Symbols } from "./binding/triline.js";
import { type Cell, Grid, type Marks, type Press } from "./grid.js";

const MARKS = ["W", "B"];

export function gridFor(view: PuzzleView, symbols: Symbols, press?: Press): Grid {
  const grid = new Grid(view.width, view.height, symbols, press);
  grid.drawSigns(view.signs);
  return grid;
}

/** `supposed` has colours, by cell, that are shown faintly in empty cells. `notes` take the place of those. */
export function drawPuzzle(
  grid: Grid,
  view: PuzzleView,
  marks: Marks,
  supposed = new Map<number, number>(),
  notes = new Map<number, Cell>(),
): void {
  const signs = new Map<number, string>();
  const addSign = (cell: number, isSame: boolean, side: string): unknown =>
    signs.set(cell, `${signs.get(cell) ?? ""}, ${isSame ? "same as" : "differs from"} the cell ${side}`);
  for (const { cell, isAcross, isSame } of view.signs) {
    addSign(cell, isSame, isAcross ? "to the right" : "below");
    addSign(cell + (isAcross ? 1 : view.width), isSame, isAcross ? "to the left" : "above");
  }
  const contentOf = (cell: number): [mark: string | undefined, kind: string] => {
    if (view.position[cell] !== "-") return [view.position[cell], view.clues[cell] === "-" ? "" : "given"];
    if (supposed.has(cell)) return [MARKS[supposed.get(cell) ?? 0], "supposed"];
    return [view.pencil[cell], "pencil"];
  };
  const describe = (cell: number): Cell => {
    const [mark, kind] = contentOf(cell);
    const content = mark === "-" ? "empty" : `${kind} ${view.words[mark === "W" ? 0 : 1]}`.trim();
    const place = `row ${Math.floor(cell / view.width) + 1}, column ${(cell % view.width) + 1}`;
    const note = view.position[cell] === "-" ? notes.get(cell) : undefined;
    if (note) return { ...note, label: `${place}, ${note.label}${signs.get(cell) ?? ""}` };
    return { classes: mark === "-" ? "" : `${mark} ${kind}`, label: `${place}, ${content}${signs.get(cell) ?? ""}` };
  };
  grid.draw(describe, marks);
}

export function drawBeat(grid: Grid, view: PuzzleView, { look, framed, broken, pencilled, answer }: Beat): void {
  const decided = answer === null ? [] : framed.map((cell): [number, number] => [cell, answer]);
  drawPuzzle(grid, view, { look, move: framed, fault: broken }, new Map([...pencilled, ...decided]));
  grid.reveal(framed[0] ?? broken[0] ?? look[0]);
}

/** How many of each kind the row and the column of a cell have. */
export function countsAt(view: PuzzleView, cell: number): [name: string, counts: [number, number]][] {
  const [row, column] = [Math.floor(cell / view.width), view.height + (cell % view.width)];
  return [
    ["Row", view.counts[row] ?? [0, 0]],
    ["Column", view.counts[column] ?? [0, 0]],
  ];
}
