// The pages that the command line writes, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { DESK, PHONE, SAMPLE, SIDEWAYS, SOLUTION } from "./harness.js";
import { assertInView, folder, launch, newPage, text, texts, triline } from "./harness.js";

const NASTY = `<script>alert("x")</script> & 'it'`;

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    let browser;
    let pages = 0;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());

    /** Opens the page that a command writes. `page.ran` is what the terminal saw. */
    async function open(command, input = "", viewport = PHONE, flags = []) {
      const file = join(folder, `${name}-${++pages}.html`);
      const page = await newPage(browser, viewport);
      Object.assign(page, { file, ran: triline([...command.split(" "), ...flags, "-o", file], input) });
      await page.goto(`file://${file}`);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.deepEqual([page.faults, page.fetched.filter((url) => url !== `file://${file}`)], [[], []]);
      return page;
    }
    const frame = async (page) => parseInt(await text(page, "#frame"));
    const count = (page, selector) => page.$$eval(selector, (all) => all.length);

    test("the default animation races plain backtracking against inference", async () => {
      const page = await open("puzzle solve --animate", SAMPLE, DESK, ["--title", NASTY]);
      assert.equal(await text(page, "h1"), NASTY);
      assert.deepEqual(await texts(page, "h2"), ["Plain backtracking", "Inferring first"]);
      await page.click("#guess");
      assert.match(
        (await texts(page, ".caption")).join("|"),
        /^Guess: r1c1 is white\.\|Forced: .*, as .*three in a row/,
      );
      await page.click("#conflict");
      assert.match(await text(page, ".caption"), /^Conflict: r1c1, r1c2 and r1c3 are three white cells in a row/);
      assert.equal(await count(page, ".track:first-child .marks use"), 3);
      const tree = () => page.$eval(".tree .edges", (path) => path.getAttribute("d").length);
      const young = await tree();
      await page.click("#undo");
      assert.match(await text(page, ".caption"), /^Undo/);
      await page.keyboard.press("End");
      assert.ok((await tree()) > young);
      const [, nodes, , conflicts] = triline("puzzle solve --strategy naive --stats", SAMPLE).stderr.split(" ");
      assert.ok((await text(page, ".counters")).includes(`nodes ${nodes} · conflicts ${conflicts} · depth`));
      await page.waitForFunction(() => !document.querySelector(".tracks").textContent.includes("c1 empty"));
      const spoken = await texts(page, ".spoken td");
      assert.equal(spoken[2], "r1c3 given white");
      assert.equal(
        spoken.map((cell) => (cell.includes("blue") ? "B" : "W")).join(""),
        SOLUTION.replaceAll(" ", "").repeat(2),
      );
      assert.deepEqual(page.faults, []);
    });

    test("keys, buttons and the slider agree, after Back too", async () => {
      const page = await open("puzzle solve --animate", SAMPLE);
      await page.keyboard.press("ArrowRight");
      await page.focus("#next");
      await page.keyboard.press(" ");
      assert.equal(await text(page, "#play"), "Pause");
      await page.focus("#speed");
      await page.keyboard.press(" ");
      assert.equal(await text(page, "#play"), "Play");
      await page.click("#first");
      await page.click("#next");
      await page.click("#next");
      await page.click("#back");
      assert.equal(await frame(page), 2);
      await page.click("#play");
      await page.waitForFunction(() => document.querySelector("#slider").value > 3);
      await page.click("#slider");
      assert.ok((await frame(page)) > 10);
      writeFileSync(join(folder, "away.html"), "<!DOCTYPE html><title>Away</title>");
      await page.goto(`file://${join(folder, "away.html")}`);
      await page.evaluate(() => setTimeout(() => history.back()));
      await page.waitForSelector("#slider", { visible: true });
      await page.waitForFunction(() => {
        const shown = parseInt(document.querySelector("#frame").textContent);
        return document.readyState === "complete" && Number(document.querySelector("#slider").value) + 1 === shown;
      });
    });

    test("a phone has the rule, a board, its reason, the legend and the controls in view, either way up", async () => {
      const large = triline("puzzle generate --size 14 --level hard --seed 1").stdout;
      const commands = [
        ["puzzle solve --animate", SAMPLE],
        ["puzzle solve --animate --strategy naive,auto,random", SAMPLE],
        ["puzzle hint --all", large],
        ["no3 solve --size 9 --animate", ""],
      ];
      for (const viewport of [PHONE, SIDEWAYS]) {
        for (const [command, input] of commands) {
          const page = await open(command, input, viewport);
          await page.click("#next");
          await assertInView(page, ".track:not(.unchosen) .board svg", 110);
          await assertInView(page, ".track:not(.unchosen) .caption", 26);
          await assertInView(page, ".rule, .legend", 20);
          await assertInView(page, ".controls :is(button, select, input), .tabs button", 44);
          const sizes = await page.$$eval("main :is(span, p, h2)", (all) =>
            all.map((one) => getComputedStyle(one).fontSize),
          );
          assert.ok(sizes.every((size) => parseFloat(size) >= 10));
        }
      }
    });

    test("a phone shows one track at its full width, and follows the work on a large grid", async () => {
      const large = triline("puzzle generate --size 30 --level easy --seed 1").stdout;
      const page = await open("puzzle solve --animate --strategy auto,random", large, { width: 390, height: 800 });
      await page.click(".tabs button:last-child");
      for (let step = 0; step < 25; step++) {
        await page.keyboard.press("ArrowRight");
        const [board, mark, labels] = await page.$eval(".track:last-child .board", (board) => {
          const box = (element) => element.getBoundingClientRect().toJSON();
          return [
            box(board),
            box(board.querySelector(".marks").lastChild),
            [...board.querySelectorAll(".column")].map(box),
          ];
        });
        assert.ok(board.width > 330 && mark.width > 18, JSON.stringify([board, mark]));
        assert.ok(
          mark.left >= board.left && mark.right <= board.right && mark.top >= board.top && mark.bottom <= board.bottom,
        );
        assert.ok(labels.slice(1).every((label, index) => label.left > labels[index].right + 3));
      }
      await page.click("#zoom");
      assert.equal(await count(page, ".track:last-child .window"), 0);
    });

    test("every page states the terminal's outcome", async () => {
      for (const flags of ["--size 30 --timeout 0.2 --strategy naive", "--size 7 --symmetry mirror", "--size 6"]) {
        for (const command of [`no3 solve --lines any ${flags}`, `no3 solve --lines any --animate ${flags}`]) {
          const page = await open(command);
          assert.ok((await text(page, ".outcome")).endsWith(page.ran.stderr.trim()), command);
          assert.match(await text(page, "main"), /goal is the most pieces.*line of any slope/s);
          assert.doesNotMatch(await text(page, ".legend"), /given/);
        }
      }
      const empty = `40\n${`${"-".repeat(40)}\n`.repeat(40)}`;
      for (const animate of ["", " --animate"]) {
        const none = await open(`puzzle solve${animate}`, "4\nBB--\nBB--\n--BB\nB---\n");
        assert.match(await text(none, ".outcome"), /No solution\./);
        const late = await open(`puzzle solve --strategy naive --timeout 0.05${animate}`, empty);
        assert.match(await text(late, ".outcome"), /Unknown: out of time\./);
      }
    });

    test("an illegal board shows every piece, and the line through three", async () => {
      for (const animate of ["", " --animate"]) {
        const page = await open(`no3 check --size 6${animate}`, "A0 B1 C2 D0 F5");
        await page.keyboard.press("End");
        await page.waitForFunction(() => document.querySelectorAll(".spoken td").length === 5);
        assert.match(await text(page, ".outcome"), /Illegal: A 0, B 1 and C 2 are in a line\./);
        assert.match(await text(page, ".legend"), /three in a line/);
      }
    });

    test("a search ends on no step that it did not take", async () => {
      writeFileSync(join(folder, "start.txt"), "A0 B1 F4");
      const page = await open("no3 solve --size 6 --from start.txt --animate");
      const shots = JSON.parse(await text(page, "#animation")).tracks[0].frames;
      assert.ok(
        shots.every((shot, index) => shot.action !== "forced" || ["guess", "forced"].includes(shots[index - 1].action)),
      );
      // A board that it finds before the end gives way only to that of the faster search, and says so.
      const early = shots
        .slice(0, -1)
        .flatMap((shot, index) => (["solved", "ended"].includes(shot.action) ? [index] : []));
      assert.ok(early.every((index) => shots[index + 1].caption.includes("faster search")));
    });

    test("a thinned race keeps every track moving, and a walkthrough keeps every step", async () => {
      const hard = triline("puzzle generate --size 10 --level hard --seed 1").stdout;
      const race = await open("puzzle solve --animate --strategy naive,auto --frames 100", hard);
      await race.click("#next");
      assert.ok((await texts(race, ".counters")).every((counters) => !counters.startsWith("step 0 ")));
      assert.match(await text(race, "main"), /Thinned \(Plain backtracking\)/);
      const large = triline("puzzle generate --size 64 --level easy --seed 1").stdout;
      const steps = triline("puzzle hint --all", large).stdout.trim().split("\n").length;
      assert.equal(await text(await open("puzzle hint --all", large), "#frame"), `1 / ${steps + 1}`);
    });

    test("hints open on a mistake, and signs lie over marks", async () => {
      writeFileSync(join(folder, "changed.txt"), SAMPLE.replace("--W-B-", "--B-B-"));
      const page = await open("puzzle hint --from changed.txt", SAMPLE);
      assert.match(await text(page, ".caption"), /^Mistake: r1c3 is a given/);
      assert.equal(await count(page, ".marks use"), 1);
      assert.equal((await texts(page, ".spoken td"))[2], "r1c3 given, changed to blue");
      const tango = await open("puzzle hint --all", triline("puzzle generate --size 6 --signs --seed 1").stdout);
      assert.equal(await count(tango, ".marks + [href='#signs']"), 1);
      assert.match(await text(tango, ".legend"), /empty.*neighbours are.*forced.*the reason/s);
    });

    test("the tree keeps clear of the words under a small board", async () => {
      const page = await open("puzzle solve --all --animate", `4\n${"----\n".repeat(4)}`, DESK);
      const [tree, name] = await Promise.all(
        [".tree", "h2"].map((part) => page.$eval(part, (one) => one.getBoundingClientRect().toJSON())),
      );
      assert.ok(tree.bottom <= name.top || tree.top >= name.bottom, JSON.stringify([tree, name]));
    });

    test("several boards on a page each have a heading of their own", async () => {
      const headings = await texts(await open("no3 solve --size 4 --all"), "h1");
      assert.ok(headings.length > 1 && new Set(headings).size === headings.length, headings.join("|"));
    });

    test("a large board makes a small page", async () => {
      const page = await open("no3 solve --size 1000");
      assert.ok(statSync(page.file).size < 1e6);
      assert.equal(await count(page, ".board circle"), 2000);
    });

    test("a page shows its result without scripts, and prints without controls", async () => {
      const page = await open("puzzle solve --animate", SAMPLE, DESK);
      await page.pdf({ path: join(folder, "printed.pdf") });
      const printed = execFileSync("pdftotext", [join(folder, "printed.pdf"), "-"], { encoding: "utf8" });
      assert.ok(printed.includes("In the end: Solved.") && !printed.includes("Guess ›"), printed);
      writeFileSync(join(folder, "bare.html"), `<iframe sandbox width="900" height="700" src="${page.file}"></iframe>`);
      await page.goto(`file://${join(folder, "bare.html")}`);
      const bare = await (await page.$("iframe")).contentFrame();
      assert.deepEqual(await texts(bare, ".caption"), ["Solved.", "Solved."]);
      assert.ok((await texts(bare, ".spoken td")).every((cell) => /white|blue/.test(cell)));
    });
  });
}
