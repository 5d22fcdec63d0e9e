// Stored games. Each has a key of its own, and so has its clock, so that a tick in one tab never undoes a move in another.

import type { Daily, Symbols } from "./binding/triline.js";
import type { Recipe } from "./settings.js";
import { decoded, keysAfter, readText, remove, write, writeText } from "./storage.js";
import type { Steps } from "./timeline.js";

const FORMAT = "triline-web-game";
/** Older solved puzzles than these keep only their results. */
const SOLVED_KEPT = 30;

/** The part of a game that undo and redo change. */
export interface Position {
  /** The game, as the command line saves it. It is empty where only the result is kept. */
  saved: string;
  /** The squares of a board whose pieces came from a hint, a search or a link. */
  helped?: number[];
}

export interface StoredGame extends Position {
  kind: "puzzle" | "board";
  label: string;
  seconds: number;
  state: "new" | "begun" | "finished";
  updated: number;
  created?: number;
  /** The date of its first move. */
  begunOn?: string;
  steps?: Steps;
  /** Its own, in place of the setting. */
  symbols?: Symbols;
  /** The topic of each hint that was asked for. */
  hints?: string[];
  /** What each of those said, so that none is counted twice. */
  hintKeys?: string[];
  /** The hint that is in view: the position that it is for, and which of its beats is shown. */
  openHint?: { position: string; shown: number };
  /** Whether its solution had been viewed before it was won. */
  sawSolution?: boolean;
  /** Where a puzzle came from, if it was made here. */
  recipe?: Recipe;
  technique?: string;
  /** The position in which the player brought it. */
  brought?: string;
  daily?: { kind: Daily; date: string };
  /** The most pieces of their own that the player has had on a board. */
  best?: number;
  /** What version 1 had in place of `steps`. */
  history?: [number[], number[]];
  /** Until a board has `steps`: whether its pieces are not the player's own. */
  isHelped?: boolean;
}

export type Entry = StoredGame & { id: string };

/** Null if it is missing, damaged, or from a later release. */
export function loadGame(id: string): Entry | null {
  return gameOf(id, readText(`game.${id}`), readText(`clock.${id}`));
}

/** The same, from the texts of a game and of its clock. */
export function gameOf(id: string, text: string | null, clockText: string | null): Entry | null {
  const game = decoded<StoredGame>(text, FORMAT);
  const { saved, label, seconds, updated } = game ?? {};
  if (typeof saved !== "string" || typeof label !== "string" || ![seconds, updated].every(Number.isFinite)) return null;
  // The first puzzles of the day are known only by their labels.
  const date = /^Puzzle of (\d{4}-\d\d-\d\d)$/.exec(label)?.[1];
  const clock = Number(clockText) || 0;
  const whole = game as StoredGame;
  return { daily: date ? { kind: "classic", date } : undefined, ...whole, id, seconds: Math.max(whole.seconds, clock) };
}

export function storeGame({ id, ...game }: Entry): void {
  write(`game.${id}`, FORMAT, game);
}

/** With those of which only a result is left, the newest first. */
export function allGames(): Entry[] {
  const games = keysAfter("game.").flatMap((id) => loadGame(id) ?? []);
  return games.sort((a, b) => b.updated - a.updated);
}

export function keptGames(): Entry[] {
  return allGames().filter(({ saved }) => saved !== "");
}

/** They are left alone, until the player deletes them. */
export function unreadableIds(): string[] {
  return keysAfter("game.").filter((id) => !loadGame(id));
}

export function addGame(game: Pick<Entry, "kind" | "label" | "saved"> & Partial<Entry>): Entry {
  const solved = keptGames().filter(({ kind, state }) => kind === "puzzle" && state === "finished");
  solved.slice(SOLVED_KEPT).forEach(({ id }) => deleteGame(id));
  const [id, now] = [crypto.getRandomValues(new Uint32Array(2)).join("-"), Date.now()];
  const entry: Entry = { id, seconds: 0, state: "new", created: now, updated: now, ...game };
  storeGame(entry);
  return entry;
}

/** A game that has been deleted stays so. */
export function changeGame(id: string, change: Partial<StoredGame>): Entry | null {
  const game = loadGame(id);
  if (!game?.saved) return null;
  const changed = { ...game, updated: Date.now(), ...change };
  storeGame(changed);
  return changed;
}

export function storeClock(id: string, seconds: number): void {
  const game = loadGame(id);
  if (game?.saved && game.state !== "finished" && seconds > game.seconds) writeText(`clock.${id}`, seconds.toFixed(2));
}

/** A time or a best stays among the results, and a puzzle of the day keeps its clock and hints. It returns a way to bring the game back. */
export function deleteGame(id: string): () => void {
  const [game, text] = [loadGame(id), readText(`game.${id}`)];
  const emptied = { saved: "", steps: undefined, history: undefined, openHint: undefined };
  if (game && (game.state === "finished" || game.best)) storeGame({ ...game, ...emptied });
  else if (game?.daily) storeGame({ ...game, ...emptied, state: "new" });
  else remove(`game.${id}`);
  remove(`clock.${id}`);
  return () => (game ? storeGame(game) : writeText(`game.${id}`, text ?? ""));
}

export function routeOf({ kind, id }: Entry): string {
  return `${kind === "board" ? "board" : "play"}/${id}`;
}
