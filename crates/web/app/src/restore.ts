// From what is stored to the engine's games and their histories. Each throws the cause if the text is damaged.

import { BoardGame, PuzzleGame } from "./binding/triline.js";
import type { Entry, Position } from "./games.js";
import { Timeline } from "./timeline.js";

export function puzzleOf({ saved }: Pick<Entry, "saved">): PuzzleGame {
  return PuzzleGame.restore(saved);
}

export function boardOf({ saved }: Pick<Entry, "saved">): BoardGame {
  return BoardGame.restore(saved);
}

/** A move of version 1 is nine times a cell, three times its colour, and its pencil mark: 0 none, 1 white and 2 blue. */
function replayOnPuzzle(game: PuzzleGame, move: number): void {
  const [cell, colour] = [Math.floor(move / 9), Math.floor(move / 3) % 3];
  game.set(cell, colour === 0 ? undefined : colour - 1);
  for (let turn = 0; turn < move % 3; turn++) game.cycle(cell, true);
}

/** A game without `steps` has the moves of version 1, or none. A board's pieces can then be taken back too. */
export function timelineOf(stored: Entry): Timeline<Position> {
  const { kind, saved, helped, steps, history = [[], []] } = stored;
  if (steps) return new Timeline({ saved, helped }, steps);
  const pieces = kind === "board" ? boardOf(stored).view().pieces : [];
  const positionOf = (game: PuzzleGame | BoardGame): Position =>
    game instanceof BoardGame
      ? { saved: game.save(), helped: stored.isHelped ? game.view().pieces : [] }
      : { saved: game.save() };
  const positionsAfter = (moves: number[]): Position[] => {
    const game = kind === "board" ? boardOf(stored) : puzzleOf(stored);
    const replay = (move: number): unknown => (game instanceof BoardGame ? game.tap(move) : replayOnPuzzle(game, move));
    return [positionOf(game), ...[...moves].reverse().map((move) => (replay(move), positionOf(game)))];
  };
  const [undos, redos] = history.flat().length > 0 ? history : [pieces, []];
  const [first, ...later] = [...positionsAfter(undos).reverse(), ...positionsAfter(redos).slice(1)];
  const timeline = new Timeline(first ?? { saved });
  later.forEach((position) => timeline.record(position));
  redos.forEach(() => timeline.undo());
  return timeline;
}
