// What else can be done with a puzzle in play.

import { PuzzleGame, type Symbols } from "../binding/triline.js";
import { button, buttons, choice, h, labelled, openDialog } from "../dom.js";
import { work } from "../engine.js";
import { addGame, changeGame, type Entry, routeOf } from "../games.js";
import { address, go, redraw } from "../navigation.js";
import { SYMBOLS } from "../settings.js";
import { openShare } from "../share.js";
import { link } from "../widgets.js";
import { studyRoute } from "./study.js";

export function openMenu(stored: Entry, game: PuzzleGame, symbols: Symbols): void {
  const share = (): void => {
    dialog.close();
    const links = { "The puzzle": address(game.link(false)), "The puzzle with your moves": address(game.link(true)) };
    openShare(links, (forPrint) => work("Drawing", "puzzlePicture", [game.save(), symbols, forPrint]));
  };
  // The first try stays among the games, and the clock runs on.
  const startAgain = (): void => {
    const { kind, label, recipe, daily, technique, created, seconds, hints } = stored;
    const again =
      stored.state === "finished"
        ? { label: `${label}, again` }
        : { label, recipe, daily, technique, created, seconds, hints };
    go(routeOf(addGame({ kind, saved: new PuzzleGame(game.id()).save(), symbols: stored.symbols, ...again })));
  };
  const look = choice("symbols", SYMBOLS, symbols);
  look.addEventListener("change", () => {
    changeGame(stored.id, { symbols: look.value, updated: stored.updated });
    redraw();
  });
  const dialog = openDialog(
    "This puzzle",
    h("ul", {}, ...game.view(symbols).rules.map((rule) => h("li", {}, rule))),
    labelled("Symbols", look),
    buttons(button("Share or print", share), button("Start again", startAgain)),
    buttons(
      link("Every step", studyRoute("steps", game.id(), symbols)),
      link("Solution", studyRoute("solution", game.id(), symbols)),
    ),
  );
}
