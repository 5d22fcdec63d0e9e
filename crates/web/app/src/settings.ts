// The player's choices. Each change is laid over what is stored, so that no tab undoes another's.

import type { Level, Signs, Symbols } from "./binding/triline.js";
import { read, write } from "./storage.js";

const FORMAT = "triline-web-settings";
const STUDIED_KEPT = 500;
/** This much of an ID has its checksum. */
const END_OF_ID = 12;

export interface Recipe {
  width: number;
  height: number;
  level: Level;
  uniqueLines: boolean;
  signs: Signs;
}

export interface Settings {
  symbols: Symbols;
  marksMistakes: boolean;
  showsTimer: boolean;
  /** Whether the first puzzle has been solved or skipped. */
  knowsRules: boolean;
  /** The last new game's. */
  recipe: Recipe;
  /** The latest puzzles whose solutions were viewed, each as the end of its ID. */
  studied: string[];
}

export const SYMBOLS: Record<Symbols, string> = {
  colours: "Colours",
  suns: "Suns and moons",
  digits: "0 and 1",
  crosses: "O and X",
};

export const FIRST_GAME: Recipe = { width: 6, height: 6, level: "easy", uniqueLines: false, signs: "none" };

const DEFAULTS: Settings = {
  symbols: "colours",
  marksMistakes: true,
  showsTimer: true,
  knowsRules: false,
  recipe: FIRST_GAME,
  studied: [],
};

export function settings(): Settings {
  const all = { ...DEFAULTS, ...read<Settings>("settings", FORMAT) };
  return Object.hasOwn(SYMBOLS, all.symbols) ? all : { ...all, symbols: DEFAULTS.symbols };
}

export function changeSettings(change: Partial<Settings>): void {
  write("settings", FORMAT, { ...settings(), ...change });
}

export function noteStudied(...ids: string[]): void {
  const all = new Set([...ids.map((id) => id.slice(-END_OF_ID)), ...settings().studied]);
  changeSettings({ studied: [...all].slice(0, STUDIED_KEPT) });
}

export function wasStudied(id: string): boolean {
  return settings().studied.includes(id.slice(-END_OF_ID));
}
