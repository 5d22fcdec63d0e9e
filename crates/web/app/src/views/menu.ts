// What else can be done with a puzzle in play.

import { PuzzleGame, type Symbols } from "../binding/triline.js";
import { button, buttons, choice, h, labelled, openDialog } from "../dom.js";
import { work } from "../engine.js";
import { addGame, changeGame, type Entry, routeOf } from "../games.js";
import { address, go, redraw } from "../navigation.js";
import { SYMBOLS } from "../settings.js";
import { openShare } from "../share.js";
import { linkTo } from "../starting.js";
import { link } from "../widgets.js";
import { STUDIES, studyRoute } from "./study.js";

/** Each is one step of the game, which can be undone. */
interface Actions {
  startAgain: () => unknown;
  goBack: () => unknown;
}

export function openMenu(stored: Entry, game: PuzzleGame, symbols: Symbols, { startAgain, goBack }: Actions): void {
  const isSolved = stored.state === "finished";
  const item = (name: string, act: () => unknown): HTMLElement => button(name, () => (dialog.close(), act()));
  const share = (): void => {
    const addressOf = (withPosition: boolean): string => address(linkTo(game, withPosition, stored.symbols));
    const links = { "The puzzle": addressOf(false), "The puzzle with your moves": addressOf(true) };
    openShare(links, (forPrint) => work("Drawing", "puzzlePicture", [game.save(), symbols, forPrint]));
  };
  // A solved game keeps its result, and a second try counts for no time or streak.
  const playAgain = (): void => {
    const saved = new PuzzleGame(game.id()).save();
    go(routeOf(addGame({ kind: "puzzle", saved, symbols: stored.symbols, label: `${stored.label}, again` })));
  };
  const look = choice("symbols", SYMBOLS, symbols);
  look.addEventListener("change", () => {
    changeGame(stored.id, { symbols: look.value, updated: stored.updated });
    redraw();
  });
  const studies = STUDIES.map(([kind, name]) => link(name, studyRoute(kind, game.link(!isSolved), symbols)));
  const dialog = openDialog(
    "This puzzle",
    h("ul", {}, ...game.view(symbols).rules.map((rule) => h("li", {}, rule))),
    labelled("Symbols", look),
    buttons(item("Share or print", share), item("Start again", isSolved ? playAgain : startAgain)),
    isSolved ? null : buttons(item("Back to before my first mistake", goBack)),
    buttons(...studies),
    isSolved ? null : h("p", { class: "faint" }, "These three show the solution, so your time is then no record."),
  );
}
