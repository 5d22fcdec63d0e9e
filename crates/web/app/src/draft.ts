// A puzzle that has been brought and is not yet played. It is stored at each change, with its history and its file.

import { type Reading, type Sighting, type Symbols, textOf } from "./binding/triline.js";
import { puzzleOf } from "./restore.js";
import { read, write } from "./storage.js";
import { type Steps, Timeline } from "./timeline.js";

const FORMAT = "triline-web-draft";
/** The service worker puts a picture that is shared to the app here too. */
const FILES = "triline-files";
/** A step may hold a whole pasted text, so the oldest are dropped while the steps take more characters than this. */
const MOST_HISTORY = 500_000;

export interface Draft {
  fileName: string | null;
  /** The name under which that file is kept. */
  fileKey: string;
  isPicture: boolean;
  /** Those of its picture or its link. */
  symbols: Symbols | null;
  allowsOdd: boolean;
  marks: string;
  which: number;
  /** Whether the text has taken the file's place as what is read. */
  isEdited: boolean;
  /** Whether `reading` or `problem` comes from the text or file as it is now. */
  isRead: boolean;
  problem: string;
  /** What is in the text box. */
  text: string;
  /** The last that could be read, with the user's changes. */
  reading: Reading | null;
  sighting: Omit<Sighting, "saved"> | null;
}

/** Stored steps are offsets into the JSON of these keys, in this order. So a change to them needs a new version. */
export const EMPTY: Draft = {
  fileName: null,
  fileKey: "brought",
  isPicture: false,
  symbols: null,
  allowsOdd: false,
  marks: "",
  which: 0,
  isEdited: false,
  isRead: false,
  problem: "",
  text: "",
  reading: null,
  sighting: null,
};

/** A page that is not served over HTTPS has no cache, and keeps its files only until it is closed. */
const inMemory = new Map<string, Blob>();

/** Version 1 had no history, had only cells in doubt, and did not write taps into the text. */
function migrated(old: Draft): Draft {
  const { reading, sighting } = old;
  const cells = (sighting as { doubts?: number[] } | null)?.doubts ?? [];
  return {
    ...old,
    ...(reading && { ...withText(reading), isEdited: true, marks: "" }),
    isPicture: sighting !== null,
    symbols: sighting?.symbols ?? null,
    sighting: sighting && { ...sighting, doubtfulPlaces: cells.map((cell) => [cell, cell]) },
  };
}

export function draftTimeline(): Timeline<Draft> {
  const { steps, ...stored } = read<Draft & { steps: Steps }>("draft", FORMAT) ?? {};
  const position = { ...EMPTY, ...Object.fromEntries(Object.entries(stored).filter(([key]) => key in EMPTY)) };
  return new Timeline(steps ? position : migrated(position), steps);
}

export function draft(): Draft {
  return draftTimeline().position;
}

function store({ position, steps }: Timeline<Draft>): void {
  while (steps[0].length > 1 && JSON.stringify(steps[0]).length > MOST_HISTORY) steps[0].shift();
  write("draft", FORMAT, { ...position, steps });
}

/** One step that can be undone or, with `joinsLast`, a part of the step before. */
export function changeDraft(change: Partial<Draft>, joinsLast = false): void {
  const timeline = draftTimeline();
  timeline.record({ ...timeline.position, ...change }, joinsLast);
  store(timeline);
}

export function stepDraft(way: "undo" | "redo"): void {
  const timeline = draftTimeline();
  if (timeline[way]()) store(timeline);
}

/** A reading, with a text that gives it again, and odd sides allowed if that text has any. */
export function withText(reading: Reading): Partial<Draft> {
  const text = reading.games.map(({ saved }) => textOf(saved)).join("\n");
  const views = reading.games.map((game) => puzzleOf(game).view("colours"));
  const isOdd = views.some(({ width, height }) => width % 2 === 1 || height % 2 === 1);
  return { reading, text, problem: "", isRead: true, ...(isOdd && { allowsOdd: true }) };
}

/** Puts a file in the draft's place, as one step. The file of the draft before is kept too, for Undo. */
export async function startDraft(file: Blob, fileName: string): Promise<void> {
  const [{ allowsOdd, marks, fileKey: earlier }, fileKey] = [draft(), `brought-${Date.now()}`];
  try {
    const cache = await caches.open(FILES);
    await cache.put(fileKey, new Response(file));
    const isNeeded = ({ url }: Request): boolean => [fileKey, earlier].some((key) => url.endsWith(`/${key}`));
    for (const request of await cache.keys()) if (!isNeeded(request)) await cache.delete(request);
  } catch {
    inMemory.set(fileKey, file);
  }
  changeDraft({ ...EMPTY, fileName, fileKey, allowsOdd, marks });
}

/** The draft's file, or the one that was `shared` to the app. */
export async function keptFile(key = draft().fileKey): Promise<Blob | null> {
  return inMemory.get(key) ?? (await (await globalThis.caches?.match(key, { cacheName: FILES }))?.blob()) ?? null;
}
