// From the draft's text or file to its puzzles.

import { carriedOver, isPicture, type Reading } from "./binding/triline.js";
import { causeOf, sentence } from "./dom.js";
import { changeDraft, type Draft, draft, keptFile, withText } from "./draft.js";
import { work } from "./engine.js";
import { puzzleOf } from "./restore.js";
import { symbolsIn } from "./starting.js";

/** What the draft's file holds, or null if the work is cancelled. */
async function readFile({ allowsOdd, marks }: Draft): Promise<Partial<Draft> | null> {
  const file = await keptFile();
  if (!file) throw new Error("the file is no longer here; choose it again");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isPicture(bytes)) {
    const read = await work("Reading", "read", [bytes, allowsOdd, marks]);
    return read && { ...withText(read), which: 0 };
  }
  changeDraft({ isPicture: true }, true);
  const seen = await work("Reading the picture", "readPicture", [bytes, allowsOdd]);
  if (!seen) return null;
  const { saved, ...sighting } = seen;
  const reading = { games: [{ saved, title: null }], isCutShort: false, note: seen.note };
  return { ...withText(reading), sighting, symbols: seen.symbols };
}

function shapeOf(reading: Reading | null): string {
  const view = reading?.games[0] && puzzleOf(reading.games[0]).view("colours");
  return `${view?.width} ${view?.height}`;
}

/** The same for its text. After a correction, the moves and the titles that the text does not show are kept. */
async function readText(now: Draft): Promise<Partial<Draft> | null> {
  const read = await work("Reading", "read", [new TextEncoder().encode(now.text), now.allowsOdd, now.marks]);
  if (!read) return null;
  const games = read.games.map(({ saved, title }, index) => {
    const before = now.reading?.games[index];
    return before ? { saved: carriedOver(saved, before.saved), title: title ?? before.title } : { saved, title };
  });
  return {
    reading: { ...read, games },
    which: now.which < games.length ? now.which : 0,
    sighting: shapeOf(read) === shapeOf(now.reading) ? now.sighting : null,
    symbols: symbolsIn(now.text) ?? now.symbols,
  };
}

/** Reads the draft, unless that has been done. It says whether there is anything new. */
export async function readDraft(): Promise<boolean> {
  const now = draft();
  const isFile = now.fileName !== null && !now.isEdited;
  if (now.isRead || (!isFile && now.text.trim() === "")) return false;
  const found = await (isFile ? readFile : readText)(now).catch((error) => ({ problem: sentence(causeOf(error)) }));
  if (!found || draft().isRead || draft().text !== now.text) return false;
  changeDraft({ problem: "", ...found, isRead: true }, true);
  return true;
}
