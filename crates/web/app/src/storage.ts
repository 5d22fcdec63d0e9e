// The browser's storage, which is the one truth that all tabs share. What it will not take is kept while the tab lives.

import { notify } from "./dom.js";

const PREFIX = "triline.";
/** The version in which each format is written. Its reader also takes the earlier ones. */
const VERSIONS = { "triline-web-game": 2, "triline-web-draft": 2, "triline-web-settings": 1, "triline-web-backup": 1 };
type Format = keyof typeof VERSIONS;

const unsaved = new Map<string, string>();
let hasAskedToPersist = false;

/** Storage can be full, or switched off. */
function attempt<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}

export function readText(key: string): string | null {
  return unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key));
}

export function writeText(key: string, text: string): void {
  if (attempt(() => localStorage.setItem(PREFIX + key, text)) !== null) return void unsaved.delete(key);
  if (unsaved.size === 0) {
    notify(
      "This browser's storage is full or switched off, so nothing new is saved. Share keeps a game as a link, and “Your games” can delete old ones.",
    );
  }
  unsaved.set(key, text);
}

/** Null if it is missing, damaged, or from a later release. */
export function decoded<Value>(text: string | null, format: Format): Partial<Value> | null {
  const value = attempt(() => JSON.parse(text ?? "") as Partial<Value> & Record<string, unknown>);
  return value?.format === format && Number(value.version) <= VERSIONS[format] ? value : null;
}

/** A `value` that was read still has the version that it was read in, so the present one is written over that. */
export function encoded(value: object, format: Format): string {
  const heading = { format, version: VERSIONS[format] };
  return JSON.stringify({ ...heading, ...value, ...heading });
}

export function read<Value>(key: string, format: Format): Partial<Value> | null {
  return decoded<Value>(readText(key), format);
}

export function write(key: string, format: Format, value: object): void {
  writeText(key, encoded(value, format));
}

/** Asks the browser not to erase the storage by itself. It may ask the player, or refuse. */
export function askToPersist(): void {
  if (!hasAskedToPersist) void navigator.storage?.persist?.().catch(() => false);
  hasAskedToPersist = true;
}

export function remove(key: string): void {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

/** What follows `start`, in each key that has it. */
export function keysAfter(start: string): string[] {
  const stored = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

export function hasUnsaved(): boolean {
  return unsaved.size > 0;
}

/** Calls `react` whenever another tab changes a key that starts so, until `left` fires. */
export function onChange(start: string, react: () => void, left: AbortSignal): void {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX + start)) && react(), {
    signal: left,
  });
}
