// Long work, one piece at a time, in a worker. To cancel it is to end that worker.

import init from "./binding/triline.js";
import { button, byId, h } from "./dom.js";
import type { Calls, Request, Response } from "./messages.js";

/** Quicker work shows no progress. */
const QUIET_MILLISECONDS = 300;

// Not every host names the type of a .wasm file, which compiling it as a stream would need.
const module = await WebAssembly.compile(await (await fetch("binding/triline_bg.wasm")).arrayBuffer());
await init({ module_or_path: module });

let worker = startWorker();
let abandon: (() => void) | null = null;

function startWorker(): Worker {
  return new Worker(new URL("worker.js", import.meta.url), { type: "module" });
}

/** Ends the work in progress, whose promise then gives null. */
export function cancel(): void {
  if (!abandon) return;
  worker.terminate();
  worker = startWorker();
  abandon();
}

/**
 * Runs a call of the engine, in place of any that is running. It gives null if it is cancelled. `onCancel` is for a
 * press of Cancel, and gets the row and the column of each piece of the best board so far.
 */
export function work<Name extends keyof Calls>(
  label: string,
  name: Name,
  values: Parameters<Calls[Name]>,
  seconds = Infinity,
  onCancel: (best: number[]) => void = () => undefined,
): Promise<ReturnType<Calls[Name]> | null> {
  cancel();
  const [busy, progress] = [byId("busy"), h("span", { class: "faint" })];
  let best: number[] = [];
  const giveUp = (): void => {
    cancel();
    onCancel(best);
  };
  const shown = setTimeout(() => {
    busy.hidden = false;
    busy.replaceChildren(h("span", { role: "status" }, `${label}…`), progress, button("Cancel", giveUp));
  }, QUIET_MILLISECONDS);

  const outcome = new Promise<ReturnType<Calls[Name]> | null>((resolve, reject) => {
    const end = (settle: () => void): void => {
      abandon = null;
      clearTimeout(shown);
      busy.hidden = true;
      settle();
    };
    abandon = () => end(() => resolve(null));
    const own = worker;
    own.onerror = () =>
      end(() => reject(new Error("the engine could not be started; check the network, and reload the page")));
    own.onmessage = ({ data }: MessageEvent<Response>) => {
      if (own !== worker) return;
      if ("result" in data) end(() => resolve(data.result as ReturnType<Calls[Name]>));
      else if ("failure" in data) end(() => reject(new Error(data.failure)));
      else if (data.best.length > 0) {
        best = data.best;
        progress.textContent = `${best.length / 2} pieces so far`;
      } else if (data.nodes > 0) progress.textContent = `${data.nodes.toLocaleString()} steps`;
    };
  });
  worker.postMessage({ module, name, values, seconds } satisfies Request);
  return outcome;
}
