// A puzzle's steps, its solution, or the search for it. Each is a page that the engine draws, as for the command line.

import { PuzzleGame, type Symbols } from "../binding/triline.js";
import { h } from "../dom.js";
import { work } from "../engine.js";
import { keptGames } from "../games.js";
import { goBack, goInstead } from "../navigation.js";
import { puzzleOf } from "../restore.js";
import { noteStudied, settings, SYMBOLS } from "../settings.js";
import { bar, tabs } from "../widgets.js";

const KINDS = { steps: "Steps", solution: "Solution", search: "Search" };
type Kind = keyof typeof KINDS;

/** Each kind, as a menu offers it. */
export const STUDIES: [Kind, string][] = [
  ["steps", "Every step"],
  ["solution", "Solution"],
  ["search", "Search"],
];

/** The route holds the puzzle's ID, or a link to a position in it, so that a reload keeps it. */
export function studyRoute(kind: Kind, puzzle: string, symbols: Symbols): string {
  return `study/${kind}/${symbols}/${puzzle}`;
}

/** Space plays and pauses, even where the focus is outside the page's frame. */
function passSpaceOn(viewer: HTMLElement, left: AbortSignal): void {
  const pass = (event: KeyboardEvent): void => {
    const page = viewer.querySelector("iframe")?.contentWindow;
    if (event.key !== " " || !page) return;
    event.preventDefault();
    if (event.type === "keydown") page.postMessage("play", "*");
  };
  addEventListener("keydown", pass, { signal: left });
  addEventListener("keyup", pass, { signal: left });
}

async function fill(viewer: HTMLElement, kind: Kind, game: PuzzleGame, symbols: Symbols): Promise<void> {
  const page = await work("Working it out", "page", [game.save(), kind, symbols]);
  if (page === null) return viewer.append(h("p", {}, "Cancelled."));
  const frame = h("iframe", { title: KINDS[kind], sandbox: "allow-scripts", srcdoc: page });
  noteStudied(game.id());
  viewer.append(frame);
  const checked = kind === "solution" ? await work("Checking", "check", [game.id()]) : null;
  if (checked?.verdict === "multiple")
    frame.before(h("p", { role: "status" }, "It has several solutions. This is one of them."));
}

export function studyView([word = "", look = "", id]: string[], left: AbortSignal): HTMLElement {
  if (id === undefined) {
    const latest = keptGames().find(({ kind }) => kind === "puzzle");
    goInstead(latest ? studyRoute("steps", puzzleOf(latest).id(), settings().symbols) : "bring");
    return h("div");
  }
  const kind = Object.hasOwn(KINDS, word) ? (word as Kind) : "steps";
  const symbols = Object.hasOwn(SYMBOLS, look) ? (look as Symbols) : settings().symbols;
  const game = id.includes("=") ? PuzzleGame.ofLink(id) : new PuzzleGame(id);
  const back = (): void => goBack("");
  const top = bar(
    KINDS[kind],
    back,
    tabs(KINDS, kind, (other) => goInstead(studyRoute(other, id, symbols))),
  );
  const viewer = h("div", { class: "viewer" }, top);
  if (kind !== "solution") passSpaceOn(viewer, left);
  void fill(viewer, kind, game, symbols);
  return viewer;
}
