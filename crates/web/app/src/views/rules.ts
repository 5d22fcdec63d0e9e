// How to play both games.

import { blank, edit, withUniqueLines } from "../binding/triline.js";
import { buttons, h } from "../dom.js";
import { puzzleOf } from "../restore.js";
import { settings } from "../settings.js";
import { link, page } from "../widgets.js";

function list(...items: string[]): HTMLElement {
  return h("ul", {}, ...items.map((item) => h("li", {}, item)));
}

export function rulesView(): HTMLElement {
  const withEveryRule = withUniqueLines(edit(blank(3, 3), 0, "across"), true);
  const { rules } = puzzleOf({ saved: withEveryRule }).view(settings().symbols);
  return page(
    "Rules",
    "",
    h("p", {}, "Fill every cell. Tap it once for one kind, and twice for the other."),
    list(...rules.slice(0, 2)),
    buttons(link("Learn by playing", "primer", "button main")),
    h("p", {}, "Some puzzles have more rules, and say so:"),
    list(...rules.slice(2)),
    h(
      "p",
      {},
      "A cell with a dot or a shade is given. Stripes mark a broken rule. A hint first says where to look, and then why. If you have made a mistake, it shows that instead.",
    ),
    h("h2", {}, "No three in line"),
    h(
      "p",
      {},
      "Put as many pieces as you can, with never three in a line. A line runs as a queen moves or, in the harder game, at any slope.",
    ),
    h("h2", {}, "Keys"),
    list(
      "Arrows move, and Space or Enter taps.",
      "0 and 1 fill a cell, and Delete empties it.",
      "P is a pencil mark, H a hint, U undo and R redo.",
    ),
  );
}
