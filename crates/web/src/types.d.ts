export type Symbols = "colours" | "suns" | "digits" | "crosses";
export type Level = "easy" | "medium" | "hard" | "expert";
export type Lines = "queens" | "any";
export type Signs = "none" | "tidy" | "scattered";
export type Tool = "cell" | "across" | "down";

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
  isOver: boolean;
}

/** A sentence, and the cells that it is about. */
export interface Remark {
  text: string;
  cells: number[];
}

export interface Hint {
  /** Where to look. There is none if nothing is to be found. */
  pointer: Remark | null;
  move: Remark;
  evidence: number[];
  isMistake: boolean;
}

export interface Reading {
  games: { saved: string; id: string; title: string | null }[];
  isCutShort: boolean;
  /** How it was read, where that is worth a check. */
  note: string | null;
}

export interface Verdict {
  verdict: "none" | "unique" | "multiple";
  level: Level | null;
  advice: string | null;
}
