export type Symbols = "colours" | "suns" | "digits" | "crosses";
export type Level = "easy" | "medium" | "hard" | "expert";
export type Lines = "queens" | "any";
export type Signs = "none" | "tidy" | "scattered";
export type Daily = "classic" | "tango";
export type Tool = "given" | "move" | "across" | "down";
/** One cell twice, or two neighbours in reading order. */
export type Place = [number, number];

export interface PuzzleView {
  width: number;
  height: number;
  /** A character for each cell: `W`, `B` or `-`. */
  clues: string;
  position: string;
  pencil: string;
  signs: { cell: number; isAcross: boolean; isSame: boolean }[];
  uniqueLines: boolean;
  /** White and blue, in each row and then each column. */
  counts: [number, number][];
  /** The cells of the broken rules, and the first of those in words. */
  broken: number[];
  complaint: string | null;
  words: [string, string];
  /** The two that every puzzle has, and then its own. */
  rules: string[];
  isWon: boolean;
}

export interface BoardView {
  size: number;
  lines: Lines;
  /** A character for each square: `@`, `=` or `.`. */
  squares: string;
  /** In the order played. */
  pieces: number[];
  names: string[];
  /** The most pieces that a board of its size can hold. */
  target: number;
  isOver: boolean;
}

/** A sentence, and the cells that it is about. */
export interface Remark {
  text: string;
  cells: number[];
}

/** A sentence or two, and what the board shows meanwhile. A colour is 0 for white and 1 for blue. */
export interface Beat {
  text: string;
  look: number[];
  framed: number[];
  broken: number[];
  pencilled: [cell: number, colour: number][];
  /** The colour that the framed cells take. */
  answer: number | null;
}

export interface Hint {
  beats: Beat[];
  /** The cells to clear, if there is a mistake. */
  wrong: number[];
  /** The name of a technique, or else such as `mistake`. */
  topic: string;
}

export interface Technique {
  name: string;
  title: string;
  advice: string;
  level: Level;
}

export interface Lesson {
  saved: string;
  beats: Beat[];
}

export interface Made {
  id: string;
  level: Level;
  /** A link to it, solved. */
  solved: string;
}

export interface Sighting {
  saved: string;
  symbols: Symbols;
  note: string;
  /** Why a person should check it, and where. */
  objection: string | null;
  doubtfulPlaces: Place[];
  /** The grid in the picture: left, top, width and height. */
  frame: [number, number, number, number];
}

export interface Reading {
  games: { saved: string; title: string | null }[];
  isCutShort: boolean;
  /** How it was read, where that is worth a check. */
  note: string | null;
}

export interface Verdict {
  verdict: "none" | "unique" | "multiple";
  level: Level | null;
  advice: string | null;
}

/** A repair or an addition: clues and signs to put, in the form that `put` takes, and what comes of that. */
export interface Change {
  puts: { place: Place; value: number; name: string }[];
  isUnique: boolean;
  level: Level | null;
  /** How many undetermined cells an addition settles. */
  settles: number | null;
}

export interface Diagnosis {
  /** Those that clash, or are undetermined. */
  cells: number[];
  /** The clues, and the cells that all solutions agree on. */
  settled: string;
  changes: Change[];
  /** Why there is no solution, where that needs no search. */
  reason: string;
  isPartial: boolean;
}

export interface Walkthrough {
  summary: string;
  /** By cell. */
  steps: ({ number: number; technique: string; level: Level } | null)[];
  hardest: string[];
}
