// Starts the app, and shows the view that the address names.

import { byId, causeOf, h, notify } from "./dom.js";
import { cancel } from "./engine.js";
import { takePicturesAnywhere } from "./files.js";
import { goInstead, redraw, type View } from "./navigation.js";
import { keepForOffline } from "./release.js";
import { startLinked } from "./starting.js";
import { boardView } from "./views/board.js";
import { challengeView } from "./views/challenge.js";
import { daysView, dayView } from "./views/days.js";
import { homeView } from "./views/home.js";
import { learnView } from "./views/learn.js";
import { newView } from "./views/new.js";
import { playView } from "./views/play.js";
import { primerView } from "./views/primer.js";
import { rulesView } from "./views/rules.js";
import { settingsView } from "./views/settings.js";
import { studyView } from "./views/study.js";

/** A view that the first puzzle does not wait for. */
function fetchedWhenNeeded(fetchView: () => Promise<View>): View {
  let view: View | undefined;
  return (words, left) => {
    if (view) return view(words, left);
    void fetchView().then((fetched) => {
      view = fetched;
      if (!left.aborted) redraw();
    });
    return h("div");
  };
}

const VIEWS = new Map<string, View>(
  Object.entries({
    "": homeView,
    primer: primerView,
    day: dayView,
    days: daysView,
    new: newView,
    play: playView,
    learn: learnView,
    bring: fetchedWhenNeeded(async () => (await import("./views/bring.js")).bringView),
    study: studyView,
    challenge: challengeView,
    board: boardView,
    games: fetchedWhenNeeded(async () => (await import("./views/games.js")).gamesView),
    more: settingsView,
    rules: rulesView,
  }),
);

let leaving = new AbortController();

/** A link gives way to its game's own route, so that reloading does not open it twice. */
function linkView(): HTMLElement {
  goInstead(startLinked(location.hash.slice(1)));
  return h("div");
}

function route(): void {
  leaving.abort();
  leaving = new AbortController();
  cancel();
  byId("sheet").replaceChildren();
  // A link may have brought the end of its sentence along.
  const [name = "", ...words] = location.hash
    .slice(1)
    .replace(/[.,;:!?)]+$/, "")
    .split("/");
  const view = VIEWS.get(name) ?? linkView;
  try {
    byId("view").replaceChildren(view(words, leaving.signal));
  } catch (error) {
    notify(
      `This ${view === linkView ? "link" : "page"} cannot be opened: ${causeOf(error)}. Your games are as they were.`,
    );
    if (view !== homeView) goInstead("");
  }
  scrollTo(0, 0);
  document.querySelector<HTMLElement>("h1")?.focus();
}

addEventListener("hashchange", route);
// A page that comes back from the browser's memory has missed what other tabs did.
addEventListener("pageshow", ({ persisted }) => persisted && route());
addEventListener("unhandledrejection", (event) => notify(`That did not work: ${causeOf(event.reason)}.`));
takePicturesAnywhere();
route();
void keepForOffline(() => location.hash === "" && redraw());
