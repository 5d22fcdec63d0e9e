// Links to games. The engine writes and reads what follows the #, which never reaches a server.

import { BoardGame, PuzzleGame } from "./binding/triline.js";
import { boards, puzzles } from "./session.js";
import { Slot, storedGames } from "./store.js";

/** The columns have a letter each up to here. */
export const MOST_BOARD_SIZE = 26;

function link(fragment: string): string {
  return `${location.origin}${location.pathname}#${fragment}`;
}

export function puzzleLink(game: PuzzleGame, withPosition: boolean): string {
  return link(game.link(withPosition));
}

export function boardLink(game: BoardGame): string {
  return link(game.link());
}

export function boardLabel(game: BoardGame): string {
  const { size, lines } = game.view();
  return `${size} × ${size}, ${lines === "any" ? "any slope" : "queens' lines"}`;
}

export function puzzleLabel(game: PuzzleGame, kind: string): string {
  const { width, height, uniqueLines } = game.view("colours");
  return `${width} × ${height} ${kind}${uniqueLines ? ", unique lines" : ""}`;
}

/** Starts a puzzle or, if it has been begun before and no position is given, goes on with it. */
export function beginOrResume(game: PuzzleGame, label: string): void {
  const puzzleOf = (saved: string): string | undefined => /"puzzle":\{.*?\}/.exec(saved)?.[0];
  const isSame = (saved: string): boolean => puzzleOf(saved) === puzzleOf(game.save());
  const earlier = storedGames().find((stored) => stored.game && isSame(stored.game.saved));
  const { clues, position } = game.view("colours");
  if (earlier?.game && clues === position) puzzles.resume(Slot.open(earlier.key, earlier.game));
  else puzzles.begin(game, label);
}

/** Opens the game of a link, and returns its view. It throws the cause if the link is damaged. */
export function openLink(fragment: string): string {
  const board = BoardGame.ofLink(fragment);
  if (board) {
    boards.begin(board, boardLabel(board));
    return "board";
  }
  const game = PuzzleGame.ofLink(fragment);
  beginOrResume(game, puzzleLabel(game, "from a link"));
  return "play";
}
