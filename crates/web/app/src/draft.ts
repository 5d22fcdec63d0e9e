// A puzzle that has been brought and is not yet played. It is stored at each change, with its file.

import type { Reading, Sighting } from "./binding/triline.js";
import { read, write } from "./storage.js";

const FORMAT = "triline-web-draft";
/** The service worker puts a picture that is shared to the app here too. */
const FILES = "triline-files";

export interface Draft {
  /** What is typed, or else the name of the file. */
  text: string;
  fileName: string | null;
  allowsOdd: boolean;
  marks: string;
  /** What that was read as, with the user's changes, or why it could not be. */
  reading: Reading | null;
  problem: string;
  which: number;
  sighting: Omit<Sighting, "saved"> | null;
}

const EMPTY: Draft = {
  text: "",
  fileName: null,
  allowsOdd: false,
  marks: "",
  reading: null,
  problem: "",
  which: 0,
  sighting: null,
};

/** A page that is not served over HTTPS has no cache, and keeps its file only until it is closed. */
let inMemory: Blob | null = null;

export function draft(): Draft {
  return { ...EMPTY, ...read<Draft>("draft", FORMAT) };
}

export function changeDraft(change: Partial<Draft>): void {
  write("draft", FORMAT, { ...draft(), ...change });
}

export async function keepFile(file: Blob): Promise<void> {
  try {
    await (await caches.open(FILES)).put("brought", new Response(file));
    inMemory = null;
  } catch {
    inMemory = file;
  }
}

export async function keptFile(name: "brought" | "shared" = "brought"): Promise<Blob | null> {
  return inMemory ?? (await (await globalThis.caches?.match(name, { cacheName: FILES }))?.blob()) ?? null;
}
