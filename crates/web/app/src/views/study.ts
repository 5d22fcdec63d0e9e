// A puzzle's steps, its solution, or the search for it. Each is a page that the engine draws, as for the command line.

import { button, buttons, h, heading } from "../dom.js";
import { work } from "../engine.js";
import { puzzles, show } from "../session.js";
import { settings } from "../store.js";

const KINDS = { steps: "Steps", solution: "Solution", search: "Search" };
type Kind = keyof typeof KINDS;

let subject: { id: string; kind: Kind } | null = null;

export function study(id: string, kind: Kind): void {
  subject = { id, kind };
  show("study");
}

/** Space plays and pauses, even where the focus is outside the page's frame. */
function passSpaceOn(viewer: HTMLElement, left: AbortSignal): void {
  const pass = (event: KeyboardEvent): void => {
    const page = viewer.querySelector("iframe")?.contentWindow;
    if (event.key !== " " || !page) return;
    event.preventDefault();
    if (event.type === "keydown") page.postMessage("play", "*");
  };
  addEventListener("keydown", pass, { signal: left });
  addEventListener("keyup", pass, { signal: left });
}

export function studyView(left: AbortSignal): HTMLElement {
  const id = subject?.id ?? puzzles.current()?.game.id();
  if (!id) return h("div", { class: "page" }, heading("Study"), h("p", {}, "Play or bring a puzzle first."));
  const kind = subject?.kind ?? "steps";
  const tab = (other: Kind): HTMLElement =>
    button(KINDS[other], () => study(id, other), { "aria-pressed": String(other === kind) });
  const tabs = buttons(
    button("Back", () => history.back()),
    tab("steps"),
    tab("solution"),
    tab("search"),
  );
  const element = h("div", { class: "viewer" }, heading(KINDS[kind]), tabs);
  if (kind !== "solution") passSpaceOn(element, left);
  void work("Working it out", "page", [id, kind, settings.symbols]).then((page) => {
    element.append(
      page === null
        ? h("p", {}, "Cancelled.")
        : h("iframe", { title: KINDS[kind], sandbox: "allow-scripts", srcdoc: page }),
    );
  });
  return element;
}
