// The moment of a win: how it went, what to learn from it, and what to play next.

import { type PuzzleGame, techniques } from "../binding/triline.js";
import { minutesAndSeconds } from "../dates.js";
import { button, buttons, h } from "../dom.js";
import type { Entry } from "../games.js";
import { address, go } from "../navigation.js";
import { classOf, streaks, timesByClass } from "../results.js";
import { type Recipe, settings } from "../settings.js";
import { shareText } from "../share.js";
import { linkTo, startNew, startPractice } from "../starting.js";
import { counted, figures, link } from "../widgets.js";

/** It has the puzzle's link, and nothing of its solution. */
function resultOf({ label, seconds, hints = [], daily, symbols, sawSolution }: Entry, game: PuzzleGame): string {
  const time = settings().showsTimer ? ` in ${minutesAndSeconds(seconds)}` : "";
  const days = daily ? streaks().current : 0;
  return [
    `Triline: ${label}`,
    `Solved${time}, with ${hints.length === 0 ? "no hints" : counted(hints.length, "hint")}${sawSolution ? ", after viewing the solution" : ""}.`,
    ...(days > 1 ? [`${days} days in a row.`] : []),
    address(daily ? `day/${daily.date}/${daily.kind}` : linkTo(game, false, symbols)),
  ].join("\n");
}

/** A puzzle from elsewhere is followed by one of its size and rules. */
function startNext(stored: Entry, game: PuzzleGame): Promise<string | null> {
  const technique = techniques().find(({ name }) => name === stored.technique);
  if (technique) return startPractice(technique);
  const { width, height, uniqueLines, signs } = game.view("colours");
  const level = techniques().find(({ level }) => classOf(stored)?.includes(level))?.level ?? "easy";
  const alike: Recipe = { width, height, uniqueLines, level, signs: signs.length > 0 ? "tidy" : "none" };
  return startNew(stored.recipe ?? alike);
}

export function winPanel(stored: Entry, game: PuzzleGame): HTMLElement {
  const { seconds, hints = [], daily, sawSolution } = stored;
  const times = settings().showsTimer ? timesByClass().get(classOf(stored) ?? "") : undefined;
  const earlier = times && times.count > 1 ? times : null;
  const days = daily ? streaks().current : 0;
  const lessons = techniques().filter(({ name }) => hints.includes(name));
  return h(
    "div",
    { class: "win" },
    h("h2", { role: "alert" }, earlier?.best === seconds && !sawSolution ? "Solved: your best time!" : "Solved!"),
    figures({
      ...(settings().showsTimer && { Time: minutesAndSeconds(seconds) }),
      Hints: hints.length,
      ...(earlier && { Best: minutesAndSeconds(earlier.best), Usual: minutesAndSeconds(earlier.usual) }),
      ...(days > 0 && { Streak: days }),
    }),
    sawSolution ? h("p", { class: "lessons" }, "You had viewed the solution, so this time is no record.") : null,
    lessons.length > 0
      ? h(
          "p",
          { class: "lessons" },
          "Lessons on your hints:",
          ...lessons.map(({ name, title }) => link(title, `learn/${name}`, "pill")),
        )
      : null,
    buttons(
      button("Share result", () => shareText(resultOf(stored, game))),
      button("Next puzzle", () => startNext(stored, game).then((route) => route && go(route)), { class: "main" }),
    ),
  );
}
