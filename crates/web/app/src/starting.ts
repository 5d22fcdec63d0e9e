// Starting games, or finding them again. No game ever takes another's place. Each function gives the game's route.

import { BoardGame, type Daily, type Lines, PuzzleGame, type Symbols, type Technique } from "./binding/triline.js";
import { spoken } from "./dates.js";
import { work } from "./engine.js";
import { addGame, changeGame, type Entry, keptGames, routeOf } from "./games.js";
import { boardLabel, classOf, DAILIES, dailyGames } from "./results.js";
import { type Recipe, settings } from "./settings.js";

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

export async function startDaily(kind: Daily, date: string): Promise<string | null> {
  const made = await makeDaily(kind, date);
  const earlier = dailyGames(kind).get(date);
  if (!made || earlier?.saved) return made && earlier ? routeOf(earlier) : null;
  const { width, height } = new PuzzleGame(made.id).view("colours");
  const signs = kind === "tango" ? "tidy" : "none";
  const recipe: Recipe = { width, height, level: made.level, uniqueLines: false, signs };
  const label = `${DAILIES[kind]}, ${spoken(date, { day: "numeric", month: "short", year: "numeric" })}`;
  return addPuzzle(made.id, { label, recipe, daily: { kind, date }, symbols: symbolsFor(recipe) });
}

/** A puzzle from elsewhere. If it has been here before, and brings no other moves than it did, that game goes on. */
export function startBrought(game: PuzzleGame, origin: string, details: Partial<Entry> = {}): string {
  const { width, height, uniqueLines, clues, position, isWon } = game.view("colours");
  const saved = game.save();
  const puzzleIn = (text: string): string => text.slice(0, text.lastIndexOf('"position"'));
  const isSame = (other: Entry): boolean =>
    clues === position || (details.brought && other.brought === position)
      ? puzzleIn(other.saved) === puzzleIn(saved)
      : other.saved === saved;
  const label = `${width} × ${height} ${origin}${uniqueLines ? ", unique lines" : ""}`;
  const state = isWon ? "finished" : "new";
  const earlier = keptGames().find(isSame);
  if (earlier && details.brought) changeGame(earlier.id, { brought: details.brought });
  return routeOf(earlier ?? addGame({ kind: "puzzle", saved, state, ...details, label: details.label ?? label }));
}

export function startBoard(game: BoardGame): string {
  const [{ size, lines, pieces }, saved] = [game.view(), game.save()];
  const same = keptGames().find((other) => other.saved === saved);
  return routeOf(
    same ?? addGame({ kind: "board", label: boardLabel(size, lines), saved, best: 0, isHelped: pieces.length > 0 }),
  );
}

export function resumeBoard(size: number, lines: Lines): string {
  const earlier = keptGames().find(({ kind, label }) => kind === "board" && label === boardLabel(size, lines));
  return earlier ? routeOf(earlier) : startBoard(new BoardGame(size, lines));
}

/** It throws the cause if the link is damaged. */
export function startLinked(fragment: string): string {
  const board = BoardGame.ofLink(fragment);
  return board ? startBoard(board) : startBrought(PuzzleGame.ofLink(fragment), "from a link");
}
