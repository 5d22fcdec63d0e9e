// The challenge of no-three-in-line: two pieces for every row, on each size in turn.

import { BoardGame, type Lines } from "../binding/triline.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { go, goInstead } from "../navigation.js";
import { bestPieces, boardLabel } from "../results.js";
import { resumeBoard } from "../starting.js";
import { page, tabs } from "../widgets.js";

const FIRST_SIZE = 3;
/** The columns have a letter each up to here. */
export const LAST_SIZE = 26;
const LINES: Record<Lines, string> = { queens: "Queens' lines", any: "Any slope" };
const MEANINGS: Record<Lines, string> = {
  queens: "Here a line is a row, a column or a diagonal.",
  any: "Here every straight line counts, such as two across and one down.",
};

export function challengeView([word]: string[]): HTMLElement {
  const [lines, bests] = [word === "any" ? word : ("queens" as const), bestPieces()] as const;
  const rungs = Array.from({ length: LAST_SIZE - FIRST_SIZE + 1 }, (_, index) => {
    const size = FIRST_SIZE + index;
    const [best, { target }] = [bests.get(boardLabel(size, lines)) ?? 0, new BoardGame(size, lines).view()];
    const rung = button("", () => go(resumeBoard(size, lines)), { class: best === target ? "solved" : "" });
    rung.append(
      h("strong", {}, `${size} × ${size}`),
      h("small", {}, best === target ? icon("check") : null, `${best} of ${target}`),
    );
    return rung;
  });
  rungs.find((rung) => !rung.matches(".solved"))?.classList.add("main");
  return page(
    "No three in line",
    "",
    h("p", {}, "Put two pieces in every row, with never three in a line. Can you do it on each size?"),
    tabs(LINES, lines, (other) => goInstead(`challenge/${other}`)),
    h("p", { class: "faint" }, MEANINGS[lines]),
    h("div", { class: "ladder" }, ...rungs),
  );
}
