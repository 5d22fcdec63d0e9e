// The app under a finger: where taps land, getting back from mistakes, and the editor.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertInView, folder, SAMPLE, SOLUTION, text, TOUCH, triline, useScheme } from "./harness.js";
import { CLUES, routeOf, useApp } from "./suite.js";

const app = useApp("chromium", TOUCH);
const SOLVED = SOLUTION.replaceAll(" ", "");
const textIn = (page) => page.$eval("textarea", (field) => field.value);
const storedGame = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem(`triline.game.${location.hash.slice(6)}`)));

test("on every size, a touch anywhere inside a cell changes that cell", async () => {
  const page = await app.open("rules");
  const [near, far] = [0.08, 0.92];
  for (let side = 4; side <= 30; side++) {
    await page.startEmpty(side);
    // The first three lie against the cell that was touched before, and the rest against the rim.
    const touches = [
      [side + 1, [far, far]],
      [side + 2, [near, 0.5]],
      [2 * side + 2, [0.5, near]],
      [0, [near, near]],
      [side - 1, [far, near]],
      [side * side - 1, [far, far]],
    ];
    for (const [cell, point] of touches) await page.touch(cell, point);
    await page.waitForSelector(`.W[data-cell="${side * side - 1}"]`);
    assert.deepEqual(
      await page.marked("W"),
      touches.map(([cell]) => cell).sort((a, b) => a - b),
      `${side}`,
    );
  }
});

test("a long press pencils an empty cell, and leaves a filled one alone", async () => {
  const page = await app.open();
  await page.touch(0);
  for (const cell of [0, 1]) await page.touch(cell, undefined, 0.8);
  await page.waitForSelector('.pencil[data-cell="1"]');
  assert.equal(await page.position(), `W${CLUES.slice(1)}`);
});

test("a zoomed board keeps its names in view", async () => {
  const page = await app.open("challenge");
  await page.follow("26 × 26", ".cell");
  await page.press("Zoom");
  await page.$eval(".stage", (stage) => stage.scrollTo(9999, 9999));
  await assertInView(page, ".names .rim:last-child, .row:last-child .rim", 16);
  await page.touch(675);
  await page.waitForSelector('.piece[data-cell="675"]');
});

test("a hint outlasts a pencil mark, its lesson and a reload, and counts once", async () => {
  const page = await app.open();
  await page.unfoldHint();
  const reason = await text(page, ".say");
  await page.press("Pencil");
  await page.tapCells(0);
  assert.equal(await text(page, ".say"), reason);
  await page.follow("Lesson", ".cell");
  await page.follow("Back", ".tool");
  await page.refresh();
  await page.press("Fill in");
  await page.press("Undo");
  await page.unfoldHint();
  assert.deepEqual((await storedGame(page)).hints, ["pair"]);
});

test("a second tap on the last Fill in does not leave the win", async () => {
  const page = await app.open();
  while ((await page.position()).includes("-")) {
    await page.unfoldHint();
    const isLast = (await page.position()).split("-").length - 1 === (await page.marked("move")).length;
    await page.click(".tool.main", { count: isLast ? 2 : 1 });
  }
  await page.press("Share result");
  assert.equal(await page.position(), SOLVED);
});

test("Clear takes only wrong cells, and one step goes back to before the first mistake", async () => {
  const page = await app.open();
  await page.tapCells(14, 6, 7, 7, 8, 8, 10, 10, 35, 35);
  const slipped = await page.position();
  assert.deepEqual(
    [...slipped].flatMap((mark, cell) => (mark === "-" || mark === SOLVED[cell] ? [] : cell)),
    [7],
  );
  await page.unfoldHint();
  await page.press("Clear");
  assert.equal(await page.position(), [...slipped].with(7, "-").join(""));
  await page.press("Undo");
  await page.press("Hint");
  await page.press("Back to before my first mistake");
  await page.until(".say", /before your first mistake/);
  assert.equal(await page.position(), [...CLUES].with(14, "W").with(6, "W").join(""));
  await page.press("Undo");
  assert.deepEqual([await page.position(), (await storedGame(page)).hints], [slipped, ["mistake"]]);
});

test("the editor's text and grid stay in step, and a sign is tapped with no mode", async () => {
  const page = await app.open("bring");
  await page.fill("textarea", "4\n----\n----\n----\n----\nr1c1 = r1c2\n");
  await page.until(".verdict", /several/);
  await page.$eval(".editor", (editor) => editor.scrollIntoView());
  await page.touch(1, [0.05, 0.5]);
  await page.waitForSelector(".sign.different");
  await page.touch(5);
  await page.waitForSelector(".W.given");
  await page.select("[name=tool]", "move");
  await page.tapCells(15);
  assert.equal(await textIn(page), "4\n----\n-W--\n----\n----\nr1c1 x r1c2\n");
  await page.focus("textarea");
  await page.$eval("textarea", (field) => field.setSelectionRange(2, 2));
  await page.keyboard.press("Delete");
  await page.until(".verdict", /^Line/);
  await page.keyboard.press("B");
  await page.until(".verdict", /^It has/);
  await page.press("More ways to read it");
  await page.click("[name=odd]");
  await page.until(".verdict", /^It has/);
  assert.equal(await page.position(), "B----W---------W");
  for (let step = 0; step < 3; step++) await page.press("Undo");
  assert.deepEqual([await page.position(), (await textIn(page)).slice(0, 7)], ["-----W----------", "4\n----\n"]);
});

test("a setter adds a clue with a tap, and sees where the puzzle is hard", async () => {
  const page = await app.open("bring");
  await page.fill("textarea", "WBWB\nBWBW\nWB--\nB---");
  await page.press("r3c3 blue (easy)");
  await page.until(".verdict", /one solution/);
  await page.click("[name=map]");
  await page.until(".reason", /^It takes/);
  assert.deepEqual(await page.marked("easy"), [11, 13, 14, 15]);
});

test("a doubt in a picture is on the screen before anything else, and one tap settles it", async () => {
  const page = await app.open();
  await page.$eval('[data-cell="8"]', (cell) =>
    cell.style.setProperty("--ground", "repeating-linear-gradient(red 0 4px, lime 4px 8px)"),
  );
  await page.screenshot({ path: join(folder, "stained.png") });
  await page.visit("bring");
  await (await page.$("[type=file]")).uploadFile(join(folder, "stained.png"));
  await page.until(".doubt", /What is in row 2, column 3/);
  await assertInView(page, ".doubt", 100);
  assert.equal(await page.$eval(".verdict", (verdict) => verdict.checkVisibility()), false);
  await page.press("empty");
  await page.follow("Play it, with hints", ".tool");
  assert.equal(await page.position(), CLUES);
});

test("a Tango's link keeps its symbols, and Steps starts from the position, in the dark", async () => {
  const page = await app.open("rules");
  await page.start({ signs: "tidy", seed: 1 });
  const [link] = await page.links();
  await page.evaluate(() => localStorage.clear());
  await page.visit(routeOf(link), ".grid.suns");
  assert.equal(triline(["puzzle", "check", link]).stdout, "unique\n");

  await useScheme(page, "dark");
  await page.visit("bring");
  await page.fill("textarea", SAMPLE);
  await page.until(".verdict", /one solution/);
  await page.select("[name=tool]", "move");
  await page.tapCells(14);
  await page.press("Every step");
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForSelector(".player");
  assert.doesNotMatch(await frame.content(), /r3c3 is white/);
  assert.match(await frame.content(), /r\dc\d is white/);
  assert.equal(await frame.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 24, 36)");
});
