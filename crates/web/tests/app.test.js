// What a user can do in the app: everything in Chromium at two sizes, and the main things in Firefox.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertInView, DESK, folder, launch, PHONE, SAMPLE, SIDEWAYS, SOLUTION } from "./harness.js";
import { text, texts, triline } from "./harness.js";
import { openApp, serve } from "./site.js";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const CLUES = SAMPLE.slice(2).replaceAll("\n", "");
const ID = triline("puzzle convert --to id", SAMPLE).stdout.trim();
const idOf = (link) => new URLSearchParams(new URL(link).hash.slice(1)).get("puzzle");

for (const [name, size, viewport] of [
  ["chromium", "phone", PHONE],
  ["chromium", "desk", DESK],
  ["firefox", "desk", DESK],
]) {
  describe(`${name} at ${size} size`, () => {
    let browser, site, context, pages;
    before(async () => ([browser, site] = await Promise.all([launch(name), serve()])));
    after(() => browser.close().finally(site.close));
    beforeEach(async () => ([context, pages] = [await browser.createBrowserContext(), []]));
    afterEach(async () => {
      await context.close();
      const strays = pages
        .flatMap((page) => page.fetched)
        .filter((url) => /^http/.test(url) && !url.startsWith(site.url));
      assert.deepEqual([pages.flatMap((page) => page.faults), strays], [[], []]);
    });
    const chromiumTest = (title, body) => name === "chromium" && test(title, body);

    async function open(url = `${site.url}#puzzle=${ID}`) {
      pages.push(await openApp(context, url, viewport));
      return pages.at(-1);
    }

    async function finish(page, solution) {
      for (const [cell, mark] of [...(await page.position())].entries()) {
        if (mark === "-") await page.tapCells(...(solution[cell] === "W" ? [cell] : [cell, cell]));
      }
      await page.until(".game.won .say", /^Solved/);
    }

    test("the first screen is a puzzle, and it can be played to the end", async () => {
      const page = await open(site.url);
      await assertInView(page, ".cell, nav a, .game button:not([hidden])", 44);
      const [link] = await page.links();
      await finish(page, triline(["puzzle", "solve", link]).stdout.replaceAll("\n", ""));
      await page.press("Next");
      await page.waitForSelector(".game:not(.won)");
      assert.notEqual((await page.links())[0], link);
      await page.view("rules");
      assert.match(await text(page, "main"), /No three alike/);
    });

    test("a seed gives the command line's puzzle", async () => {
      const page = await open();
      for (const [flags, fields] of [
        ["--size 10 --level hard", { width: 10, level: "hard" }],
        ["--size 6 --level medium --tidy", { width: 6, level: "medium", signs: "tidy" }],
        ["--size 7x9 --odd --level expert --signs", { width: 7, height: 9, level: "expert", signs: "scattered" }],
      ]) {
        await page.view("new");
        for (const [field, value] of Object.entries({ ...fields, seed: 12 })) await page.fill(`[name=${field}]`, value);
        await page.press("Start");
        await page.waitForSelector(".game");
        const expected = triline(`puzzle generate --seed 12 --to id ${flags}`).stdout.trim();
        assert.equal(idOf((await page.links())[0]), expected);
      }
    });

    chromiumTest("the puzzle of the day follows the date, and Tango has signs and suns", async () => {
      const page = await open();
      await page.view("new");
      await page.press("Puzzle of the day");
      await page.until("h1", /^Puzzle of \d/);
      const seed = (await text(page, "h1")).replace(/\D/g, "");
      const expected = triline(`puzzle generate --size 8 --seed ${seed} --to id`).stdout.trim();
      assert.equal(idOf((await page.links())[0]), expected);
      await page.view("new");
      await page.press("Tango");
      await page.waitForSelector(".grid.suns .sign");
      assert.match(await text(page, ".say"), /sun/);
    });

    test("pencil, undo, redo, counts and the timer", async () => {
      const page = await open();
      await page.tapCells(0, 0, 2);
      assert.match(await text(page, ".say"), /r1c3 is given/);
      assert.equal(await page.$eval(".tally", (tally) => tally.ariaLabel), "1 white, 2 blue");
      await page.press("Undo");
      assert.equal((await page.position())[0], "W");
      await page.press("Redo");
      await page.press("Pencil");
      await page.tapCells(1);
      assert.deepEqual([await page.position(), await page.marked("pencil")], [`B${CLUES.slice(1)}`, [1]]);
      await page.until(".timer", /0:0[2-9]|0:[1-9]|^[1-9]/);
    });

    chromiumTest("a broken rule is marked, but not in passing, nor when that is switched off", async () => {
      const page = await open();
      const passing = await page.evaluate(() =>
        [1, 0, 0].map((cell) => {
          document.querySelector(`[data-cell="${cell}"]`).click();
          return document.querySelectorAll(".fault").length;
        }),
      );
      assert.deepEqual(passing, [0, 0, 0]);
      await page.press("Undo");
      await page.until(".say", /three white cells in a row/);
      assert.deepEqual(await page.marked("fault"), [0, 1, 2]);
      await page.view("more");
      await page.click("[name=marks]");
      await page.click("[name=timer]");
      await page.select("[name=symbols]", "digits");
      await page.view("play");
      await page.reload();
      await page.waitForSelector(".grid.digits");
      assert.deepEqual([await page.marked("fault"), await page.$eval(".timer", (timer) => timer.hidden)], [[], true]);
    });

    test("a hint has two steps, and a mistake comes first", async () => {
      const page = await open();
      await page.press("Hint");
      await page.until(".say", /^Look at row 3\.$/);
      assert.deepEqual([await page.marked("look"), await page.marked("move")], [[12, 13, 14, 15, 16, 17], []]);
      await page.press("Show");
      assert.equal(await text(page, ".say"), JSON.parse(triline("puzzle hint --json", SAMPLE).stdout).text);
      assert.deepEqual([await page.marked("look"), await page.marked("move")], [[12, 13], [14]]);
      await page.tapCells(0);
      await page.press("Hint");
      await page.until(".say", /mistake in row 1/);
      await page.press("Show");
      assert.deepEqual(await page.marked("fault"), [0]);
    });

    chromiumTest("a whole game by keyboard", async () => {
      const page = await open();
      while (!(await page.evaluate(() => document.activeElement.matches(".cell")))) await page.keyboard.press("Tab");
      for (const [cell, mark] of [...SOLUTION.replaceAll(" ", "")].entries()) {
        if (CLUES[cell] === "-") await page.keyboard.press(mark === "W" ? "Space" : "1");
        for (const key of cell % 6 < 5 ? ["ArrowRight"] : ["ArrowDown", "Home"]) await page.keyboard.press(key);
      }
      await page.until(".say", /^Solved/);
      assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "row 6, column 1, white");
    });

    test("a pasted puzzle gets its verdict and the reason, and stays text", async () => {
      const page = await open();
      await page.view("bring");
      await page.fill("textarea", "4\nW-W-\n-W--\n-W--\n-Q--");
      await page.until(".verdict", /^Line 5, column 2/);
      await page.fill("textarea", "puzzle(1, [[_,_,0,_],");
      await page.until(".verdict", /layout that is not read[^]*\n--W-$/);
      await page.fill("textarea", "Mine\nby Anna\nW-\n--");
      await page.until(".page", /Read lines 3 to 4 as 2 rows of 2, with 1 clue/);
      await page.fill("textarea", "4\nWWW-\n----\n----\n---B");
      await page.until(".reason", /r1c1/);
      assert.deepEqual([await text(page, ".verdict"), await page.marked("fault")], ["It has no solution.", [0, 1, 2]]);
      await page.fill("textarea", "4\nWBWB\nBWBW\nWB--\nBW--");
      await page.until(".reason", /differ/);
      assert.deepEqual(await page.marked("look"), [10, 11, 14, 15]);
      await page.press("Play it");
      await page.waitForSelector(".game");
      await finish(page, "WBWBBWBWWBBWBWWB");

      const title = "<img src=x onerror=alert(1)> and co";
      await page.view("bring");
      await page.fill(
        "textarea",
        JSON.stringify({ ...JSON.parse(triline("puzzle convert --to json", SAMPLE).stdout), title }),
      );
      await page.until(".verdict", /^It has one solution\. Its level is easy\.$/);
      await page.press("Play it");
      await page.waitForSelector(".game");
      assert.deepEqual([await text(page, "h1"), await page.position()], [title, CLUES]);
    });

    chromiumTest("a puzzle from a file, or tapped in, can be stepped through, solved and searched", async () => {
      const page = await open();
      await page.view("bring");
      await page.press("Or tap it in");
      await page.fill("[name=width]", 2);
      await page.fill("[name=height]", 2);
      await page.press("Empty grid");
      await page.until(".verdict", /several/);
      await page.tapCells(0);
      await page.until(".verdict", /one solution/);
      await page.select("[name=tool]", "across");
      await page.tapCells(0);
      await page.until(".verdict", /no solution/);
      assert.deepEqual(await texts(page, ".sign"), ["="]);

      writeFileSync(
        join(folder, "sample.csv"),
        Buffer.from(`\ufeff${triline("puzzle convert --to csv", SAMPLE).stdout}`, "utf16le"),
      );
      await (await page.$("[type=file]")).uploadFile(join(folder, "sample.csv"));
      await page.until(".verdict", /easy/);
      for (const [kind, words] of [
        ["Steps", "Step by step"],
        ["Solution", "Solution"],
        ["Search", "Plain backtracking"],
      ]) {
        await page.press(kind);
        const frame = await (await page.waitForSelector(`iframe[title=${kind}]`)).contentFrame();
        await frame.waitForFunction((words) => document.body?.textContent.includes(words), {}, words);
      }
    });

    test("no-three-in-line under both kinds of line", async () => {
      const page = await open();
      await page.view("board");
      await page.tapCells(0, 8, 16);
      assert.deepEqual(await page.marked("piece"), [0, 8, 16]);
      await page.press("New board");
      await page.select("[name=lines]", "any");
      await page.press("Start");
      await page.until("h1", /any slope/);
      await page.tapCells(0, 8, 16);
      assert.deepEqual(
        [await page.marked("piece"), await page.marked("look")],
        [
          [0, 8],
          [0, 8],
        ],
      );
      await page.press("Undo");
      await page.press("Hint");
      await page.until(".say", /leads to 12 pieces/);
      await page.press("Best");
      await page.press("With the most pieces");
      await page.until(".say", /^12 is proven best/);
      const pieces = await page.marked("piece");
      const points = pieces.map((cell) => `${cell % 6} ${Math.floor(cell / 6)}\n`).join("");
      assert.match(triline("no3 check --lines any", points).stdout, /^legal and finished: 12 pieces/);
      assert.deepEqual(await (await open((await page.links())[0])).marked("piece"), pieces);
    });

    test("a position is shared as a link, and found again after the tab is closed", async () => {
      const page = await open();
      await page.tapCells(0, 0, 1);
      const [position, [, link]] = [await page.position(), await page.links()];
      await page.close();
      assert.equal(await (await open(site.url)).position(), position);
      const elsewhere = await browser.createBrowserContext();
      assert.equal(await (await openApp(elsewhere, link)).position(), position);
      await elsewhere.close();
    });

    chromiumTest("a position is saved as a picture, and printed", async () => {
      const page = await open();
      await context.setDownloadBehavior({ policy: "allow", downloadPath: join(folder, size) });
      await page.press("Share");
      for (const [kind, start] of [
        ["PNG", "\x89PNG"],
        ["SVG", "<svg"],
      ]) {
        await page.press(`Save ${kind}`);
        const file = join(folder, size, `triline.${kind.toLowerCase()}`);
        for (let tries = 0; tries < 200 && !existsSync(file); tries++) await sleep(50);
        assert.ok(readFileSync(file, "latin1").slice(0, 99).includes(start));
      }
      await page.evaluate(() => (window.print = () => (document.title = "printed")));
      await page.press("Print");
      await page.until("title", /printed/);
      await page.emulateMediaType("print");
      assert.deepEqual(await page.$$eval("#sheet img, nav, dialog", (all) => all.map((one) => one.checkVisibility())), [
        false,
        false,
        true,
      ]);
    });

    chromiumTest("long work can be cancelled, and a large grid zoomed", async () => {
      const page = await open();
      await page.view("new");
      await page.fill("[name=width]", 256);
      await page.select("[name=level]", "expert");
      await page.press("Start");
      await page.press("Cancel");
      await page.waitForSelector("#busy[hidden]");
      await page.fill("[name=width]", 30);
      await page.select("[name=level]", "easy");
      await page.press("Start");
      await page.press("Zoom");
      assert.ok(await page.$eval(".cell", (cell) => cell.offsetWidth >= 44));
      const last = (await page.position()).lastIndexOf("-");
      await page.tapCells(last);
      assert.equal((await page.position())[last], "W");
      await page.setViewport(SIDEWAYS);
      await assertInView(page, ".stage, .game button", 44);
    });

    chromiumTest("axe finds nothing serious on any view, light or dark", async () => {
      const page = await open();
      await page.evaluate(AXE);
      const scenes = [
        () => page.tapCells(0, 1).then(() => page.waitForSelector(".fault")),
        () => page.press("Share"),
        () =>
          page
            .press("Close")
            .then(() => page.press("Study"))
            .then(() => page.waitForSelector("iframe")),
        () =>
          page
            .view("bring")
            .then(() => page.fill("textarea", "4\nW---\n----\n----\n----\nr1c1 = r1c2"))
            .then(() => page.until(".reason", /differ/)),
        ...["new", "board", "rules", "more"].map((view) => () => page.view(view)),
      ];
      for (const scene of scenes) {
        await scene();
        for (const value of ["light", "dark"]) {
          await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
          const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
          const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
          assert.deepEqual(
            serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
            [],
          );
          assert.ok(await page.$eval("main", (main) => main.scrollWidth <= main.clientWidth));
        }
      }
    });
  });
}
