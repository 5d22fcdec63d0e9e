// A game's board, in small.

import type { Entry } from "./games.js";
import { drawing } from "./icons.js";
import { boardOf, puzzleOf } from "./restore.js";

/** `marks` has `W`, `B` or anything else for each cell. */
export function thumbnail(marks: string, width: number, look = ""): SVGElement {
  const paths = { empty: "", W: "", B: "" };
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
    const { position, width } = puzzleOf({ saved }).view("colours");
    return thumbnail(position, width, symbols);
  } catch {
    // Opening it says what is wrong.
    return thumbnail("----", 2);
  }
}
