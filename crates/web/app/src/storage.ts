// The browser's storage, which is the one truth that all tabs share. What it will not take is kept while the tab lives.

import { notify } from "./dom.js";

const PREFIX = "triline.";
/** Every format here is at this version. */
const VERSION = 1;

const unsaved = new Map<string, string>();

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
export function read<Value>(key: string, format: string): Partial<Value> | null {
  const value = attempt(() => JSON.parse(readText(key) ?? "") as Partial<Value> & Record<string, unknown>);
  return value?.format === format && value.version === VERSION ? value : null;
}

export function write(key: string, format: string, value: object): void {
  writeText(key, JSON.stringify({ format, version: VERSION, ...value }));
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
