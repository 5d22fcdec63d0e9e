// Stored games. Each has a key of its own, and so has its clock, so that a tick in one tab never undoes a move in another.

import type { Daily, History, Symbols } from "./binding/triline.js";
import type { Recipe } from "./settings.js";
import { keysAfter, read, readText, remove, write, writeText } from "./storage.js";

const FORMAT = "triline-web-game";
/** Older solved puzzles than these keep only their results. */
const SOLVED_KEPT = 30;

export interface StoredGame {
  kind: "puzzle" | "board";
  label: string;
  /** The game, as the command line saves it. It is empty where only the result is kept. */
  saved: string;
  seconds: number;
  state: "new" | "begun" | "finished";
  updated: number;
  created?: number;
  history?: History;
  /** Its own, in place of the setting. */
  symbols?: Symbols;
  /** The topic of each hint that was asked for. */
  hints?: string[];
  /** Where a puzzle came from, if it was made here. */
  recipe?: Recipe;
  technique?: string;
  /** The position in which the player brought it. */
  brought?: string;
  daily?: { kind: Daily; date: string };
  /** The most pieces that the player has had on a board, before any search put some there. */
  best?: number;
  isHelped?: boolean;
}

export type Entry = StoredGame & { id: string };

/** Null if it is missing, damaged, or from a later release. */
export function loadGame(id: string): Entry | null {
  const game = read<StoredGame>(`game.${id}`, FORMAT);
  const { saved, label, seconds, updated } = game ?? {};
  if (typeof saved !== "string" || typeof label !== "string" || ![seconds, updated].every(Number.isFinite)) return null;
  // The first puzzles of the day are known only by their labels.
  const date = /^Puzzle of (\d{4}-\d\d-\d\d)$/.exec(label)?.[1];
  const clock = Number(readText(`clock.${id}`)) || 0;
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
export function changeGame(id: string, change: Partial<StoredGame>): void {
  const game = loadGame(id);
  if (game?.saved) storeGame({ ...game, updated: Date.now(), ...change });
}

export function storeClock(id: string, seconds: number): void {
  const game = loadGame(id);
  if (game?.saved && game.state !== "finished" && seconds > game.seconds) writeText(`clock.${id}`, seconds.toFixed(2));
}

/** A time or a best stays among the results. It returns a way to bring the game back. */
export function deleteGame(id: string): () => void {
  const [game, text] = [loadGame(id), readText(`game.${id}`)];
  if (game && (game.state === "finished" || game.best)) storeGame({ ...game, saved: "", history: undefined });
  else remove(`game.${id}`);
  remove(`clock.${id}`);
  return () => (game ? storeGame(game) : writeText(`game.${id}`, text ?? ""));
}

export function routeOf({ kind, id }: Entry): string {
  return `${kind === "board" ? "board" : "play"}/${id}`;
}
