// All that is stored, as one file; and taking such a file in beside what is already here.

import { type Entry, gameOf, loadGame, storeGame } from "./games.js";
import { timelineOf } from "./restore.js";
import { dailyGames } from "./results.js";
import { noteStudied, type Settings } from "./settings.js";
import { decoded, encoded, keysAfter, readText, writeText } from "./storage.js";

const FORMAT = "triline-web-backup";

interface Backup {
  /** Each key's text, as the browser has it. */
  storage: Record<string, string>;
}

export function backup(): string {
  return encoded({ storage: Object.fromEntries(keysAfter("").map((key) => [key, readText(key)])) }, FORMAT);
}

/** One game as two browsers have it. A solved puzzle stays solved, as it first was. Otherwise the later position follows the other. */
function merged(here: Entry, there: Entry): Entry {
  const isSolved = ({ kind, state }: Entry): boolean => kind === "puzzle" && state === "finished";
  const [solved, other] = isSolved(here) ? [here, there] : [there, here];
  if (isSolved(here) && isSolved(there) && there.updated < here.updated)
    return { ...there, saved: there.saved || here.saved };
  if (isSolved(solved)) return solved.saved || !isSolved(other) ? solved : { ...solved, saved: other.saved };
  const isLater =
    there.saved !== "" &&
    (here.saved === "" || here.state === "new" || (there.state !== "new" && there.updated > here.updated));
  const { hints, hintKeys } = (there.hints?.length ?? 0) > (here.hints?.length ?? 0) ? there : here;
  const game = {
    ...(isLater ? there : here),
    hints,
    hintKeys,
    seconds: Math.max(here.seconds, there.seconds),
    begunOn: [here.begunOn, there.begunOn].sort()[0],
    best: (there.best ?? 0) > (here.best ?? 0) ? there.best : here.best,
  };
  if (!isLater || here.saved === "") return game;
  const [own, theirs] = [timelineOf(here), timelineOf(there)];
  if ([theirs.position, ...theirs.past()].some(({ saved }) => saved === here.saved)) return game;
  // The two have gone different ways, so Undo leads to the position that was here.
  own.record(theirs.position);
  return { ...game, ...own.position, steps: own.steps };
}

function isPlayable(game: Entry): boolean {
  try {
    return game.saved === "" || Boolean(timelineOf({ ...game, steps: undefined }));
  } catch {
    return false;
  }
}

/**
 * Adds a backup's games and results. Its settings and its draft are taken only where there are none. It returns how many
 * games were new or changed, and how many could not be read.
 */
export function restore(text: string): { changed: number; unreadable: number } {
  const storage = decoded<Backup>(text, FORMAT)?.storage;
  if (!storage || !Object.values(storage).every((value) => typeof value === "string"))
    throw new Error("this file is no backup of Triline's, or is damaged, or comes from a later release");
  const counts = { changed: 0, unreadable: 0 };
  for (const id of Object.keys(storage).flatMap((key) => /^game\.([\w-]+)$/.exec(key)?.[1] ?? [])) {
    const there = gameOf(id, storage[`game.${id}`] ?? null, storage[`clock.${id}`] ?? null);
    // Each browser gives a puzzle of the day an ID of its own.
    const here = loadGame(id) ?? (there?.daily && dailyGames(there.daily.kind).get(there.daily.date));
    const canBeReplaced = here ? isPlayable(here) : readText(`game.${id}`) === null;
    if (there && isPlayable(there) && canBeReplaced) {
      const game = here ? { ...merged(here, there), id: here.id } : there;
      storeGame(game);
      if (game.saved !== here?.saved || game.state !== here.state) counts.changed++;
    } else counts.unreadable++;
  }
  for (const key of ["settings", "draft"]) if (storage[key] && readText(key) === null) writeText(key, storage[key]);
  noteStudied(...(decoded<Settings>(storage.settings ?? null, "triline-web-settings")?.studied ?? []));
  return counts;
}
