// Lessons: each technique shown on a board, and then puzzles that need it.

import { type Beat, type Lesson, type Technique, techniques } from "../binding/triline.js";
import { drawBeat, gridFor } from "../cells.js";
import { button, buttons, h, sentence } from "../dom.js";
import { work } from "../engine.js";
import { icon } from "../icons.js";
import { onKey } from "../keys.js";
import { goBack, goInstead } from "../navigation.js";
import { puzzleOf } from "../restore.js";
import { solvedPuzzles } from "../results.js";
import { settings } from "../settings.js";
import { startPractice } from "../starting.js";
import { bar, card, counted, message, page, table } from "../widgets.js";

function listOfLessons(): HTMLElement {
  const solved = solvedPuzzles();
  const entry = ({ name, title, level }: Technique, index: number): HTMLElement => {
    const count = solved.filter(({ technique }) => technique === name).length;
    const badge = h("span", { class: "badge" }, count > 0 ? icon("check") : String(index + 1));
    const detail = sentence(count > 0 ? `${level}; ${counted(count, "puzzle")} solved` : level).slice(0, -1);
    return card(`learn/${name}`, badge, title, detail, count > 0 ? "solved" : "");
  };
  const primer = card("primer", h("span", { class: "badge" }, icon("hint")), "How to play", "The rules, in five moves");
  return page("Lessons", "", h("div", { class: "cards" }, primer, ...techniques().map(entry)));
}

function shown(technique: Technique, { saved, beats: argument }: Lesson, left: AbortSignal): HTMLElement {
  const { symbols } = settings();
  const view = puzzleOf({ saved }).view(symbols);
  const advice: Beat = { text: technique.advice, look: [], framed: [], broken: [], pencilled: [], answer: null };
  const [beats, grid, say, progress] = [
    [advice, ...argument],
    gridFor(view, symbols),
    message(),
    h("div", { class: "counts" }),
  ];
  let step = 0;

  const turn = (by: number): void => {
    step = Math.max(0, Math.min(step + by, beats.length - 1));
    const beat = beats[step] ?? advice;
    drawBeat(grid, view, beat);
    say.textContent = beat.text;
    progress.textContent = `Step ${step + 1} of ${beats.length}`;
    previous.ariaDisabled = String(step === 0);
    next.textContent = step + 1 === beats.length ? "Try a puzzle" : step === 0 ? "Show me" : "Next";
  };
  const practise = (): Promise<unknown> => startPractice(technique).then((route) => route && goInstead(route));
  const previous = button("Previous", () => turn(-1));
  const next = button("", () => (step + 1 === beats.length ? practise() : turn(1)), { class: "main" });
  onKey((key) => (key === "arrowleft" || key === "arrowright") && (turn(key === "arrowleft" ? -1 : 1), true), left);
  turn(0);
  const element = table(
    bar(technique.title, () => goBack("learn")),
    grid.stage,
    progress,
    say,
    buttons(previous, next),
  );
  element.classList.add("lesson");
  return element;
}

export function learnView([name]: string[], left: AbortSignal): HTMLElement {
  const technique = techniques().find((one) => one.name === name);
  if (!technique) return listOfLessons();
  const waiting = page(technique.title, "learn", h("p", {}, technique.advice));
  void work("Finding an example", "lesson", [technique.name, settings().symbols]).then((lesson) => {
    if (!lesson) return;
    waiting.replaceWith(shown(technique, lesson, left));
    document.querySelector<HTMLElement>("h1")?.focus();
  });
  return waiting;
}
