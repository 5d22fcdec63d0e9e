// What the stored games add up to: days, streaks, times and bests.

import type { Daily, Lines } from "./binding/triline.js";
import { dateOf, daysAfter } from "./dates.js";
import { allGames, type Entry } from "./games.js";
import { boardOf } from "./restore.js";

export const DAILIES: Record<Daily, string> = { classic: "8 × 8", tango: "Tango" };

export interface Times {
  count: number;
  best: number;
  /** The median. */
  usual: number;
}

/** Of two games of one day, the first that was solved, or else the one that has come further. */
function outranks(game: Entry, other: Entry): boolean {
  const rank = ({ state }: Entry): number => ["new", "begun", "finished"].indexOf(state);
  if (rank(game) !== rank(other)) return rank(game) > rank(other);
  return game.state === "finished" ? game.updated < other.updated : game.updated > other.updated;
}

/** All games, the newest first, but only one for each puzzle of the day. Version 1 could leave more. */
export function countedGames(): Entry[] {
  const [games, chosen] = [allGames(), new Map<string, Entry>()];
  const keyOf = ({ id, daily }: Entry): string => (daily ? `${daily.kind} ${daily.date}` : id);
  for (const game of games) {
    const known = chosen.get(keyOf(game));
    if (!known || outranks(game, known)) chosen.set(keyOf(game), game);
  }
  return games.filter((game) => chosen.get(keyOf(game)) === game);
}

export function solvedPuzzles(): Entry[] {
  return countedGames().filter(({ kind, state }) => kind === "puzzle" && state === "finished");
}

/** By date. */
export function dailyGames(kind: Daily): Map<string, Entry> {
  return new Map(countedGames().flatMap((game) => (game.daily?.kind === kind ? [[game.daily.date, game]] : [])));
}

/** Days in a row with a solved puzzle whose first move was on its day. Today's may still be to come. */
export function streaks(): { current: number; longest: number } {
  // Version 1 knows only when a game was first opened.
  const isOnTime = ({ begunOn, created = 0 }: Entry, date: string): boolean => (begunOn ?? dateOf(created)) <= date;
  const days = new Set(
    solvedPuzzles().flatMap((game) => (game.daily && isOnTime(game, game.daily.date) ? game.daily.date : [])),
  );
  const runs = new Map<string, number>();
  for (const date of [...days].sort()) runs.set(date, (runs.get(daysAfter(date, -1)) ?? 0) + 1);
  const current = runs.get(dateOf()) ?? runs.get(daysAfter(dateOf(), -1)) ?? 0;
  return { current, longest: Math.max(0, ...runs.values()) };
}

/** The size, level and variant under which a game's time counts. A puzzle from elsewhere has none. */
export function classOf({ recipe, daily, label }: Pick<Entry, "recipe" | "daily" | "label">): string | null {
  if (daily?.kind === "classic") return "8 × 8 medium";
  // Games without a recipe were labelled with their size and level.
  if (!recipe) return /^\d+ × \d+ (easy|medium|hard|expert)(, unique lines)?$/.test(label) ? label : null;
  const signs = { none: "", tidy: " Tango", scattered: " with signs" }[recipe.signs];
  return `${recipe.width} × ${recipe.height} ${recipe.level}${signs}${recipe.uniqueLines ? ", unique lines" : ""}`;
}

/** A win after viewing the solution has no time that counts. */
export function timesByClass(): Map<string, Times> {
  const all = new Map<string, number[]>();
  for (const game of solvedPuzzles()) {
    const name = classOf(game);
    if (!name || game.sawSolution) continue;
    const seconds = all.get(name) ?? [];
    seconds.push(game.seconds);
    all.set(name, seconds);
  }
  const sum = (seconds: number[]): Times => {
    seconds.sort((a, b) => a - b);
    const middle = ((seconds[(seconds.length - 1) >> 1] ?? 0) + (seconds[seconds.length >> 1] ?? 0)) / 2;
    return { count: seconds.length, best: seconds[0] ?? 0, usual: middle };
  };
  const names = [...all.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return new Map(names.map((name) => [name, sum(all.get(name) ?? [])]));
}

export function boardLabel(size: number, lines: Lines): string {
  return `${size} × ${size}, ${lines === "any" ? "any slope" : "queens' lines"}`;
}

/** The most pieces that the player has had on each kind of board, by its label. */
export function bestPieces(): Map<string, number> {
  const bests = new Map<string, number>();
  for (const game of allGames().filter(({ kind }) => kind === "board")) {
    bests.set(game.label, Math.max(bests.get(game.label) ?? 0, game.best ?? piecesOf(game.saved)));
  }
  return bests;
}

function piecesOf(saved: string): number {
  try {
    return boardOf({ saved }).view().pieces.length;
  } catch {
    return 0;
  }
}
