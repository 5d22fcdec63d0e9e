// The games that are stored, and their backup.

import { backup, restore } from "../backup.js";
import { dateOf } from "../dates.js";
import { button, buttons, causeOf, h, notify, sentence } from "../dom.js";
import { deleteGame, type Entry, keptGames, routeOf, unreadableIds } from "../games.js";
import { redraw } from "../navigation.js";
import { download } from "../share.js";
import { askToPersist, onChange } from "../storage.js";
import { thumbnailOf } from "../thumbnail.js";
import { card, counted, page, roundButton } from "../widgets.js";
import { progressOf } from "./home.js";

/** No browser stores as much as this. */
const MOST_BACKUP_BYTES = 64 << 20;

/** A deleted game leaves a gap of its own height, so that a second tap hits nothing. */
function row(id: string, name: string, content: HTMLElement): HTMLElement {
  const remove = (): void => {
    const bringBack = deleteGame(id);
    const undo = (): void => {
      bringBack();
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

function backupControls(): HTMLElement {
  const save = (): void => {
    askToPersist();
    download(`triline-${dateOf()}.json`, new Blob([backup()], { type: "application/json" }));
  };
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: "" });
  const take = async (): Promise<void> => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    const text = chosen.size <= MOST_BACKUP_BYTES ? await chosen.text() : "";
    file.value = "";
    const { changed, unreadable } = restore(text);
    const left = unreadable > 0 ? ` ${counted(unreadable, "game")} could not be read, so keep the file.` : "";
    notify(`Restored: ${counted(changed, "game")} added or brought up to date.${left}`);
    askToPersist();
    redraw();
  };
  file.addEventListener("change", () => take().catch((error) => notify(sentence(causeOf(error)))));
  return buttons(
    button("Save a backup", save),
    button("Restore a backup", () => file.click()),
    file,
  );
}

export function gamesView(_words: string[], left: AbortSignal): HTMLElement {
  const rows = [...keptGames().map(gameRow), ...unreadableIds().map(unreadableRow)];
  const note = rows.length > 0 ? "Deleting one keeps its time among your results." : "There are none yet.";
  onChange("game.", redraw, left);
  return page(
    "Your games",
    "",
    h("p", { class: "faint" }, `They stay in this browser, which may erase them if you are away for a week. ${note}`),
    backupControls(),
    h("ul", { class: "games" }, ...rows),
  );
}
