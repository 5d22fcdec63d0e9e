// Every screen fits each size of device and of text, and axe finds nothing serious on it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertInView, DESK, PHONE, useScheme } from "./harness.js";
import { SCENES } from "./scenes.js";
import { useApp } from "./suite.js";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const SIZES = [{ width: 320, height: 568 }, { width: 390, height: 844 }, { width: 844, height: 390 }, DESK];
const SMALLEST_TEXT_PIXELS = 10;

const app = useApp();

/** Runs in the page: what sticks out sideways, is cut off by its box, or is too small to read. */
function misfits(smallest) {
  const hasText = (element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const isMisfit = (element) => {
    const { left, right } = element.getBoundingClientRect();
    const isCut =
      element.scrollWidth > element.clientWidth + 1 ||
      (element.matches(".say") && element.scrollHeight > element.clientHeight + 1);
    return left < -1 || right > innerWidth + 1 || isCut || parseFloat(getComputedStyle(element).fontSize) < smallest;
  };
  const words = [...document.querySelectorAll("#view :not(textarea, .rim, .viewer h1)")].filter(
    (one) => hasText(one) && one.checkVisibility(),
  );
  const wide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  return [...wide, ...words.filter(isMisfit).map((element) => element.outerHTML)];
}

test("every screen", async () => {
  const page = await app.open("");
  await page.evaluate(AXE);
  await useScheme(page, "light");
  for (const [name, reach] of Object.entries(SCENES)) {
    await page.setViewport(PHONE);
    await reach(page);
    assert.equal(await page.evaluate(() => document.getAnimations().length), 0, `${name} moves`);
    for (const scheme of ["dark", "light"]) {
      await useScheme(page, scheme);
      // The cells have no text, and there can be hundreds.
      const { violations } = await page.evaluate(() =>
        window.axe.run({ exclude: [".row:nth-child(n+4)"] }, { iframes: false }),
      );
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${name}, ${scheme}: ${id}: ${nodes[0].html}`),
        [],
      );
    }
    for (const size of SIZES) {
      await page.setViewport(size);
      for (const textSize of ["150%", "100%"]) {
        await page.evaluate((textSize) => (document.documentElement.style.fontSize = textSize), textSize);
        assert.deepEqual(
          await page.evaluate(misfits, SMALLEST_TEXT_PIXELS),
          [],
          `${name} at ${size.width}, ${textSize}`,
        );
        if (await page.$(".tool")) await assertInView(page, ".tool:not([hidden])", 44);
      }
      if (await page.$(".game")) await assertInView(page, ".game :is(.row, .say, .win, .tool:not([hidden]))", 0);
    }
  }
});

test("the first puzzle needs at most 400 KB, and the icons have their sizes", async () => {
  const page = await app.open("", (page) => page.evaluateOnNewDocument(() => delete Navigator.prototype.serviceWorker));
  await page.follow("Today's 8 × 8", ".cell");
  const bytes = [...app.site.sent.values()].reduce((sum, sent) => sum + gzipSync(sent).length, 0);
  assert.ok(bytes <= 400_000, `${bytes} bytes`);
  for (const side of [180, 192, 512]) {
    const icon = Buffer.from(await (await fetch(`${app.site.url}icon-${side}.png`)).arrayBuffer());
    assert.deepEqual(
      [icon.toString("latin1", 1, 4), icon.readUInt32BE(16), icon.readUInt32BE(20)],
      ["PNG", side, side],
    );
  }
});
