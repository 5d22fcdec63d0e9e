// Records are true and safe: help, streaks, the puzzle of the day, and backups.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, ROOT, text, texts } from "./harness.js";
import { setToday, withCalendar } from "./site.js";
import { CLUES, LINK, useApp } from "./suite.js";

const app = useApp();

async function restore(page, path) {
  await page.visit("games");
  await (await page.$("[type=file]")).uploadFile(path);
  await page.until("#notice", /./);
  const said = await text(page, "#notice span");
  await page.press("OK");
  return said;
}

test("a streak counts from the first move, the first screen turns over, and a day has one game", async () => {
  const page = await app.open("", withCalendar);
  await setToday(page, "2027-03-01");
  await page.visit("day/2027-03-01/tango", ".cell");
  await page.visit("");
  await setToday(page, "2027-03-02");
  await page.until(".masthead", /2 March/);
  await page.visit("day/2027-03-01/tango", ".cell");
  await page.win();
  await page.visit("day/2027-03-02/tango", ".cell");
  await page.click(".cell:not(.given)");
  await setToday(page, "2027-03-03");
  await page.press("More");
  await page.press("Start again");
  await page.win();
  await page.visit("games");
  await page.click(".games li button");
  await page.visit("day/2027-03-02/tango", ".win");
  await page.visit("");
  assert.equal(await page.$(".resume"), null);
  await page.visit("days");
  assert.deepEqual(await texts(page, ".figures dd"), ["1", "1", "2"]);
});

test("a win after viewing the solution is no best, nor are pieces from a search; a board by hand after it is", async () => {
  const page = await app.open("rules");
  await page.start({ seed: 1 });
  await page.press("More");
  await page.follow("Search", "iframe");
  await page.follow("Back", ".tool");
  await page.win();
  await page.visit("days");
  assert.deepEqual([(await texts(page, ".figures dd"))[2], await texts(page, "td")], ["1", []]);

  await page.visit("challenge");
  await page.follow("3 × 3", ".cell");
  await page.press("More");
  await page.press("With the most pieces");
  await page.until(".counts", /^6 of 6Your best: 0$/);
  await page.press("Undo");
  await page.follow("New", ".cell");
  await page.tapCells(0, 1, 3, 5, 7, 8);
  await page.until(".counts", /^6 of 6Your best: 6$/);
});

test("a backup is merged with what is there, and the browser is asked to keep it all", async () => {
  const page = await app.open(LINK, withCalendar);
  await app.context.setDownloadBehavior({ policy: "allow", downloadPath: folder });
  await setToday(page, "2027-03-01");
  await page.evaluate(() => (navigator.storage.persist = async () => (document.title = "asked")));
  await page.tapCells(1);
  assert.equal(await page.title(), "asked");
  const earlier = await page.evaluate(() => JSON.stringify(localStorage));
  await setToday(page, "2027-03-02");
  await page.tapCells(0, 0);
  await page.visit("games");
  await page.press("Save a backup");
  const file = join(folder, "triline-2027-03-02.json");
  for (let tries = 0; tries < 200 && !existsSync(file); tries++) await sleep(50);

  // Another browser, in which the same game went another way a day before.
  await page.evaluate((stored) => (localStorage.clear(), Object.assign(localStorage, JSON.parse(stored))), earlier);
  await page.visit("play", ".cell");
  await page.tapCells(14);
  const own = await page.position();
  await page.start({});
  assert.match(await restore(page, file), /^Restored: 1 game/);
  assert.match(await restore(page, file), /^Restored: 0 games/);
  assert.equal((await texts(page, ".games a")).length, 2);
  await page.visit(LINK, ".cell");
  assert.equal(await page.position(), `BW${CLUES.slice(2)}`);
  await page.press("Undo");
  assert.equal(await page.position(), own);

  writeFileSync(file, readFileSync(file).subarray(0, 200));
  assert.match(await restore(page, file), /no backup of Triline's, or is damaged/);
});

test("a puzzle of the day that two browsers have is one game after a restore", async () => {
  const [page, file] = [await app.open("day/2026-01-05/tango"), join(folder, "solved.json")];
  await page.waitForSelector(".cell");
  await page.win();
  writeFileSync(file, await page.evaluate(async () => (await import("./backup.js")).backup()));
  await page.evaluate(() => localStorage.clear());
  await page.visit("day/2026-01-05/tango", ".cell");
  await page.click(".cell:not(.given)");
  await restore(page, file);
  assert.match((await texts(page, ".games small")).join("|"), /^Solved[^|]*$/);
});

test("a backup of version 1, with games and a draft of version 2, opens whole", async () => {
  const page = await app.open("rules");
  assert.match(
    await restore(page, join(ROOT, "fixtures/formats/web-backup-v1.json")),
    /^Restored: 2 games added[^.]*\.$/,
  );
  await page.visit("play", ".cell");
  await page.press("Redo");
  assert.equal(await page.position(), `BW${CLUES.slice(2)}`);
  await page.visit("board", ".cell");
  await page.press("Undo");
  assert.deepEqual(await page.marked("piece"), [0, 9, 21]);
  await page.visit("bring", ".cell");
  await page.press("Undo");
  assert.equal(await page.position(), "W---");
});
