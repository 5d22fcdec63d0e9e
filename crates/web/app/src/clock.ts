// The time that a puzzle has been in view.

import { minutesAndSeconds } from "./dates.js";
import { h } from "./dom.js";
import { loadGame, storeClock } from "./games.js";

/** A longer gap between two ticks means that the device was asleep. */
const LONGEST_TICK_SECONDS = 5;

export class Clock {
  readonly element = h("span", { class: "timer", role: "timer" });
  private seconds = 0;
  /** When it was last read, while it runs. */
  private since: number | null = null;

  constructor(
    private readonly id: string,
    left: AbortSignal,
  ) {
    const ticking = setInterval(() => this.read(), 1000);
    document.addEventListener("visibilitychange", () => this.read(), { signal: left });
    addEventListener("pagehide", () => this.read(), { signal: left });
    left.addEventListener("abort", () => {
      clearInterval(ticking);
      this.read();
    });
    this.read();
  }

  /** Brings it up to date, and stores it. Another tab may have run it on. */
  read(): number {
    const [game, now] = [loadGame(this.id), performance.now()];
    const passed = Math.min((now - (this.since ?? now)) / 1000, LONGEST_TICK_SECONDS);
    const isOver = game?.state === "finished";
    this.seconds = isOver ? game.seconds : Math.max(this.seconds + passed, game?.seconds ?? 0);
    this.since = document.hidden ? null : now;
    storeClock(this.id, this.seconds);
    this.element.textContent = minutesAndSeconds(this.seconds);
    return this.seconds;
  }
}
