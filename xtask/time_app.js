// Times the built app in Chromium for `cargo xtask bench web`: time_app.js [FILE [--unique-lines]]
//
// Chromium slows only a page's own thread, so the engine's calls are timed there and not in the worker.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch } from "../crates/web/tests/harness.js";
import { openApp, serve } from "../crates/web/tests/site.js";

/** Runs in the page: the median and the slowest of fifty puzzles, and of a hint after each of one's moves. */
async function timePlay() {
  const { generate, hint, PuzzleGame } = await import("./binding/triline.js");
  const spread = (times) => [times.sort((a, b) => a - b)[times.length >> 1], times.at(-1)];
  const timed = (times, call) => {
    const started = performance.now();
    const result = call();
    times.push((performance.now() - started) / 1000);
    return result;
  };
  const [making, hinting] = [[], []];
  const ids = Array.from({ length: 50 }, (_, seed) =>
    timed(making, () => generate(10, 10, "hard", false, "none", String(seed)).id),
  );
  const game = new PuzzleGame(ids[0]);
  while (!game.view("colours").isWon) {
    const { framed, answer } = timed(hinting, () => hint(game.save(), "colours")).beats.at(-1);
    framed.forEach((cell) => game.set(cell, answer));
  }
  return { generate: spread(making), hint: spread(hinting) };
}

/** Runs in the page: the middle one of five runs. */
async function timeCheck(text, uniqueLines) {
  const engine = await import("./binding/study.js");
  await engine.default({ module_or_path: await (await fetch("binding/study_bg.wasm")).arrayBuffer() });
  const runs = Array.from({ length: 5 }, () => {
    const started = performance.now();
    return { verdicts: engine.checkAll(text, uniqueLines), seconds: (performance.now() - started) / 1000 };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[2];
}

const [file, rule] = process.argv.slice(2);
const [site, browser] = await Promise.all([serve(), launch("chromium")]);
const page = await openApp(browser, site.url);
await page.follow("Today's 8 × 8", ".cell");
const bytes = [...site.sent.values()].reduce((sum, sent) => sum + gzipSync(sent).length, 0);
await page.evaluate(() => void (globalThis.watch = () => false));
await page.waitForFunction(() => navigator.serviceWorker.controller);
if (file) console.log(JSON.stringify(await page.evaluate(timeCheck, readFileSync(file, "utf8"), Boolean(rule))));
else {
  await page.emulateCPUThrottling(4);
  console.log(JSON.stringify({ bytes, ...(await page.evaluate(timePlay)) }));
}
await browser.close();
site.close();
