// Starting games, or finding them again. No game ever takes another's place. Each function gives the game's route.

import { BoardGame, type Daily, type Lines, PuzzleGame, type Symbols, type Technique } from "./binding/triline.js";
import { spoken } from "./dates.js";
import { work } from "./engine.js";
import { addGame, changeGame, type Entry, keptGames, routeOf, storeGame } from "./games.js";
import { boardLabel, classOf, DAILIES, dailyGames } from "./results.js";
import { type Recipe, settings, SYMBOLS } from "./settings.js";

function anySeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/** A Tango has suns and moons, unless the player has chosen other symbols for all games. */
export function symbolsFor({ signs }: Pick<Recipe, "signs">): Symbols | undefined {
  return signs === "tidy" && settings().symbols === "colours" ? "suns" : undefined;
}

function addPuzzle(id: string, details: Partial<Entry>): string {
  const game = { kind: "puzzle" as const, saved: new PuzzleGame(id).save(), label: "", ...details };
  return routeOf(addGame({ ...game, label: game.label || (classOf(game) ?? "") }));
}

/** Null if it is cancelled. */
export async function startNew(recipe: Recipe, seed = ""): Promise<string | null> {
  const { width, height, level, uniqueLines, signs } = recipe;
  const made = await work("Making a puzzle", "generate", [width, height, level, uniqueLines, signs, seed || anySeed()]);
  return made && addPuzzle(made.id, { recipe, symbols: symbolsFor(recipe) });
}

export async function startPractice({ name, title }: Technique): Promise<string | null> {
  const made = await work("Making a puzzle", "practise", [name, anySeed()]);
  return made && addPuzzle(made.id, { label: title, technique: name });
}

export function makeDaily(kind: Daily, date: string): ReturnType<typeof work<"daily">> {
  return work("Making a puzzle", "daily", [kind, Number(date.replaceAll("-", ""))]);
}

/** A puzzle of the day has one game. If its board has been deleted, that game gets it back. */
export async function startDaily(kind: Daily, date: string): Promise<string | null> {
  const made = await makeDaily(kind, date);
  if (!made) return null;
  const earlier = dailyGames(kind).get(date);
  if (earlier) {
    const board = earlier.state === "finished" ? PuzzleGame.ofLink(made.solved) : new PuzzleGame(made.id);
    if (!earlier.saved) storeGame({ ...earlier, saved: board.save() });
    return routeOf(earlier);
  }
  const { width, height } = new PuzzleGame(made.id).view("colours");
  const signs = kind === "tango" ? "tidy" : "none";
  const recipe: Recipe = { width, height, level: made.level, uniqueLines: false, signs };
  const label = `${DAILIES[kind]}, ${spoken(date, { day: "numeric", month: "short", year: "numeric" })}`;
  return addPuzzle(made.id, { label, recipe, daily: { kind, date }, symbols: symbolsFor(recipe) });
}

/** A puzzle from elsewhere, in just this position. */
export function startBrought(game: PuzzleGame, origin: string, details: Partial<Entry> = {}): string {
  const [{ width, height, uniqueLines, isWon }, saved] = [game.view("colours"), game.save()];
  const label = details.label ?? `${width} × ${height} ${origin}${uniqueLines ? ", unique lines" : ""}`;
  const same = keptGames().find((other) => other.saved === saved);
  if (same && details.brought) changeGame(same.id, { brought: details.brought, updated: same.updated });
  return routeOf(same ?? addGame({ kind: "puzzle", saved, state: isWon ? "finished" : "new", ...details, label }));
}

export function startBoard(game: BoardGame): string {
  const [{ size, lines, pieces }, saved] = [game.view(), game.save()];
  const same = keptGames().find((other) => other.saved === saved && (pieces.length > 0 || other.state === "new"));
  return routeOf(
    same ?? addGame({ kind: "board", label: boardLabel(size, lines), saved, best: 0, isHelped: pieces.length > 0 }),
  );
}

export function resumeBoard(size: number, lines: Lines): string {
  const earlier = keptGames().find(({ kind, label }) => kind === "board" && label === boardLabel(size, lines));
  return earlier ? routeOf(earlier) : startBoard(new BoardGame(size, lines));
}

/** What follows the # in a link to a puzzle. It names the game's own symbols, if it has any. */
export function linkTo(game: PuzzleGame, withPosition: boolean, symbols: Symbols | undefined): string {
  return game.link(withPosition) + (symbols ? `&as=${symbols}` : "");
}

/** The symbols that a link names, even where it stands in a sentence. */
export function symbolsIn(link: string): Symbols | undefined {
  const name = /&as=([a-z]+)/.exec(link)?.[1] ?? "";
  return Object.hasOwn(SYMBOLS, name) ? (name as Symbols) : undefined;
}

/** A link with no moves goes on with any game of its puzzle. It throws the cause if the link is damaged. */
export function startLinked(fragment: string): string {
  const board = BoardGame.ofLink(fragment);
  if (board) return startBoard(board);
  const game = PuzzleGame.ofLink(fragment);
  const { clues, position } = game.view("colours");
  const puzzleIn = (saved: string): string => saved.slice(0, saved.lastIndexOf('"position"'));
  const puzzle = puzzleIn(game.save());
  const earlier = keptGames().find(({ saved }) => clues === position && puzzleIn(saved) === puzzle);
  return earlier ? routeOf(earlier) : startBrought(game, "from a link", { symbols: symbolsIn(fragment) });
}
