// A puzzle of the user's own: as text, a file, taps or a screenshot.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { DESK, folder, SAMPLE, text, triline } from "./harness.js";
import { CLUES, installed, LINK, routeOf, useApp } from "./suite.js";

const upload = async (page, name) => (await page.$("[type=file]")).uploadFile(join(folder, name));

function pictureOf(puzzle) {
  assert.equal(triline("puzzle convert -o shot.png", puzzle).status, 0);
  return [...readFileSync(join(folder, "shot.png"))];
}

for (const name of ["chromium", "firefox"]) {
  describe(`text and pictures, in ${name}`, () => {
    const app = useApp(name, DESK);

    test("a pasted puzzle gets its verdict and the reason, and stays text", async () => {
      const page = await app.open("bring");
      await page.fill("textarea", "4\nW-W-\n-W--\n-W--\n-Q--");
      await page.until(".verdict", /^Line 5, column 2/);
      await page.fill("textarea", "puzzle(1, [[_,_,0,_],");
      await page.until(".verdict", /layout that is not read[^]*\n--W-$/);
      await page.fill("textarea", "Mine\nby Anna\nW-\n--");
      await page.until(".page", /Read lines 3 to 4 as 2 rows of 2, with 1 clue/);
      await page.fill("textarea", "4\nWWW-\n----\n----\n---B");
      await page.until(".reason", /cannot all hold/);
      assert.deepEqual(
        [await text(page, ".verdict"), await page.marked("fault, .cell.move")],
        ["It has no solution.", [0, 1, 2]],
      );
      await page.fill("textarea", "4\nWBWB\nBWBW\nWB--\nBW--");
      await page.until(".reason", /4 cells are undetermined/);
      assert.deepEqual(await page.marked("undetermined"), [10, 11, 14, 15]);
      await page.follow("Solution", "iframe");
      await page.until(".viewer p", /several solutions/);

      const title = "<img src=x onerror=alert(1)> and co";
      const puzzle = JSON.parse(triline("puzzle convert --to json", SAMPLE).stdout);
      await page.visit("bring");
      await page.fill("textarea", JSON.stringify({ ...puzzle, title }));
      await page.until(".verdict", /^It has one solution\. Its level is easy\.$/);
      await page.follow("Play it, with hints", ".tool");
      assert.deepEqual([await text(page, "h1"), await page.position()], [title, CLUES]);
    });

    test("a screenshot of a game in progress is read with its moves, and a hint names the mistake", async () => {
      const playing = await app.open();
      await playing.tapCells(14, 6, 6);
      const position = await playing.position();
      await playing.screenshot({ path: join(folder, "screen.jpeg") });
      assert.ok(![...app.site.sent.keys()].some((file) => file.includes("screenshots")));
      await playing.visit("bring");
      await upload(playing, "screen.jpeg");
      await playing.until(".verdict", /one solution/);
      await playing.waitForSelector(".picture canvas");
      await playing.until(".reason", /mistake/);
      await playing.follow("Play it, with hints", ".tool");
      assert.deepEqual([await playing.position(), (await playing.marked("given")).length], [position, 9]);
      await playing.press("Hint");
      await playing.until(".say", /mistake/);

      await playing.tapCells(6);
      await playing.follow("Back", ".cell");
      await playing.follow("Play it, with hints", ".tool");
      assert.equal(await playing.position(), position);
    });
  });
}

describe("the rest", () => {
  const app = useApp();

  test("a puzzle from a file, or tapped in, can be stepped through, solved and searched", async () => {
    const page = await app.open("bring");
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
    assert.ok(await page.$(".sign.same"));

    const table = triline("puzzle convert --to csv", SAMPLE).stdout;
    writeFileSync(join(folder, "sample.csv"), Buffer.from(`\ufeff${table}`, "utf16le"));
    await upload(page, "sample.csv");
    await page.until(".verdict", /easy/);
    for (const [way, title, words] of [
      ["Every step", "Steps", "Step by step"],
      ["Solution", "Solution", "Solution"],
      ["Search", "Search", "Plain backtracking"],
    ]) {
      await page.press(way);
      const frame = await (await page.waitForSelector(`iframe[title=${title}]`)).contentFrame();
      await frame.waitForFunction((words) => document.body?.textContent.includes(words), {}, words);
    }
  });

  test("a draft, its file, its taps and its switch outlast a link, a new game and a reload", async () => {
    const page = await app.open("bring");
    writeFileSync(join(folder, "mine.txt"), SAMPLE);
    await upload(page, "mine.txt");
    await page.until(".verdict", /one solution/);
    await page.tapCells(0, 0);
    await page.click("[name=unique]");
    await page.visit(LINK, ".tool");
    await page.start({});
    await page.visit("bring");
    await page.refresh();
    await page.waitForSelector(".cell");
    const kept = [
      await page.position(),
      await text(page, ".chooser small"),
      await page.$eval("[name=unique]", (box) => box.checked),
    ];
    assert.deepEqual(kept, [`B${CLUES.slice(1)}`, "mine.txt", true]);
  });

  test("a pasted link keeps its moves, and a reload keeps the puzzle that is studied", async () => {
    const page = await app.open();
    await page.tapCells(0, 0);
    const [, link] = await page.links();
    await page.start({ width: 8, height: 8 });
    await page.visit("bring");
    await page.fill("textarea", `Can you finish this (${link})? I am stuck.`);
    await page.until(".verdict", /one solution/);
    assert.equal(await page.position(), `B${CLUES.slice(1)}`);
    await page.follow("Solution", "iframe");
    const shown = () => page.waitForSelector("iframe").then((frame) => frame.evaluate(({ srcdoc }) => srcdoc));
    const before = await shown();
    await page.refresh();
    assert.equal(await shown(), before);
    assert.ok(routeOf(page.url()).endsWith(routeOf(link)));
  });

  test("a picture is pasted or dropped on any view, or shared to the app", async () => {
    const [page, bytes] = [await app.open("rules"), pictureOf(SAMPLE)];
    await installed(page);
    const give = (way, bytes) => {
      const files = new DataTransfer();
      files.items.add(new File([new Uint8Array(bytes)], `${way}.png`, { type: "image/png" }));
      if (way === "paste") return void dispatchEvent(new ClipboardEvent(way, { clipboardData: files }));
      if (way === "drop") return void dispatchEvent(new DragEvent(way, { dataTransfer: files }));
      const form = Object.assign(document.createElement("form"), {
        method: "POST",
        action: "shared",
        enctype: "multipart/form-data",
      });
      form.append(
        Object.assign(document.createElement("input"), { type: "file", name: "picture", files: files.files }),
      );
      document.body.appendChild(form).submit();
    };
    for (const way of ["paste", "drop", "share"]) {
      await page.leave(() => page.evaluate(give, way, bytes), ".chooser");
      await page.until(".chooser small", new RegExp(way));
      await page.waitForSelector(".editor:has(.cell) canvas");
      assert.equal(await page.position(), CLUES);
      await page.visit("rules");
    }
  });

  test("a reading with no solution is not played in silence, and is mended with a tap", async () => {
    const page = await app.open("bring");
    pictureOf(SAMPLE.replace("--W-B-", "W-W-B-"));
    await upload(page, "shot.png");
    await page.until(".verdict", /no solution/);
    await page.until(".doubt", /^Check the reading/);
    assert.equal(await page.$eval(".editor .main", (play) => play.checkVisibility()), false);
    await page.press("r1c1 blue (one solution)");
    await page.until(".verdict", /one solution/);
    await page.follow("Play it, with hints", ".tool");
  });

  test("a picture with no grid, and a damaged one, are refused", async () => {
    const page = await app.open("rules");
    await page.screenshot({ path: join(folder, "words.png") });
    writeFileSync(join(folder, "cut.png"), Buffer.from(pictureOf(SAMPLE).slice(0, 200)));
    await page.visit("bring");
    await upload(page, "words.png");
    await page.until(".verdict", /[Nn]o .*grid/);
    await page.press("Empty grid");
    await page.waitForSelector(".editor:has(.cell) .picture canvas");
    await upload(page, "cut.png");
    await page.until(".verdict", /damaged/);
    await page.press("Undo");
    await page.waitForSelector(".editor:has(.cell) .picture canvas");
  });
});
