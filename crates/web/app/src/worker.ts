// The engine, off the page's thread.

import init, * as first from "./binding/triline.js";
import type { Calls, Request, Response } from "./messages.js";

const REPORT_MILLISECONDS = 200;

let deadline = Infinity;
let nextReport = 0;

function send(response: Response): void {
  postMessage(response);
}

/** The engine asks this many times a second whether to stop. */
function watch(nodes: number, best: Uint32Array): boolean {
  const now = Date.now();
  if (now >= nextReport) {
    nextReport = now + REPORT_MILLISECONDS;
    send({ nodes, best: [...best] });
  }
  return now >= deadline;
}
Object.assign(globalThis, { watch });

/** Playing needs only the first build of the engine. Another is fetched for anything more. */
async function engineFor({ name, module }: Request): Promise<Partial<Calls>> {
  if (name in first) return init({ module_or_path: module }).then(() => first);
  const build = name === "readPicture" ? "screenshots" : "study";
  try {
    const engine = (await import(`./binding/${build}.js`)) as Partial<Calls> & { default: typeof init };
    await engine.default({ module_or_path: `binding/${build}_bg.wasm` });
    return engine;
  } catch {
    throw new Error("this part of the engine could not be fetched; check the network, and reload the page");
  }
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    const call = (await engineFor(data))[data.name];
    deadline = Date.now() + 1000 * data.seconds;
    nextReport = Date.now() + REPORT_MILLISECONDS;
    send({ result: call && Reflect.apply(call, undefined, data.values) });
  } catch (error) {
    send({ failure: error instanceof Error ? error.message : String(error) });
  }
});
