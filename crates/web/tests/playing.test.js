// Playing both games: everything in Chromium on a phone, and the main things in Firefox on a desk.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertInView, DESK, folder, PHONE, SIDEWAYS, SOLUTION, text, texts, triline } from "./harness.js";
import { openApp, setToday, withCalendar } from "./site.js";
import { CLUES, idOf, routeOf, useApp } from "./suite.js";

const generated = (flags) => triline(`puzzle generate --to id ${flags}`).stdout.trim();

for (const [name, viewport] of [
  ["chromium", PHONE],
  ["firefox", DESK],
]) {
  describe(`the main things, in ${name}`, () => {
    const app = useApp(name, viewport);

    test("today's puzzle is one tap away, a win is frozen, and the next is of the same kind", async () => {
      const page = await app.open("");
      await page.follow("Today's 8 × 8", ".cell");
      await assertInView(page, ".cell", 32);
      await assertInView(page, ".tool", 44);
      const [link] = await page.links();
      await page.press("Hint");
      await page.until(".say", /^There is a move/);
      await page.win();
      assert.deepEqual((await texts(page, ".figures dt, .figures dd")).slice(2), ["Hints", "1", "Streak", "1"]);
      assert.match(await page.$eval(".lessons a", (lesson) => lesson.hash), /^#learn\/\w/);

      const solved = await page.position();
      await page.$eval(".cell:not(.given)", (cell) => cell.click());
      await page.keyboard.press("u");
      assert.equal(await page.position(), solved);
      await page.press("Share result");
      const result = await page.$eval("dialog textarea", (field) => field.value);
      assert.match(result, /^Triline: 8 × 8, .*\nSolved in 0:\d\d, with 1 hint\.\nhttp\S+#day\/[\d-]+\/classic$/);
      await page.press("Close");

      await page.follow("Next puzzle", ".tool");
      assert.equal(await text(page, "h1"), "8 × 8 medium");
      assert.notEqual((await page.links())[0], link);
      await page.win();
      assert.deepEqual(await texts(page, ".figures dt"), ["Time", "Hints", "Best", "Usual"]);
    });

    test("a seed gives the command line's puzzle", async () => {
      const page = await app.open();
      for (const [flags, fields] of [
        ["--size 10 --level hard", { width: 10, height: 10, level: "hard" }],
        ["--size 6 --level medium --tidy", { width: 6, height: 6, level: "medium", signs: "tidy" }],
        ["--size 7x9 --odd --level expert --signs", { width: 7, height: 9, level: "expert", signs: "scattered" }],
      ]) {
        await page.start({ ...fields, seed: 12 });
        assert.equal(idOf((await page.links())[0]), generated(`--seed 12 ${flags}`));
      }
    });

    test("pencil, undo, redo, counts and the timer", async () => {
      const page = await app.open();
      await page.tapCells(0, 0, 2);
      assert.match(await text(page, ".say"), /is given/);
      const counts = await page.$$eval(".chip", (chips) => chips.map((chip) => chip.getAttribute("aria-label")));
      assert.deepEqual(counts, ["1 white", "2 blue", "2 white", "0 blue"]);
      await page.press("Undo");
      assert.equal(await page.position(), CLUES);
      await page.press("Redo");
      await page.press("Pencil");
      await page.tapCells(1, 0);
      assert.deepEqual([await page.position(), await page.marked("pencil")], [`B${CLUES.slice(1)}`, [1]]);
      await page.until(".timer", /0:0[1-9]|0:[1-9]/);
    });

    test("a hint points at the board, unfolds, and fills in; a mistake comes first", async () => {
      const page = await app.open();
      await page.press("Hint");
      await page.until(".say", /^There is a move/);
      assert.deepEqual([await page.marked("look"), await page.marked("move")], [[12, 13, 14, 15, 16, 17], []]);
      await page.press("Show");
      assert.doesNotMatch(await text(page, ".say"), /r\d|\(/);
      assert.deepEqual([await page.marked("look"), await page.marked("move")], [[12, 13], [14]]);
      await page.press("Fill in");
      assert.equal((await page.position())[14], "W");
      await page.tapCells(0);
      await page.press("Hint");
      await page.until(".say", /mistake/);
      await page.press("Show");
      assert.deepEqual(await page.marked("fault"), [0]);
      await page.press("Clear");
      assert.equal((await page.position())[0], "-");
    });

    test("a position is shared as a link, and found again after the tab is closed", async () => {
      const page = await app.open();
      await page.tapCells(0, 0, 1);
      const [position, [, link]] = [await page.position(), await page.links()];
      await page.close();
      const later = await app.open("");
      await later.leave(() => later.click(".resume"), ".cell");
      assert.equal(await later.position(), position);
      const elsewhere = await app.browser.createBrowserContext();
      assert.equal(await (await openApp(elsewhere, `${link}.`)).position(), position);
      await elsewhere.close();
    });

    test("no-three-in-line under both kinds of line", async () => {
      const page = await app.open("challenge");
      await page.follow("6 × 6", ".cell");
      assert.equal((await texts(page, ".rim")).join(""), "ABCDEF012345");
      await page.tapCells(0, 8, 16);
      assert.deepEqual(await page.marked("piece"), [0, 8, 16]);
      await page.visit("challenge/any");
      await page.follow("6 × 6", ".cell");
      await page.tapCells(0, 8, 16);
      assert.deepEqual(`${await page.marked("piece")} ${await page.marked("look")}`, "0,8 0,8,16");
      await page.press("Undo");
      await page.press("Hint");
      await page.until(".say", /leads to 12 pieces/);
      await page.press("Put it");
      assert.equal((await page.marked("piece")).length, 2);
      await page.press("More");
      await page.press("With the most pieces");
      await page.until(".say", /^From your position, 12 pieces is the most/);
      assert.match(await text(page, ".counts"), /Your best: 2$/);
      const pieces = await page.marked("piece");
      const points = pieces.map((cell) => `${cell % 6} ${Math.floor(cell / 6)}\n`).join("");
      assert.match(triline("no3 check --lines any", points).stdout, /^legal and finished: 12 pieces/);
      assert.deepEqual(await (await app.open(routeOf((await page.links())[0]))).marked("piece"), pieces);
    });
  });
}

describe("the rest", () => {
  const app = useApp();

  test("a newcomer learns the rules by making five moves, or skips them", async () => {
    const page = await app.open("");
    await page.follow("New here?", ".cell");
    await page.tapCells(9, 6, 6, 15, 15, 1, 1, 2);
    await page.until(".say", /^Solved!/);
    await page.follow("An easy one", ".tool");
    await page.visit("");
    assert.equal(await page.$(".welcome"), null);

    await page.evaluate(() => localStorage.clear());
    await page.visit("");
    await page.follow("New here?", ".cell");
    await page.follow("Skip");
    assert.equal(await page.$(".welcome"), null);
  });

  test("days make a streak, a past day does not, and a date keeps its 8 × 8", async () => {
    const page = await app.open("", withCalendar);
    const play = async (date, title) => {
      await setToday(page, date);
      await page.visit("");
      await page.follow(title, ".cell");
      await page.win();
    };
    await play("2027-03-02", "Today's Tango");
    assert.ok(await page.$(".grid.suns .sign"));
    await play("2027-03-03", "Today's 8 × 8");
    assert.equal(idOf((await page.links())[0]), generated("--size 8 --seed 20270303"));
    assert.ok(await page.$(".grid.colours"), "the Tango has changed the symbols of another game");

    await page.visit("days");
    await page.follow("1 March", ".cell");
    await page.win();
    await page.visit("days");
    assert.deepEqual(await texts(page, ".figures dd"), ["2", "2", "3"]);
    assert.deepEqual(
      [await texts(page, ".calendar .finished"), await texts(page, ".calendar a")],
      [
        ["1", "3"],
        ["1", "2", "3"],
      ],
    );
    assert.deepEqual(await texts(page, "td:nth-child(-n+2)"), ["6 × 6 easy Tango", "1", "8 × 8 medium", "2"]);
  });

  test("each technique has a lesson, which ends in a puzzle that needs it", async () => {
    const page = await app.open("learn");
    const lessons = await page.$$eval('a[href^="#learn/"]', (all) => all.map(({ hash }) => hash.slice(1)));
    assert.ok(lessons.length >= 8, String(lessons));
    for (const lesson of lessons) {
      await page.visit(lesson, ".cell");
      const said = [];
      while ((await text(page, ".main")) !== "Try a puzzle")
        said.push(await page.click(".main").then(() => text(page, ".say")));
      if (lesson.endsWith("search")) assert.match(said.join(), /Suppose .* force the other pencilled cells/);
      assert.notDeepEqual(await page.marked("move"), []);
      await page.follow("Try a puzzle", ".tool");
      const steps = triline(["puzzle", "hint", "--all", "--json", (await page.links())[0]]).stdout;
      assert.ok(steps.includes(`"technique":"${lesson.split("/")[1]}"`), lesson);
    }
  });

  test("a broken rule is marked, but not in passing, nor when that is switched off", async () => {
    const page = await app.open();
    const passing = await page.evaluate(() =>
      [1, 0, 0].map((cell) => {
        document.querySelector(`[data-cell="${cell}"]`).click();
        return document.querySelectorAll(".fault").length;
      }),
    );
    assert.deepEqual(passing, [0, 0, 0]);
    await page.tapCells(0, 0);
    await page.until(".say", /Three white/);
    assert.deepEqual(await page.marked("fault"), [0, 1, 2]);
    await page.visit("more");
    await page.click("[name=marks]");
    await page.click("[name=timer]");
    await page.select("[name=symbols]", "digits");
    await page.visit("play", ".grid.digits");
    assert.deepEqual([await page.marked("fault"), await page.$eval(".timer", (timer) => timer.hidden)], [[], true]);
  });

  test("a whole game by keyboard, without first reaching the grid", async () => {
    const page = await app.open();
    for (const [cell, mark] of [...SOLUTION.replaceAll(" ", "")].entries()) {
      if (CLUES[cell] === "-") await page.keyboard.press(mark === "W" ? "Space" : "1");
      for (const key of cell % 6 < 5 ? ["ArrowRight"] : ["ArrowDown", "Home"]) await page.keyboard.press(key);
    }
    await page.until(".win", /^Solved/);
  });

  test("a level that a size lacks is said in plain words", async () => {
    const page = await app.open();
    for (const side of [4, 6]) {
      await page.choose({ width: side, height: side, level: "hard" });
      await page.press("Start");
      await page.until(".problem", /^There seem to be no such hard puzzles of . × .\. Try another/);
    }
  });

  test("the challenge goes from size to size, and keeps each best", async () => {
    const page = await app.open("challenge");
    await page.follow("3 × 3", ".cell");
    await page.tapCells(0, 1, 3, 5, 7, 8);
    await page.until(".say", /^All 6!/);
    await page.follow("Next size", ".cell");
    await page.tapCells(0, 1, 1);
    await page.follow("Back");
    assert.deepEqual((await texts(page, ".ladder small")).slice(0, 3), ["6 of 6", "2 of 8", "0 of 10"]);
    assert.equal(await text(page, ".ladder .main strong"), "4 × 4");
  });

  test("Cancel keeps the best board so far", async () => {
    const page = await app.open("challenge/any");
    await page.follow("26 × 26", ".cell");
    await page.press("More");
    await page.press("With the fewest");
    await page.until("#busy", /pieces so far/);
    await page.press("Cancel");
    await page.until(".say", /^Stopped/);
    assert.match(triline(["no3", "check", (await page.links())[0]]).stdout, /^legal and finished/);
  });

  test("a position is saved as a picture, and printed", async () => {
    const page = await app.open();
    await app.context.setDownloadBehavior({ policy: "allow", downloadPath: folder });
    await page.press("More");
    await page.press("Share or print");
    for (const [kind, start] of [
      ["PNG", "\x89PNG"],
      ["SVG", "<svg"],
    ]) {
      await page.press(`Save ${kind}`);
      const file = join(folder, `triline.${kind.toLowerCase()}`);
      for (let tries = 0; tries < 200 && !existsSync(file); tries++) await sleep(50);
      assert.ok(readFileSync(file, "latin1").slice(0, 99).includes(start));
    }
    await page.evaluate(() => (window.print = () => (document.title = "printed")));
    await page.press("Print");
    await page.until("title", /printed/);
    await page.emulateMediaType("print");
    const seen = await page.$$eval(".bar, dialog, #sheet img", (all) => all.map((one) => one.checkVisibility()));
    assert.deepEqual(seen, [false, false, true]);
  });

  test("long work can be cancelled, and a large grid zoomed", async () => {
    const page = await app.open();
    await page.choose({ width: 256, height: 256, level: "expert" });
    await page.press("Start");
    await page.press("Cancel");
    await page.waitForSelector("#busy[hidden]");
    await page.start({ width: 30, height: 30 });
    await page.press("Zoom");
    assert.ok(await page.$eval(".cell", (cell) => cell.offsetWidth >= 44));
    const last = (await page.position()).lastIndexOf("-");
    await page.tapCells(last);
    assert.equal((await page.position())[last], "W");
    await page.setViewport(SIDEWAYS);
    await assertInView(page, ".stage, .tool", 44);
  });
});
