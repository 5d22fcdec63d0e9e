// A player who does hundreds of things at random, in two tabs. After each, all that a plain model remembers is still there.
// SEED picks another walk.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESK } from "./harness.js";
import { installed, routeOf, useApp } from "./suite.js";

const ACTIONS = 400;
const NEXT_MARK = { "-": "W", W: "B", B: "-" };

const app = useApp("chromium", DESK);

let state = Number(process.env.SEED ?? 1);
function pick(choices) {
  state = (state * 48271) % 2147483647;
  return choices[state % choices.length];
}

/** Each game is its clues, and its positions before and after the present one. */
const model = { games: new Map(), draft: "", symbols: "colours", showsTimer: true };
let page, other;

const idInView = () => page.evaluate(() => /^#play\/(.+)/.exec(location.hash)?.[1]);

async function remember() {
  const [id, position, given] = [await idInView(), await page.position(), await page.marked("given")];
  if (!model.games.has(id)) model.games.set(id, { given, past: [position], future: [] });
}

async function newGame() {
  await page.start({ seed: pick([...Array(1000).keys()]), signs: pick(["none", "tidy"]) });
  await remember();
}

async function switchGame() {
  if (model.games.size === 0) return newGame();
  await page.visit(`play/${pick([...model.games.keys()])}`, ".cell");
}

async function gameInView() {
  if (!model.games.has(await idInView())) await switchGame();
  return model.games.get(await idInView());
}

async function move() {
  const { given, past, future } = await gameInView();
  const marks = [...past.at(-1)];
  const cell = pick([...marks.keys()].filter((cell) => !given.includes(cell)));
  await page.tapCells(cell);
  past.push(marks.with(cell, NEXT_MARK[marks[cell]]).join(""));
  future.length = 0;
}

async function undo() {
  const { past, future } = await gameInView();
  await page.keyboard.press("u");
  if (past.length > 1) future.push(past.pop());
}

async function redo() {
  const { past, future } = await gameInView();
  await page.keyboard.press("r");
  if (future.length > 0) past.push(future.pop());
}

async function followLink() {
  await gameInView();
  await page.visit(routeOf(pick(await page.links())) + pick(["", "."]), ".cell");
  await remember();
}

async function deleteGame() {
  if (model.games.size < 4) return;
  const id = pick([...model.games.keys()]);
  await page.visit("games");
  await page.click(`[href="#play/${id}"] + button`);
  model.games.delete(id);
}

async function typeDraft() {
  await page.visit("bring");
  model.draft = `${pick(["W", "B", "Q"])}-\n-${pick(["W", "B", "-"])}`;
  await page.fill("textarea", model.draft);
}

async function changeSetting() {
  await page.visit("more");
  if (pick([true, false])) return page.select("[name=symbols]", (model.symbols = pick(["suns", "digits", "crosses"])));
  await page.click("[name=timer]");
  model.showsTimer = !model.showsTimer;
}

async function goBack() {
  await page.visit("rules");
  await page.visit("learn");
  for (let step = pick([1, 2]); step > 0; step--) await page.leave(() => page.evaluate(() => history.back()));
}

async function changeTab() {
  [page, other] = [other ?? (await app.open("")), page];
  await page.bringToFront();
}

async function closeTab() {
  await other?.close();
  other = undefined;
}

async function newRelease() {
  const word = `r${state}`;
  app.site.isDown = false;
  app.site.release(word);
  await page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const { installing } = registration;
    if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  });
  if (other) return;
  await page.visit("");
  await page.press("Update to the new release");
  await page.until("title", new RegExp(word));
  await page.ready();
}

const reload = () => page.refresh();
const toggleNetwork = () => (app.site.isDown = !app.site.isDown);
const often = (action, times) => Array(times).fill(action);
const CHOICES = [
  ...often(move, 14),
  ...[undo, redo, switchGame, changeTab].flatMap((action) => often(action, 4)),
  ...[newGame, followLink, typeDraft, changeSetting, reload, goBack].flatMap((action) => often(action, 2)),
  ...[deleteGame, closeTab, toggleNetwork, newRelease],
];

/** Runs in the page: what a tab that was opened now would find. */
function stored() {
  const read = (key) => JSON.parse(localStorage.getItem(`triline.${key}`)) ?? {};
  const ids = Object.keys(localStorage).flatMap((key) => /^triline\.game\.(.+)/.exec(key)?.[1] ?? []);
  const describe = (id) => {
    const { saved, history = [[], []] } = read(`game.${id}`);
    return [id, JSON.parse(saved).position.join(""), history[0].length, history[1].length].join();
  };
  const { symbols = "colours", showsTimer = true } = read("settings");
  return { games: ids.map(describe).sort(), draft: read("draft").text ?? "", symbols, showsTimer };
}

test("nothing is lost", async () => {
  page = await app.open("");
  await installed(page);
  const taken = [];
  for (let count = 0; count < ACTIONS; count++) {
    taken.push(pick(CHOICES));
    await taken.at(-1)();
    const story = `after ${taken
      .slice(-8)
      .map(({ name }) => name)
      .join(", ")}, at ${count}`;
    const games = [...model.games].map(([id, { past, future }]) =>
      [id, past.at(-1), past.length - 1, future.length].join(),
    );
    assert.deepEqual(await page.evaluate(stored), { ...model, games: games.sort() }, story);
    const shown = model.games.get(await idInView());
    if (shown) assert.equal(await page.position(), shown.past.at(-1), story);
  }
  assert.equal(new Set(taken).size, new Set(CHOICES).size, "some action was never taken");
});
