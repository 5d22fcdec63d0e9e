// The games that are stored.

import { button, h } from "../dom.js";
import { deleteGame, type Entry, keptGames, routeOf, unreadableIds } from "../games.js";
import { redraw } from "../navigation.js";
import { onChange } from "../storage.js";
import { thumbnailOf } from "../thumbnail.js";
import { card, page, roundButton } from "../widgets.js";
import { progressOf } from "./home.js";

/** A deleted game leaves a gap of its own height, so that a second tap hits nothing. */
function row(id: string, name: string, content: HTMLElement): HTMLElement {
  const remove = (): void => {
    const restore = deleteGame(id);
    const undo = (): void => {
      restore();
      item.replaceChildren(content, bin);
      bin.focus();
    };
    const back = button("Undo", undo, { "aria-label": `Undo deleting ${name}` });
    item.replaceChildren(h("div", { class: "card gap", style: `height: ${item.offsetHeight}px` }, back, "Deleted."));
    back.focus();
  };
  const bin = roundButton("bin", `Delete ${name}`, remove);
  const item = h("li", {}, content, bin);
  return item;
}

function gameRow(game: Entry): HTMLElement {
  const when = new Date(game.updated).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  return row(game.id, game.label, card(routeOf(game), thumbnailOf(game), game.label, `${progressOf(game)} · ${when}`));
}

function unreadableRow(id: string): HTMLElement {
  return row(id, "it", h("span", { class: "card" }, "A game that is damaged, or from a later release"));
}

export function gamesView(_words: string[], left: AbortSignal): HTMLElement {
  const rows = [...keptGames().map(gameRow), ...unreadableIds().map(unreadableRow)];
  const note = rows.length > 0 ? "Deleting one keeps its time among your results." : "There are none yet.";
  onChange("game.", redraw, left);
  return page(
    "Your games",
    "",
    h("p", { class: "faint" }, `They stay in this browser. ${note}`),
    h("ul", { class: "games" }, ...rows),
  );
}
