// The first screen: today's puzzles, and the way to everything else.

import { type Daily, PuzzleGame } from "../binding/triline.js";
import { dateOf, minutesAndSeconds, onNewDay, spoken } from "../dates.js";
import { button, h } from "../dom.js";
import { type Entry, routeOf } from "../games.js";
import { icon } from "../icons.js";
import { redraw } from "../navigation.js";
import { hasNewRelease, takeNewRelease } from "../release.js";
import { countedGames, DAILIES, dailyGames, solvedPuzzles, streaks } from "../results.js";
import { settings } from "../settings.js";
import { makeDaily, symbolsFor } from "../starting.js";
import { hasUnsaved, onChange } from "../storage.js";
import { thumbnail, thumbnailOf } from "../thumbnail.js";
import { card, counted, link } from "../widgets.js";

export function progressOf({ kind, state, seconds }: Entry): string {
  if (kind === "board") return { new: "Not begun", begun: "In progress", finished: "Finished" }[state];
  const time = settings().showsTimer ? minutesAndSeconds(seconds) : null;
  if (state === "finished") return time ? `Solved in ${time}` : "Solved";
  return state === "new" ? "Not begun" : `In progress${time ? `, ${time}` : ""}`;
}

/** A puzzle that has not been opened is made just to be shown. */
function todaysCards(today: string): HTMLElement[] {
  let making: Promise<unknown> = Promise.resolve(true);
  return (Object.keys(DAILIES) as Daily[]).map((kind) => {
    const game = dailyGames(kind).get(today);
    const picture = game?.saved ? thumbnailOf(game) : thumbnail("-".repeat(36), 6);
    const detail =
      game && game.state !== "new" ? progressOf(game) : `Play${game?.recipe ? `: ${game.recipe.level}` : ""}`;
    const isSolved = game?.state === "finished";
    const element = card(`day/${today}/${kind}`, picture, `Today's ${DAILIES[kind]}`, detail, isSolved ? "solved" : "");
    const show = async (): Promise<unknown> => {
      const made = await makeDaily(kind, today);
      const symbols = symbolsFor({ signs: kind === "tango" ? "tidy" : "none" });
      if (!made) return null;
      picture.replaceWith(thumbnailOf({ kind: "puzzle", saved: new PuzzleGame(made.id).save(), symbols }));
      if (!game) element.querySelector("small")?.append(`: ${made.level}`);
      return made;
    };
    if (!game?.saved) making = making.then((goesOn) => goesOn && show());
    return element;
  });
}

export function homeView(_words: string[], left: AbortSignal): HTMLElement {
  const [today, { current }] = [dateOf(), streaks()];
  const unfinished = countedGames().filter(
    ({ saved, state, daily }) => saved && state !== "finished" && daily?.date !== today,
  );
  const open = unfinished.find(({ state }) => state === "begun") ?? unfinished[0];
  const isNewcomer = !settings().knowsRules && solvedPuzzles().length === 0;
  onChange("game.", redraw, left);
  onNewDay(redraw, left);
  return h(
    "div",
    { class: "page home" },
    h(
      "div",
      { class: "masthead" },
      h("h1", { tabindex: "-1" }, thumbnail("BBW", 3), "Triline"),
      h("p", { class: "faint" }, spoken(today, { weekday: "long", day: "numeric", month: "long" })),
    ),
    hasNewRelease() && !hasUnsaved() ? button("Update to the new release", takeNewRelease) : null,
    isNewcomer ? card("primer", icon("hint"), "New here?", "Learn the rules in five moves", "welcome") : null,
    h("div", { class: "today" }, ...todaysCards(today)),
    open ? card(routeOf(open), thumbnailOf(open), `Go on with ${open.label}`, progressOf(open), "resume") : null,
    h(
      "nav",
      { class: "cards", "aria-label": "More to play" },
      card(
        "days",
        icon("calendar"),
        "Past days",
        current > 0 ? `${counted(current, "day")} in a row` : "Streaks and times",
      ),
      card("new", icon("plus"), "New game", "Any size and level"),
      card("learn", icon("book"), "Lessons", "Every technique, on a board"),
      card("bring", icon("scan"), "Solve my puzzle", "From a screenshot, or text"),
      card("challenge", icon("pieces"), "No three in line", "How many pieces fit?"),
    ),
    h(
      "nav",
      { class: "footer", "aria-label": "About" },
      link("Your games", "games", ""),
      link("Rules", "rules", ""),
      link("Settings", "more", ""),
    ),
  );
}
