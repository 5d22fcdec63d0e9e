// The parts that the views share.

import { button, type Child, h } from "./dom.js";
import { type Icon, icon } from "./icons.js";
import type { Steps } from "./timeline.js";

/** The two taps of a double tap come within this time. */
const DOUBLE_TAP_MILLISECONDS = 600;

/** The top of a view: the way back, its title, and anything more. */
export function bar(title: string, back: string | (() => void), ...more: Child[]): HTMLElement {
  const named = { class: "round", "aria-label": "Back" };
  const way = typeof back === "string" ? h("a", { ...named, href: `#${back}` }) : button("", back, named);
  way.append(icon("back"));
  return h("div", { class: "bar" }, way, h("h1", { tabindex: "-1" }, title), ...more);
}

export function page(title: string, back: string, ...children: Child[]): HTMLElement {
  return h("div", { class: "page" }, bar(title, back), ...children);
}

/** A view that gives the screen to a grid, with a panel under it or beside it. */
export function table(top: HTMLElement, stage: HTMLElement, ...panel: Child[]): HTMLElement {
  return h("div", { class: "game" }, top, h("div", { class: "room" }, stage), h("div", { class: "panel" }, ...panel));
}

export function message(): HTMLElement {
  return h("p", { class: "say", role: "status" });
}

/** A button with a picture over its name. */
export function tool(picture: Icon, name: string, press: () => unknown, kind = ""): HTMLButtonElement {
  const element = button(name, press, { class: `tool ${kind}` });
  element.prepend(icon(picture));
  return element;
}

export function renameTool(element: HTMLElement, name: string): void {
  element.lastChild?.replaceWith(name);
}

/** Greys out Undo and Redo while they have nothing to do. They keep the focus. */
export function showHistory(undo: HTMLElement, redo: HTMLElement, [undos, redos]: Steps): void {
  undo.ariaDisabled = String(undos.length === 0);
  redo.ariaDisabled = String(redos.length === 0);
}

/** For a control that has appeared under the finger: a second tap that was meant for the old one does not press it. */
export function ignoreSecondTap<Control extends HTMLElement>(control: Control): Control {
  control.classList.add("fresh");
  setTimeout(() => control.classList.remove("fresh"), DOUBLE_TAP_MILLISECONDS);
  return control;
}

export function roundButton(picture: Icon, name: string, press: () => unknown): HTMLButtonElement {
  const element = button("", press, { class: "round", "aria-label": name });
  element.append(icon(picture));
  return element;
}

export function link(text: string, route: string, kind = "button"): HTMLElement {
  return h("a", { href: `#${route}`, class: kind }, text);
}

/** A large link: a picture, a title, and a line more. */
export function card(route: string, picture: Child, title: string, detail: string, kind = ""): HTMLElement {
  const words = h("span", { class: "words" }, h("strong", {}, title), h("small", {}, detail));
  return h("a", { href: `#${route}`, class: `card ${kind}` }, picture, words);
}

/** Buttons for the kinds of one view, of which one is shown. */
export function tabs<Key extends string>(names: Record<Key, string>, shown: Key, go: (key: Key) => void): HTMLElement {
  const tab = (key: Key): HTMLElement => button(names[key], () => go(key), { "aria-pressed": String(key === shown) });
  return h("div", { class: "tabs" }, ...(Object.keys(names) as Key[]).map(tab));
}

/** Figures, each over its name. */
export function figures(all: Record<string, string | number>): HTMLElement {
  const figure = ([name, value]: [string, string | number]): HTMLElement =>
    h("div", {}, h("dt", {}, name), h("dd", {}, String(value)));
  return h("dl", { class: "figures" }, ...Object.entries(all).map(figure));
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
