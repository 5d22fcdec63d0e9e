// The settings.

import { buttons, checkbox, choice, h, labelled } from "../dom.js";
import { redraw } from "../navigation.js";
import { changeSettings, settings, SYMBOLS } from "../settings.js";
import { onChange } from "../storage.js";
import { link, page } from "../widgets.js";

export function settingsView(_words: string[], left: AbortSignal): HTMLElement {
  const now = settings();
  const symbols = choice("symbols", SYMBOLS, now.symbols);
  const [marks, timer] = [checkbox("marks", now.marksMistakes), checkbox("timer", now.showsTimer)];
  symbols.addEventListener("change", () => changeSettings({ symbols: symbols.value }));
  marks.addEventListener("change", () => changeSettings({ marksMistakes: marks.checked }));
  timer.addEventListener("change", () => changeSettings({ showsTimer: timer.checked }));
  onChange("settings", redraw, left);
  return page(
    "Settings",
    "",
    labelled("Symbols", symbols),
    labelled("Mark broken rules", marks),
    labelled("Show the timer", timer),
    h("p", { class: "faint" }, "Light and dark, the size of text, and motion follow your device. Nothing leaves it."),
    buttons(link("Your games, and their backup", "games")),
  );
}
