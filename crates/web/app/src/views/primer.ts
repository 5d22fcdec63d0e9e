// The rules, learnt by making the moves.

import { PuzzleGame } from "../binding/triline.js";
import { drawBeat, drawPuzzle, gridFor } from "../cells.js";
import { dateOf } from "../dates.js";
import { button, buttons, sentence } from "../dom.js";
import { onKey } from "../keys.js";
import { go } from "../navigation.js";
import { changeSettings, FIRST_GAME } from "../settings.js";
import { startNew } from "../starting.js";
import { bar, link, message, table } from "../widgets.js";

export function primerView(_words: string[], left: AbortSignal): HTMLElement {
  const [game, say] = [PuzzleGame.primer(), message()];
  const skip = (): void => {
    changeSettings({ knowsRules: true });
    go("");
  };
  const onward = buttons(
    link("Today's puzzle", `day/${dateOf()}/classic`),
    button("An easy one", () => startNew(FIRST_GAME).then((route) => route && go(route)), { class: "main" }),
  );
  const grid = gridFor(game.view("colours"), "colours", (cell) => {
    if (game.view("colours").isWon || !game.primerBeat().framed.includes(cell)) return;
    game.cycle(cell, false);
    draw();
  });
  const skipping = button("Skip", skip, { class: "quiet" });
  const element = table(bar("How to play", "", skipping), grid.stage, say, onward);

  function draw(): void {
    const [view, beat] = [game.view("colours"), game.primerBeat()];
    element.classList.toggle("won", view.isWon);
    skipping.hidden = view.isWon;
    onward.style.visibility = view.isWon ? "" : "hidden";
    if (view.isWon) {
      changeSettings({ knowsRules: true });
      drawPuzzle(grid, view, {});
      say.textContent = "Solved! Larger puzzles have the same rules. If you are stuck, ask for a hint.";
    } else {
      drawBeat(grid, view, { ...beat, broken: view.broken });
      say.textContent = view.complaint && beat.look.length === 0 ? `${sentence(view.complaint)} Tap again.` : beat.text;
    }
  }
  onKey((key) => grid.takeKey(key), left);
  draw();
  return element;
}
