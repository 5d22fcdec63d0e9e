// Times the built app in Chromium for `cargo xtask bench web`: time_app.js [FILE [--unique-lines]]
//
// Chromium slows only a page's own thread, so the engine's calls are timed there and not in the worker.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch, TOUCH } from "../crates/web/tests/harness.js";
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

/** The median time from lifting the finger until the frame that shows the tap has been painted. */
async function timeTaps(page, side) {
  await page.start({ width: side, height: side, seed: 1 });
  const [cells, times] = [[...(await page.position())].flatMap((mark, cell) => (mark === "-" ? cell : [])), []];
  for (let tap = 0; tap < 41; tap++) {
    await page.evaluate(() => {
      globalThis.shown = new Promise((resolve) => {
        const afterFrame = ({ timeStamp }) =>
          requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - timeStamp) / 1000)));
        addEventListener("click", afterFrame, { once: true });
      });
    });
    await page.touch(cells[(tap * 17) % cells.length]);
    times.push(await page.evaluate(() => globalThis.shown));
    // A player's taps do not overlap the last one's fade.
    await sleep(250);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const [file, rule] = process.argv.slice(2);
const [site, browser] = await Promise.all([serve(), launch("chromium")]);
const page = await openApp(browser, site.url, { ...TOUCH, width: 390, height: 844 });
await page.follow("Today's 8 × 8", ".cell");
const bytes = [...site.sent.values()].reduce((sum, sent) => sum + gzipSync(sent).length, 0);
await page.evaluate(() => void (globalThis.watch = () => false));
await page.waitForFunction(() => navigator.serviceWorker.controller);
if (file) console.log(JSON.stringify(await page.evaluate(timeCheck, readFileSync(file, "utf8"), Boolean(rule))));
else {
  const taps = [await timeTaps(page, 8), await timeTaps(page, 30)];
  await page.emulateCPUThrottling(4);
  const slowedTaps = [await timeTaps(page, 8), await timeTaps(page, 30)];
  console.log(JSON.stringify({ bytes, taps, slowed_taps: slowedTaps, ...(await page.evaluate(timePlay)) }));
}
await browser.close();
site.close();
