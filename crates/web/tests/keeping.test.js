// The app loses nothing: with no network, a new release, two tabs, full storage, or a damaged link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { launch, ROOT, text, texts } from "./harness.js";
import { openApp, serve } from "./site.js";

const FROZEN = JSON.parse(readFileSync(join(ROOT, "fixtures/formats/web-v1.json"), "utf8"));
const CLUES = "--W-B-------BB--W--B---------W-BW---";

let browser, site, context;
before(async () => (browser = await launch("chromium")));
after(() => browser.close());
beforeEach(async () => ([site, context] = await Promise.all([serve(), browser.createBrowserContext()])));
afterEach(() => context.close().finally(site.close));

const open = (fragment = FROZEN.links.puzzle) => openApp(context, site.url + fragment);
const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("links and stored games of version 1 open whole", async () => {
  assert.equal(await (await open()).position(), CLUES);
  assert.equal(await (await open(FROZEN.links.position)).position(), `BW${CLUES.slice(2)}`);
  const page = await open(FROZEN.links.board);
  assert.deepEqual([await text(page, "h1"), await page.marked("piece")], ["8 × 8, any slope", [0, 9, 21]]);

  await page.evaluate((stored) => {
    localStorage.clear();
    Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value)));
  }, FROZEN.storage);
  const later = await open("");
  assert.deepEqual(
    [await later.position(), await later.marked("pencil")],
    [`${CLUES.slice(0, 14)}W${CLUES.slice(15)}`, [0]],
  );
  assert.match(await text(later, ".timer"), /^1:/);
  assert.ok(await later.$(".grid.suns"));
  await later.view("board");
  assert.deepEqual(await later.marked("piece"), [1, 14]);
});

test("it can be installed, and then needs no network", async () => {
  const page = await open();
  await installed(page);
  const session = await page.createCDPSession();
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await page.tapCells(0, 0);
  await page.setCacheEnabled(false);
  site.close();
  await page.reload();
  await page.press("Hint");
  await page.until(".say", /^Look at/);
  assert.equal(await page.position(), `B${CLUES.slice(1)}`);
  await page.view("new");
  await page.press("Tango");
  await page.waitForSelector(".sign");
});

test("a new release replaces the cached one, and the game stays", async () => {
  const page = await open();
  await installed(page);
  await page.tapCells(0, 0);
  site.edit = (name, bytes) => {
    if (name === "offline.js") return String(bytes).replace('RELEASE = "', 'RELEASE = "next ');
    return name === "index.html" ? String(bytes).replace("<title>", "<title>Next ") : bytes;
  };
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await page.until("title", /^Next/);
  await page.waitForSelector(".cell");
  assert.equal(await page.position(), `B${CLUES.slice(1)}`);
  assert.deepEqual(await page.evaluate(async () => (await caches.keys()).map((name) => name.includes("next "))), [
    true,
  ]);
});

test("two tabs on one game each keep their moves", async () => {
  const [one, other] = [await open(), await open("")];
  await other.tapCells(1);
  await one.bringToFront();
  await one.tapCells(0, 0);
  for (const [page, start] of [
    [one, "B-"],
    [other, "-W"],
  ]) {
    await page.bringToFront();
    await page.reload();
    await page.waitForSelector(".cell");
    assert.equal(await page.position(), start + CLUES.slice(2));
  }
  await other.view("more");
  assert.equal((await texts(other, ".games li")).length, 2);
});

test("full storage is said, and loses no game", async () => {
  const page = await open();
  await page.tapCells(0, 0);
  await page.evaluate(() => {
    for (let size = 1 << 22, filler = ""; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await page.view("board");
  await page.tapCells(3);
  await page.until("#notice", /storage is full/);
  await page.view("play");
  await page.view("board");
  assert.deepEqual(await page.marked("piece"), [3]);
  assert.equal(await (await open("")).position(), `B${CLUES.slice(1)}`);
});

test("a damaged link or saved game is said, and loses no game", async () => {
  const page = await open();
  await page.tapCells(0, 0);
  const { puzzle, position, board } = FROZEN.links;
  const typo = puzzle.slice(0, -5) + (puzzle.at(-5) === "a" ? "b" : "a") + puzzle.slice(-4);
  for (const link of [
    puzzle.slice(0, -3),
    typo,
    position.slice(0, -2),
    board.slice(0, -5),
    "#board1=3.any.3.0.1.2.end",
    "#%",
  ]) {
    const tab = await open(link);
    assert.match(await text(tab, "#notice"), /^This link cannot be opened: \w/, link);
    assert.equal(await tab.position(), `B${CLUES.slice(1)}`);
    await tab.close();
  }
  await page.evaluate(() => localStorage.setItem("triline.game.1", '{"format":"triline-web-game","version":2}'));
  await page.view("more");
  assert.match((await texts(page, ".games li")).join(), /begun.*from a later release/);
});
