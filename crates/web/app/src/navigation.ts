// Going from view to view. A route is what follows the # in the address: a view's name, and its words after slashes.

/** `left` fires when the view gives way to another. */
export type View = (words: string[], left: AbortSignal) => HTMLElement;

export function redraw(): void {
  dispatchEvent(new Event("hashchange"));
}

export function go(route: string): void {
  if (location.hash === `#${route}`) redraw();
  else location.hash = route;
}

/** Goes on without leaving the present route for Back to return to. */
export function goInstead(route: string): void {
  history.replaceState(null, "", `#${route}`);
  queueMicrotask(redraw);
}

let hasHistory = false;
addEventListener("hashchange", ({ isTrusted }) => (hasHistory ||= isTrusted));

/** Returns to the view before or, if the app was opened at this one, goes to `otherwise`. */
export function goBack(otherwise: string): void {
  if (hasHistory) history.back();
  else goInstead(otherwise);
}

/** A link to a route, for others. What follows the # never reaches a server. */
export function address(route: string): string {
  return `${location.origin}${location.pathname}#${route}`;
}
