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

export function solvedPuzzles(): Entry[] {
  return allGames().filter(({ kind, state }) => kind === "puzzle" && state === "finished");
}

/** By date. Of two games of one day, a solved one counts. */
export function dailyGames(kind: Daily): Map<string, Entry> {
  const days = new Map<string, Entry>();
  for (const game of allGames()) {
    if (game.daily?.kind !== kind) continue;
    const known = days.get(game.daily.date);
    if (!known || (known.state !== "finished" && game.state === "finished")) days.set(game.daily.date, game);
  }
  return days;
}

/** Days in a row with a puzzle that was begun on its day, and solved. Today's may still be to come. */
export function streaks(): { current: number; longest: number } {
  const isOnTime = ({ created }: Entry, date: string): boolean => !created || dateOf(created) <= date;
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

export function timesByClass(): Map<string, Times> {
  const all = new Map<string, number[]>();
  for (const game of solvedPuzzles()) {
    const name = classOf(game);
    if (!name) continue;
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
