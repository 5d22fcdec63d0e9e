// Choosing a new puzzle.

import type { Level, Signs } from "../binding/triline.js";
import { buttons, causeOf, checkbox, form, h, labelled, numberField, sentence } from "../dom.js";
import { go } from "../navigation.js";
import { changeSettings, settings } from "../settings.js";
import { startNew } from "../starting.js";
import { page } from "../widgets.js";

export const MOST_SIDE = 256;
const SIZES = { 4: "4", 6: "6", 8: "8", 10: "10", 12: "12", 14: "14" };
const LEVELS: Record<Level, string> = { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" };
const SIGNS: Record<Signs, string> = { none: "Classic", tidy: "Tango", scattered: "With signs" };

/** A row of choices, of which at most one is taken. */
function choices(title: string, name: string, options: Record<string, string>, chosen: string): HTMLElement {
  const option = ([value, text]: [string, string]): HTMLElement =>
    h(
      "label",
      {},
      Object.assign(h("input", { type: "radio", name, value }), { checked: value === chosen }),
      h("span", {}, text),
    );
  return h(
    "fieldset",
    {},
    h("legend", {}, title),
    h("div", { class: "choices" }, ...Object.entries(options).map(option)),
  );
}

export function newView(): HTMLElement {
  const last = settings().recipe;
  const sizes = choices("Size", "size", SIZES, last.width === last.height ? String(last.width) : "");
  const [width, height] = [
    numberField("width", last.width, 2, MOST_SIDE),
    numberField("height", last.height, 2, MOST_SIDE),
  ];
  const uniqueLines = checkbox("unique", last.uniqueLines);
  const seed = h("input", { name: "seed", inputmode: "numeric", pattern: "[0-9]*", placeholder: "any" });
  const problem = h("p", { role: "alert", class: "problem" });
  const more = h(
    "details",
    {},
    h("summary", {}, "More choices"),
    labelled("Columns", width),
    labelled("Rows", height),
    labelled("No two lines alike", uniqueLines),
    labelled("Seed", seed),
  );
  more.open = last.uniqueLines || !sizes.querySelector(":checked");

  sizes.addEventListener("change", ({ target }) => (width.value = height.value = (target as HTMLInputElement).value));
  more.addEventListener("input", () => {
    for (const size of sizes.querySelectorAll("input"))
      size.checked = size.value === width.value && size.value === height.value;
  });
  const submit = async (): Promise<void> => {
    const chosen = new FormData(element);
    const recipe = {
      width: width.valueAsNumber,
      height: height.valueAsNumber,
      level: chosen.get("level") as Level,
      uniqueLines: uniqueLines.checked,
      signs: chosen.get("signs") as Signs,
    };
    const route = await startNew(recipe, seed.value).catch(
      (error) => void (problem.textContent = sentence(causeOf(error))),
    );
    if (!route) return;
    changeSettings({ recipe });
    go(route);
  };
  const element = form(
    submit,
    choices("Kind", "signs", SIGNS, last.signs),
    h("p", { class: "faint" }, "Tango adds = and × signs, in a tidy pattern. “With signs” scatters them."),
    sizes,
    choices("Level", "level", LEVELS, last.level),
    more,
    problem,
    buttons(h("button", { class: "main" }, "Start")),
  );
  element.addEventListener("change", () => (problem.textContent = ""));
  // A field that is folded away cannot say what is wrong with it.
  element.addEventListener("invalid", () => (more.open = true), true);
  return page("New game", "", element);
}
