// Every screen of the app, each as the steps that lead to it from the one before.

import { LINK } from "./suite.js";

async function hintUntil(page, isFarEnough) {
  while (!(await isFarEnough())) {
    const before = await page.$eval(".say", (say) => say.textContent);
    await page.click(".tool.main");
    await page.waitForFunction(
      (before) => document.querySelector(".say").textContent !== before,
      { polling: 20 },
      before,
    );
  }
}

export const SCENES = {
  home: (page) => page.visit("", ".today .card:last-child path:not(.empty)[d^=M]"),
  primer: (page) => page.visit("primer"),
  new: (page) => page.visit("new"),
  fault: async (page) => {
    await page.visit(LINK, ".tool");
    await page.tapCells(0, 1);
    await page.waitForSelector(".fault");
  },
  menu: (page) => page.press("More"),
  share: (page) => page.press("Share or print"),
  hint: async (page) => {
    await page.start({ width: 8, height: 8, level: "expert", seed: 1 });
    await hintUntil(page, () => page.$(".fault"));
  },
  tango: async (page) => {
    await page.start({ width: 6, height: 6, level: "medium", signs: "tidy", seed: 2 });
    await hintUntil(page, () => page.$(".move"));
  },
  win: (page) => page.win(),
  result: (page) => page.press("Share result"),
  large: (page) => page.start({ width: 14, height: 14, seed: 1 }).then(() => page.tapCells(20)),
  study: (page) => page.visit("study", "iframe"),
  days: (page) => page.visit("days"),
  lessons: (page) => page.visit("learn"),
  lesson: (page) => page.visit("learn/last-cell", ".cell"),
  bring: (page) => page.visit("bring"),
  editor: async (page) => {
    await page.fill("textarea", "4\nW---\n----\n----\n----\nr1c1 = r1c2");
    await page.until(".reason", /undetermined/);
    await page.$eval(".editor", (editor) => editor.scrollIntoView());
  },
  challenge: (page) => page.visit("challenge"),
  board: (page) => page.follow("6 × 6", ".cell").then(() => page.tapCells(1, 8, 10, 19, 29, 15)),
  largest: async (page) => {
    await page.visit("challenge");
    await page.follow("26 × 26", ".cell");
    await page.tapCells(1, 8, 100, 152);
  },
  games: (page) => page.visit("games"),
  resume: (page) => page.visit("", ".resume"),
  rules: (page) => page.visit("rules"),
  settings: (page) => page.visit("more"),
};
