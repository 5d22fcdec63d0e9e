// A setter's report, as marks on the editor's grid and as words and buttons under it.

import type { Change, Diagnosis, Place, Verdict, Walkthrough } from "../binding/triline.js";
import { button, buttons, h } from "../dom.js";
import type { Cell, Marks } from "../grid.js";
import { counted, ignoreSecondTap } from "../widgets.js";

/** The best of the rest are framed on the grid, where a tap makes them too. */
const MOST_BUTTONS = 8;

export interface Report {
  marks?: Marks;
  /** Cells and edges. */
  framed?: Place[];
  supposed?: Map<number, number>;
  notes?: Map<number, Cell>;
  words?: Node[];
}

function nameOf({ puts, isUnique, level, settles }: Change): string {
  const names = puts.map(({ name }) => name).join(", ");
  if (settles !== null) return `${names} (${level ?? `settles ${settles}`})`;
  return puts.length > 1 ? names : `${names} (${isUnique ? "one solution" : "several solutions"})`;
}

export function reportOfDiagnosis(
  verdict: Verdict["verdict"],
  diagnosis: Diagnosis,
  apply: (change: Change) => void,
): Report {
  const { cells, settled, changes, reason, isPartial } = diagnosis;
  const best = changes.filter(({ isUnique }) => isUnique === changes[0]?.isUnique);
  const places = best.flatMap(({ puts }) => puts.map(({ place }) => place));
  const offers = changes.slice(0, MOST_BUTTONS).map((change) => button(nameOf(change), () => apply(change)));
  const say = (offer: string, more: string): Node[] => [
    h("p", {}, offers.length > 0 ? offer : ""),
    ignoreSecondTap(buttons(...offers)),
    h("p", {}, more + (isPartial ? " The work was stopped early, so this report is partial." : "")),
  ];
  if (verdict === "none") {
    const isJoint = (changes[0]?.puts.length ?? 0) > 1;
    const offer = isJoint
      ? "No single change is enough. Tap to make all of these:"
      : "Any one of these changes mends it. Tap to make it:";
    const clash = cells.length > 0 ? " The marked cells cannot all hold." : "";
    // Stripes would hide the frame of a repair.
    const others = cells.filter((cell) => !places.some(([a, b]) => a === cell && b === cell));
    return { marks: { fault: others }, framed: places, words: say(offer, reason + clash) };
  }
  const offer = changes[0]?.isUnique
    ? "Any one of these makes it unique. Tap to add it:"
    : "These settle the most cells. Tap to add one:";
  const clues = places.filter(([a, b]) => a === b);
  return {
    // The places for signs would hide the rest, so they are framed only where no clue is as good.
    framed: clues.length > 0 ? clues : places,
    supposed: new Map([...settled].flatMap((mark, cell) => (mark === "-" ? [] : [[cell, Number(mark === "B")]]))),
    notes: new Map(cells.map((cell) => [cell, { classes: "undetermined", label: "undetermined", text: "?" }])),
    words: say(offer, `${counted(cells.length, "cell")} are undetermined (?). The small marks hold in every solution.`),
  };
}

export function reportOfWalkthrough({ summary, steps, hardest }: Walkthrough): Report {
  const note = ({ number, technique, level }: NonNullable<(typeof steps)[number]>): Cell => ({
    classes: level,
    label: `step ${number}, ${technique}`,
    text: String(number),
  });
  const key = "Each cell has the number of its step. Green is easy, yellow medium, orange hard and red expert.";
  return {
    notes: new Map(steps.flatMap((step, cell) => (step ? [[cell, note(step)]] : []))),
    words: [`${summary} ${key}`, ...hardest].map((text) => h("p", {}, text)),
  };
}
