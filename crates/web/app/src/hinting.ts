// The hint for a puzzle in play. It lasts until a cell changes, also through a reload, and each one is counted once.

import type { Beat, Hint, Symbols } from "./binding/triline.js";
import { work } from "./engine.js";
import type { Playing } from "./playing.js";
import { puzzleOf } from "./restore.js";

const positionOf = (saved: string): string => puzzleOf({ saved }).view("colours").position;

export class Hinting {
  hint: Hint | null = null;

  constructor(
    private readonly playing: Playing,
    private readonly symbols: Symbols,
  ) {}

  /** The index of the beat that is shown. */
  get shown(): number {
    return Math.min(this.playing.stored.openHint?.shown ?? 0, (this.hint?.beats.length ?? 1) - 1);
  }

  get beat(): Beat | undefined {
    return this.hint?.beats[this.shown];
  }

  /** The name of the button that goes on. */
  get next(): "Hint" | "Show" | "Next" | "Clear" | "Fill in" | "Done" {
    if (!this.hint) return "Hint";
    if (this.shown + 1 < this.hint.beats.length) return this.shown === 0 ? "Show" : "Next";
    if (this.hint.wrong.length > 0) return "Clear";
    return this.beat?.answer === null ? "Done" : "Fill in";
  }

  /** Finds the hint for the present position, or finds again the one that was open. */
  async open(): Promise<void> {
    const position = positionOf(this.playing.stored.saved);
    const hint = await this.find(this.playing.stored.saved);
    if (!hint || position !== positionOf(this.playing.stored.saved)) return;
    this.hint = hint;
    this.count(hint);
    if (this.playing.stored.openHint?.position !== position) this.playing.store({ openHint: { position, shown: 0 } });
  }

  turn(by: number): void {
    const { openHint } = this.playing.stored;
    if (openHint) this.playing.store({ openHint: { ...openHint, shown: this.shown + by } });
  }

  close(): void {
    this.hint = null;
    this.playing.store({ openHint: undefined });
  }

  /**
   * The latest saved position in the game's history that has no mistake, or null if the search is cancelled. Mistakes that
   * are older than the history are cleared.
   */
  async lastRightPosition(): Promise<string | null> {
    const history = [this.playing.timeline.position, ...this.playing.timeline.past()].map(({ saved }) => saved);
    for (let isPresent = true; ; isPresent = false) {
      const saved = history.shift() ?? "";
      const hint = await this.find(saved);
      if (hint && isPresent) this.count(hint);
      if (!hint?.wrong.length) return hint && saved;
      if (history.length === 0) {
        const game = puzzleOf({ saved });
        hint.wrong.forEach((cell) => game.set(cell, undefined));
        return game.save();
      }
      const wrong = positionOf(saved);
      const hasAny = (position: string): boolean => hint.wrong.some((cell) => position[cell] === wrong[cell]);
      while (history.length > 1 && hasAny(positionOf(history[0] ?? ""))) history.shift();
    }
  }

  private find(saved: string): Promise<Hint | null> {
    return work("Looking for a hint", "hint", [saved, this.symbols]);
  }

  private count({ topic, wrong, beats }: Hint): void {
    const { hints = [], hintKeys = [] } = this.playing.stored;
    const key = `${topic} ${String(wrong.length > 0 ? wrong : beats.at(-1)?.framed)}`;
    if (!hintKeys.includes(key)) this.playing.store({ hints: [...hints, topic], hintKeys: [...hintKeys, key] });
  }
}
