// From what is stored to the engine's games. Each throws the cause if the text is damaged.

import { BoardGame, type History, PuzzleGame } from "./binding/triline.js";

interface Saved {
  saved: string;
  history?: History;
}

export function puzzleOf({ saved, history = [[], []] }: Saved): PuzzleGame {
  return PuzzleGame.restore(saved, Uint32Array.from(history[0]), Uint32Array.from(history[1]));
}

export function boardOf({ saved, history = [[], []] }: Saved): BoardGame {
  return BoardGame.restore(saved, Uint32Array.from(history[0]), Uint32Array.from(history[1]));
}
