// The puzzles of the day: one of them, and the calendar of all, with the player's streaks and times.

import type { Daily } from "../binding/triline.js";
import { dateOf, daysAfter, isDate, minutesAndSeconds, noonOf, onNewDay, spoken } from "../dates.js";
import { h } from "../dom.js";
import { goInstead, redraw } from "../navigation.js";
import { DAILIES, dailyGames, solvedPuzzles, streaks, timesByClass } from "../results.js";
import { startDaily } from "../starting.js";
import { onChange } from "../storage.js";
import { figures, page, roundButton, tabs } from "../widgets.js";

const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

function kindOf(word: string | undefined): Daily {
  return word === "tango" ? word : "classic";
}

export function dayView([date = "", kind]: string[], left: AbortSignal): HTMLElement {
  if (!isDate(date)) throw new Error("it names no date");
  // A friend's link may come from a place where it is already tomorrow.
  if (date > daysAfter(dateOf(), 1)) throw new Error("that day has not come yet");
  void startDaily(kindOf(kind), date).then((route) => left.aborted || goInstead(route ?? ""));
  return page(DAILIES[kindOf(kind)], "");
}

function calendar(kind: Daily, first: string): HTMLElement {
  const [games, today, days] = [dailyGames(kind), dateOf(), [] as HTMLElement[]];
  for (let date = first; date.slice(0, 7) === first.slice(0, 7); date = daysAfter(date, 1)) {
    const [number, state] = [String(Number(date.slice(8))), games.get(date)?.state ?? "new"];
    const name =
      spoken(date, { day: "numeric", month: "long" }) + { new: "", begun: ", begun", finished: ", solved" }[state];
    const attributes = { href: `#day/${date}/${kind}`, class: state, "aria-label": name };
    days.push(date > today ? h("span", {}, number) : h("a", attributes, number));
    if (date === today) days.at(-1)?.setAttribute("aria-current", "date");
  }
  days[0]?.style.setProperty("grid-column", String(noonOf(first).getDay() || 7));
  return h("div", { class: "calendar" }, ...WEEKDAYS.map((day) => h("small", {}, day)), ...days);
}

function timesTable(): HTMLElement {
  const row = (tag: "th" | "td", ...texts: string[]): HTMLElement =>
    h("tr", {}, ...texts.map((text) => h(tag, {}, text)));
  const rows = [...timesByClass()].map(([name, { count, best, usual }]) =>
    row("td", name, String(count), minutesAndSeconds(best), minutesAndSeconds(usual)),
  );
  if (rows.length === 0)
    return h("p", { class: "faint" }, "Solve a puzzle, and your best and usual times will be here.");
  return h("table", {}, row("th", "Puzzle", "Solved", "Best", "Usual"), ...rows);
}

export function daysView([word, month]: string[], left: AbortSignal): HTMLElement {
  const [kind, { current, longest }] = [kindOf(word), streaks()];
  const first = isDate(`${month}-01`) ? `${month}-01` : `${dateOf().slice(0, 7)}-01`;
  const show = (other: Daily, date: string): void => goInstead(`days/${other}/${date.slice(0, 7)}`);
  const later = roundButton("next", "The month after", () => show(kind, daysAfter(first, 31)));
  later.disabled = daysAfter(first, 31).slice(0, 7) > dateOf().slice(0, 7);
  onChange("game.", redraw, left);
  onNewDay(redraw, left);
  return page(
    "Past days",
    "",
    figures({ "Days in a row": current, Longest: longest, "Puzzles solved": solvedPuzzles().length }),
    tabs(DAILIES, kind, (other) => show(other, first)),
    h(
      "div",
      { class: "month" },
      roundButton("back", "The month before", () => show(kind, daysAfter(first, -1))),
      h("h2", {}, spoken(first, { month: "long", year: "numeric" })),
      later,
    ),
    calendar(kind, first),
    h(
      "p",
      { class: "faint" },
      "A day adds to your streak if you make your first move in either puzzle on that day, and solve it. Tango grows harder from Monday to Sunday.",
    ),
    h("h2", {}, "Your times"),
    timesTable(),
  );
}
