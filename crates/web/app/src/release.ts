// Keeping the app for use with no network. A new release waits until the player asks for it, or has closed the app.

import { notify } from "./dom.js";

/** The first puzzle has the network to itself for so long, before the rest is fetched. */
const HEAD_START_MILLISECONDS = 1500;

let registration: ServiceWorkerRegistration | undefined;

export async function keepForOffline(onNewRelease: () => void): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, HEAD_START_MILLISECONDS));
  // Without it the app still works, though only with a network.
  registration = await navigator.serviceWorker?.register("offline.js").catch(() => undefined);
  const check = (): unknown => hasNewRelease() && onNewRelease();
  const follow = (): void => registration?.installing?.addEventListener("statechange", check);
  registration?.addEventListener("updatefound", follow);
  follow();
  check();
}

export function hasNewRelease(): boolean {
  return Boolean(registration?.waiting && navigator.serviceWorker.controller);
}

export function takeNewRelease(): void {
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  navigator.serviceWorker.onmessage = () => notify("Close Triline's other tabs first, so that no game is disturbed.");
  registration?.waiting?.postMessage("take over");
}
