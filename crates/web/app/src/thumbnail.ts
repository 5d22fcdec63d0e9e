// A game's board, in small.

import type { PuzzleView } from "./binding/triline.js";
import type { Entry } from "./games.js";
import { drawing } from "./icons.js";
import { boardOf, puzzleOf } from "./restore.js";

/** `marks` has `W`, `B` or anything else for each cell. */
export function thumbnail(marks: string, width: number, look = "", signs: PuzzleView["signs"] = []): SVGElement {
  const dotOf = ({ cell, isAcross }: (typeof signs)[number]): string =>
    `M${(cell % width) + (isAcross ? 1 : 0.5)} ${Math.floor(cell / width) + (isAcross ? 0.5 : 1)}h0`;
  const paths = { empty: "", W: "", B: "", signs: signs.map(dotOf).join("") };
  [...marks].forEach((mark, cell) => {
    paths[mark === "W" || mark === "B" ? mark : "empty"] +=
      `M${(cell % width) + 0.2} ${Math.floor(cell / width) + 0.2}h.6v.6h-.6z`;
  });
  return drawing(`thumbnail ${look}`, `0 0 ${width} ${marks.length / width}`, paths);
}

export function thumbnailOf({ kind, saved, symbols }: Pick<Entry, "kind" | "saved" | "symbols">): SVGElement {
  try {
    if (kind === "board") {
      const { squares, size } = boardOf({ saved }).view();
      return thumbnail(squares.replaceAll("@", "B"), size);
    }
    const { position, width, signs } = puzzleOf({ saved }).view("colours");
    return thumbnail(position, width, symbols, signs);
  } catch {
    // Opening it says what is wrong.
    return thumbnail("----", 2);
  }
}
