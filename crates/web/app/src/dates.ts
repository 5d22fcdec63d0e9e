// Dates by the player's own calendar, written as 2027-01-31, and lengths of time.

export function dateOf(time: Date | number = Date.now()): string {
  const local = new Date(time);
  return new Date(Date.UTC(local.getFullYear(), local.getMonth(), local.getDate())).toISOString().slice(0, 10);
}

/** Noon is on the same date whatever summer time does. */
export function noonOf(date: string): Date {
  return new Date(`${date}T12:00`);
}

export function isDate(text: string): boolean {
  return /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !isNaN(noonOf(text).getTime()) && dateOf(noonOf(text)) === text;
}

export function daysAfter(date: string, days: number): string {
  const noon = noonOf(date);
  return dateOf(noon.setDate(noon.getDate() + days));
}

export function spoken(date: string, parts: Intl.DateTimeFormatOptions): string {
  return noonOf(date).toLocaleDateString("en-GB", parts);
}

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds) % 60).padStart(2, "0")}`;
}

/** Calls `react` when the date changes, until `left` fires. A timer for midnight would be late after the device slept. */
export function onNewDay(react: () => void, left: AbortSignal): void {
  const today = dateOf();
  const watching = setInterval(() => dateOf() !== today && react(), 1000);
  left.addEventListener("abort", () => clearInterval(watching));
}
