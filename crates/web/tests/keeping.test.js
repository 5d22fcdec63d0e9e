// The app loses nothing: with no network, a new release, two tabs, full storage, or a damaged link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { newPage, PHONE, ROOT, text, texts } from "./harness.js";
import { CLUES, installed, LINK, useApp } from "./suite.js";

const app = useApp();
const frozen = (name) => JSON.parse(readFileSync(join(ROOT, "fixtures/formats", name), "utf8"));
const LINKS = Object.fromEntries(
  Object.entries(frozen("web-v1.json").links).map(([name, link]) => [name, link.slice(1)]),
);
const BEGUN = `B${CLUES.slice(1)}`;

async function openWith({ storage }, route) {
  const page = await app.open("rules");
  await page.evaluate((stored) => {
    localStorage.clear();
    Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value)));
  }, storage);
  return app.open(route);
}

async function begin() {
  const page = await app.open();
  await page.tapCells(0, 0);
  return page;
}

test("links of version 1 open whole", async () => {
  assert.equal(await (await app.open(LINKS.puzzle)).position(), CLUES);
  assert.equal(await (await app.open(LINKS.position)).position(), `BW${CLUES.slice(2)}`);
  const page = await app.open(LINKS.board);
  assert.deepEqual([await text(page, "h1"), await page.marked("piece")], ["8 × 8, any slope", [0, 9, 21]]);
});

test("stored games and settings of version 1 open whole", async () => {
  const page = await openWith(frozen("web-v1.json"), "play");
  assert.deepEqual(
    [await page.position(), await page.marked("pencil")],
    [`${CLUES.slice(0, 14)}W${CLUES.slice(15)}`, [0]],
  );
  assert.match(await text(page, ".timer"), /^1:/);
  assert.ok(await page.$(".grid.suns"));
  await page.visit("board", ".cell");
  assert.deepEqual(await page.marked("piece"), [1, 14]);
  await page.visit("more");
  assert.deepEqual(await page.$$eval("[type=checkbox]", (boxes) => boxes.map((box) => box.checked)), [false, true]);
});

test("so do their histories, clocks and results, and a draft", async () => {
  const page = await openWith(frozen("web-v1-full.json"), "play/1-2");
  assert.match(await text(page, ".timer"), /^1:[1-5]/);
  await page.press("Redo");
  assert.equal(await page.position(), `BW${CLUES.slice(2)}`);
  for (let step = 0; step < 3; step++) await page.press("Undo");
  assert.equal(await page.position(), CLUES);
  await page.visit("days/tango/2026-12");
  assert.deepEqual(
    [await texts(page, ".finished"), await texts(page, "td")],
    [["28"], ["6 × 6 easy Tango", "1", "1:35", "1:35"]],
  );
  await page.visit("challenge");
  assert.equal((await texts(page, ".ladder small"))[3], "9 of 12");
  await page.visit("bring", ".cell");
  assert.deepEqual(
    [await page.position(), await page.$eval("textarea", (field) => field.value)],
    ["WB--", "2\nWB\n--\n"],
  );
});

test("a new game, a switch and a reload keep an untouched game, undo, redo and the clock", async () => {
  const page = await app.open(LINKS.board);
  await page.visit(LINK, ".tool");
  await page.tapCells(0, 0, 1);
  await page.press("Undo");
  await page.until(".timer", /0:0[2-9]|0:[1-5]/);
  await page.refresh();
  assert.match(await text(page, ".timer"), /0:0[2-9]|0:[1-5]/);
  await page.start({});
  await page.start({});
  await page.visit(LINK, ".tool");
  await page.press("Redo");
  assert.equal(await page.position(), `BW${CLUES.slice(2)}`);
  for (let step = 0; step < 3; step++) await page.press("Undo");
  assert.equal(await page.position(), CLUES);
  await page.visit("games");
  const boards = await page.$$eval(".games .thumbnail", (all) => all.map((one) => one.innerHTML));
  assert.equal(new Set(boards).size, 4);
});

test("it can be installed, and then needs no network", async () => {
  const page = await begin();
  await installed(page);
  const { installabilityErrors } = await (await page.createCDPSession()).send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await page.setCacheEnabled(false);
  app.site.isDown = true;
  await page.refresh();
  await page.press("Hint");
  await page.until(".say", /^There is a move/);
  assert.equal(await page.position(), BEGUN);
  await page.visit("learn/pair", ".cell");
  await page.visit("");
  await page.follow("Today's Tango", ".grid.suns");
});

test("a failed download of the engine is said, and can be tried again", async () => {
  const page = await newPage(app.context, PHONE);
  app.site.edit = (name, bytes) => (name.endsWith(".wasm") ? bytes.subarray(0, 1000) : bytes);
  await page.goto(app.site.url);
  await page.waitForSelector(".failure", { visible: true });
  app.site.edit = (_name, bytes) => bytes;
  await page.click(".failure button");
  await page.waitForSelector(".today");
});

test("a new release waits for the player, and for any other tab", async () => {
  const page = await begin();
  await installed(page);
  const other = await app.open("rules");
  await page.bringToFront();
  app.site.release("Next");
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await page.waitForFunction(async () => (await navigator.serviceWorker.ready).waiting);
  await page.tapCells(1);
  await page.follow("Back");
  await page.press("Update to the new release");
  await page.until("#notice", /other tabs/);
  assert.equal(await page.title(), "Triline");
  await other.close();
  await page.press("Update to the new release");
  await page.until("title", /^Next/);
  await page.ready();
  await page.visit("play", ".cell");
  assert.equal(await page.position(), `BW${CLUES.slice(2)}`);
  assert.deepEqual(await page.evaluate(async () => (await caches.keys()).map((name) => name.includes("Next "))), [
    true,
  ]);
});

test("two tabs share a game, the settings and the day's result", async () => {
  const [one, other] = [await app.open(), await app.open()];
  await other.tapCells(1);
  await one.bringToFront();
  await one.waitForSelector('.W[data-cell="1"]');
  await one.tapCells(0, 0);
  await one.visit("more");
  await one.click("[name=timer]");
  await one.visit("");
  await other.bringToFront();
  await other.waitForSelector('.B[data-cell="0"]');
  await other.visit("more");
  await other.select("[name=symbols]", "crosses");
  await other.visit("");
  await other.follow("Today's 8 × 8", ".grid.crosses");
  await other.win();
  await one.bringToFront();
  await one.until(".today .solved small", /^Solved$/);
});

test("a double tap deletes one game, which stays deleted unless that is undone", async () => {
  const [playing, page] = [await begin(), await app.open(LINKS.board)];
  await page.start({});
  await page.visit("games");
  await page.click(".games li:last-child button", { count: 2 });
  await page.press("Undo");
  assert.equal((await texts(page, ".games a")).length, 3);
  const { x, y } = await (await page.$(".games li:nth-child(2) button")).clickablePoint();
  await page.mouse.click(x, y, { count: 2, delay: 50 });
  await page.click(".games li:last-child button");
  await playing.bringToFront();
  await playing.until("#notice", /has been deleted/);
  // A clock that still ran would store its game again within a second.
  await sleep(1100);
  await playing.visit("games");
  assert.deepEqual(await texts(playing, ".games strong"), ["6 × 6 easy"]);
});

test("full storage is said, and loses no game", async () => {
  const page = await begin();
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
  await page.visit(LINKS.board, ".cell");
  await page.until("#notice", /storage is full/);
  await page.press("OK");
  await page.tapCells(63 - 2);
  await page.visit("play", ".cell");
  await page.visit("board", ".cell");
  assert.deepEqual(await page.marked("piece"), [0, 9, 21, 61]);
  assert.equal(await (await app.open("play")).position(), BEGUN);
});

test("a damaged link or saved game is said, and loses no game", async () => {
  const page = await begin();
  const { puzzle, position, board } = LINKS;
  const typo = puzzle.slice(0, -5) + (puzzle.at(-5) === "a" ? "b" : "a") + puzzle.slice(-4);
  for (const link of [
    puzzle.slice(0, -3),
    typo,
    position.slice(0, -2),
    board.slice(0, -5),
    "board1=3.any.3.0.1.2.end",
    "%",
  ]) {
    await page.visit(link, ".resume");
    assert.match(await text(page, "#notice"), /^This link cannot be opened: \w/, link);
    await page.press("OK");
  }
  await page.evaluate(() => localStorage.setItem("triline.game.1", '{"format":"triline-web-game","version":99}'));
  await page.visit("games");
  assert.match((await texts(page, ".games li")).join(), /In progress.*from a later release/);
});
