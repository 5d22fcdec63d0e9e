// A stored game of either kind while it is in view. Each step is stored at once, and one from another tab is taken up.

import { dateOf } from "./dates.js";
import { cancel } from "./engine.js";
import { changeGame, type Entry, keptGames, loadGame, type Position, routeOf } from "./games.js";
import { goInstead, redraw } from "./navigation.js";
import { timelineOf } from "./restore.js";
import { askToPersist } from "./storage.js";
import type { Timeline } from "./timeline.js";

/** The game that a route names. Without a name, the route gives way to the latest of its kind, or to `otherwise`. */
export function gameAt(id: string | undefined, kind: Entry["kind"], otherwise: string): Entry | null {
  if (id === undefined) {
    const latest = keptGames().find((game) => game.kind === kind);
    goInstead(latest ? routeOf(latest) : otherwise);
    return null;
  }
  const game = loadGame(id);
  if (!game?.saved) throw new Error("its game has been deleted, or is kept in another browser");
  return game;
}

export class Playing {
  timeline: Timeline<Position>;

  constructor(public stored: Entry) {
    this.timeline = timelineOf(stored);
  }

  /** Takes up what another tab has done, and says whether the game is still there. */
  catchUp(): boolean {
    const now = loadGame(this.stored.id);
    if (!now?.saved) return (redraw(), false);
    const isSame = now.updated === this.stored.updated && now.saved === this.stored.saved;
    [this.stored, this.timeline] = [now, isSame ? this.timeline : timelineOf(now)];
    return true;
  }

  /** Stores the timeline after a step, with what else that has changed. Any work on the old position ends. */
  storeStep(change: Partial<Entry>): void {
    cancel();
    askToPersist();
    const { begunOn, state } = this.stored;
    const { position, steps } = this.timeline;
    const firstMove = state === "new" && { begunOn: begunOn ?? dateOf() };
    this.store({ ...position, steps, history: undefined, isHelped: undefined, ...firstMove, ...change });
  }

  store(change: Partial<Entry>): void {
    this.stored = changeGame(this.stored.id, change) ?? this.stored;
  }
}
