// What is in doubt in a picture's reading, one question at a time.

import { type Place, put, type PuzzleView } from "../binding/triline.js";
import { button, buttons, h, sentence } from "../dom.js";
import type { Draft } from "../draft.js";
import { aroundPlace, showPicture } from "../picture.js";
import { puzzleOf } from "../restore.js";
import { ignoreSecondTap } from "../widgets.js";

/** Takes the game as it now is, and the places that are no longer in doubt. */
type Settle = (saved: string, places: Place[]) => void;

/** What stands at a place, as `put` counts it. */
function valueAt({ position, signs }: PuzzleView, [a, b]: Place): number | undefined {
  if (a === b) return { W: 0, B: 1 }[position.charAt(a)];
  const sign = signs.find(({ cell, isAcross }) => cell === a && isAcross === (b === a + 1));
  return sign && Number(!sign.isSame);
}

/** A move that is mended stays a move. */
function mended(saved: string, view: PuzzleView, [a, b]: Place, value: number | undefined): string {
  if (a !== b || view.position[a] === view.clues[a]) return put(saved, a, b, value);
  const game = puzzleOf({ saved });
  game.set(a, value);
  return game.save();
}

export function doubtBox(sighting: NonNullable<Draft["sighting"]>, saved: string, settle: Settle): HTMLElement {
  const { doubtfulPlaces: places, objection, frame, symbols } = sighting;
  const [place, view] = [places[0], puzzleOf({ saved }).view(symbols)];
  const box = ignoreSecondTap(h("div", { class: "doubt", role: "group", "aria-label": "In doubt" }));
  if (!place) {
    const why = h(
      "p",
      { role: "status" },
      h("strong", {}, "Check the reading. "),
      sentence(objection ?? ""),
      " Mend the grid below, or choose a better picture.",
    );
    box.append(why, buttons(button("It is right as it is", () => settle(saved, []))));
    return box;
  }
  const [a, b] = place;
  const cell = `row ${Math.floor(a / view.width) + 1}, column ${(a % view.width) + 1}`;
  const question =
    a === b ? `What is in ${cell}?` : `Which sign is ${b === a + 1 ? "to the right of" : "below"} ${cell}?`;
  const answer = (name: string, index: number): HTMLElement => {
    const value = index < 2 ? index : undefined;
    const isAsRead = value === valueAt(view, place);
    const choose = (): void => settle(isAsRead ? saved : mended(saved, view, place, value), [place]);
    return button(name, choose, { "aria-pressed": String(isAsRead) });
  };
  const detail = h("div", { class: "detail" });
  void showPicture(detail, "That place in your picture", aroundPlace(frame, view, place));
  const count = places.length === 1 ? "One place is in doubt. " : `${places.length} places are in doubt. `;
  const all = places.length > 1 ? button("All are right", () => settle(saved, places), { class: "quiet" }) : null;
  box.append(
    h("div", { class: "question" }, detail, h("p", { role: "status" }, h("strong", {}, count), question)),
    buttons(...(a === b ? [...view.words, "empty"] : ["=", "×", "none"]).map(answer), all),
  );
  return box;
}
