// A player who does hundreds of things at random, in two tabs. After each, all that a plain model remembers is still there.
// SEED picks another walk.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESK, folder } from "./harness.js";
import { setToday, withCalendar } from "./site.js";
import { installed, routeOf, useApp } from "./suite.js";

const ACTIONS = 300;
const NEXT_MARK = { "-": "W", W: "B", B: "-" };
const BACKUP = join(folder, "backup.json");

const app = useApp("chromium", DESK);

let state = Number(process.env.SEED ?? 1);
function pick(choices) {
  state = (state * 48271) % 2147483647;
  return choices[state % choices.length];
}

/**
 * A game has its positions before and after the present one, and the hints that were seen. With no `past`, its board is
 * deleted. Days are counted from the first of the walk.
 */
const model = {
  games: new Map(),
  drafts: [""],
  symbols: "colours",
  showsTimer: true,
  studied: new Set(),
  today: 0,
  bestPieces: 0,
};
let page, other, backedUp, lastCell;
let seeds = 0;

const dateOf = (day) => new Date(Date.UTC(2027, 2, 1 + day)).toISOString().slice(0, 10);
const idInView = () => page.evaluate(() => /^#play\/(.+)/.exec(location.hash)?.[1]);
const cluesOf = ({ given, past }) => String(given.map((cell) => `${cell}${past[0][cell]}`));
const idsWhere = (isWanted) => [...model.games].flatMap(([id, game]) => (isWanted(game) ? id : []));

async function remember(details = {}) {
  const [id, position, given] = [await idInView(), await page.position(), await page.marked("given")];
  if (!model.games.has(id)) model.games.set(id, { given, hints: [], ...details });
  const game = model.games.get(id);
  if (!game.past) Object.assign(game, { past: [position], future: [] });
}

async function newGame() {
  await page.start({ seed: seeds++, signs: pick(["none", "tidy"]) });
  await remember({ isTimed: true });
}

async function openDaily() {
  const day = Math.max(0, model.today - pick([0, 0, 0, 1]));
  await page.visit(`day/${dateOf(day)}/tango`, ".cell");
  await remember({ day, isTimed: true });
  assert.equal(idsWhere((game) => game.day === day).length, 1);
}

async function switchGame() {
  const ids = idsWhere(({ past, seconds }) => past && seconds === undefined);
  await (ids.length === 0 ? newGame() : page.visit(`play/${pick(ids)}`, ".cell"));
}

/** One that is not yet won. */
async function gameInView() {
  const game = model.games.get(await idInView());
  if (!game?.past || game.seconds !== undefined) await switchGame();
  return model.games.get(await idInView());
}

function step(game, position) {
  if (position === game.past.at(-1)) return;
  game.begunOn ??= model.today;
  game.past.push(position);
  game.future = [];
}

async function move() {
  const game = await gameInView();
  const marks = [...game.past.at(-1)];
  lastCell = pick([...marks.keys()].filter((cell) => !game.given.includes(cell) && cell !== lastCell));
  const taps = pick([[lastCell], [lastCell, lastCell]]);
  await page.tapCells(...taps);
  step(
    game,
    marks
      .with(
        lastCell,
        taps.reduce((mark) => NEXT_MARK[mark], marks[lastCell]),
      )
      .join(""),
  );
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

async function restart() {
  const game = await gameInView();
  await page.press("More");
  await page.press("Start again");
  step(game, [...game.past.at(-1)].map((mark, cell) => (game.given.includes(cell) ? mark : "-")).join(""));
}

/** It is followed to its end, so that none is left open. */
async function hint() {
  const game = await gameInView();
  await page.unfoldHint();
  const seen = await page.$$eval(".cell.move, .cell.fault, .counts a", (all) =>
    String(all.map((one) => one.hash ?? one.id)),
  );
  if (!game.hints.includes(seen)) game.hints.push(seen);
  await page.click(".tool.main");
  step(game, await page.position());
}

async function viewSolution() {
  const game = await gameInView();
  await page.press("More");
  await page.follow("Solution", "iframe");
  model.studied.add(cluesOf(game));
}

async function win() {
  if (pick([true, true, false])) await openDaily();
  const game = await gameInView();
  await page.win();
  const { seconds } = await page.evaluate(() =>
    JSON.parse(localStorage.getItem(`triline.game.${location.hash.slice(6)}`)),
  );
  game.wasSeen = model.studied.has(cluesOf(game));
  Object.assign(game, { seconds, past: [await page.position()], future: [], begunOn: game.begunOn ?? model.today });
}

/** Squares of a full 4 × 4, some by hand. A hint's piece may follow. */
async function playBoard() {
  await page.visit("challenge");
  await page.follow("4 × 4", ".cell");
  await page.follow("New", ".cell");
  const own = [0, 1, 6, 7, 8, 9].slice(0, pick([1, 2, 3, 4, 5, 6]));
  await page.tapCells(...own);
  await page.press("Hint");
  await page.press("Put it");
  model.bestPieces = Math.max(model.bestPieces, own.length);
}

async function followLink() {
  await gameInView();
  await page.visit(routeOf(pick(await page.links())) + pick(["", "."]), ".cell");
  await remember();
}

async function deleteGame() {
  const ids = idsWhere(({ past }) => past);
  if (ids.length < 2) return;
  const id = pick(ids);
  const game = model.games.get(id);
  await page.visit("games");
  await page.click(`[href="#play/${id}"] + button`);
  if (game.day === undefined && game.seconds === undefined) model.games.delete(id);
  else game.past = undefined;
}

async function midnight() {
  await setToday(page, dateOf(++model.today));
  await page.visit("rules");
}

async function backUp() {
  writeFileSync(BACKUP, await page.evaluate(async () => (await import("./backup.js")).backup()));
  backedUp = structuredClone(model.games);
}

/** The backup is older, so it brings back only what has been deleted since. */
async function restore() {
  if (!backedUp) return backUp();
  await page.visit("games");
  await page.leave(async () => (await page.$("[type=file]")).uploadFile(BACKUP));
  await page.press("OK");
  for (const [id, old] of structuredClone(backedUp)) {
    const game = model.games.get(id);
    if (!game) model.games.set(id, old);
    else if (!game.past && game.seconds === old.seconds) Object.assign(game, { past: old.past, future: old.future });
  }
}

async function editDraft() {
  const { drafts } = model;
  await page.visit("bring");
  const [way, cell] = [pick(["type", "tap", "undo"]), pick([2, 3, 5, 6])];
  if (way === "undo" && drafts.length > 1) {
    await page.until(".verdict", /^(It has|Line)/);
    await page.press("Undo");
    return drafts.pop();
  }
  if (way === "tap" && /^[^Q]+$/.test(drafts.at(-1))) {
    await page.until(".verdict", /^It has/);
    await page.tapCells(cell - (cell > 4 ? 3 : 2));
    return drafts.push([...drafts.at(-1)].with(cell, NEXT_MARK[drafts.at(-1)[cell]]).join(""));
  }
  drafts.push(pick(["2\nW-\n--\n", "2\nB-\n-W\n", "2\nQ-\n-B\n"].filter((text) => text !== drafts.at(-1))));
  await page.fill("textarea", drafts.at(-1));
  await page.waitForFunction(() => JSON.parse(localStorage.getItem("triline.draft")).isRead, { polling: 20 });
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
  [page, other] = [other ?? (await app.open("", withCalendar)), page];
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
  ...often(move, 10),
  ...[undo, redo, switchGame, changeTab, editDraft, hint].flatMap((action) => often(action, 3)),
  ...[followLink, reload, win, openDaily, deleteGame, restore].flatMap((action) => often(action, 2)),
  ...[newGame, changeSetting, goBack, closeTab, toggleNetwork, newRelease],
  ...[restart, viewSolution, playBoard, midnight, backUp],
];

/** Runs in the page: what a tab that was opened now would find. */
async function stored() {
  const { bestPieces, streaks, timesByClass } = await import("./results.js");
  const read = (key) => JSON.parse(localStorage.getItem(`triline.${key}`)) ?? {};
  const ids = Object.keys(localStorage).flatMap((key) => /^triline\.game\.(.+)/.exec(key)?.[1] ?? []);
  const describe = (id) => {
    const { kind, saved, hints = [], steps = [[], []] } = read(`game.${id}`);
    const board =
      saved && kind === "puzzle" ? [JSON.parse(saved).position.join(""), steps[0].length, steps[1].length] : [];
    return kind === "puzzle" ? [id, hints.length, ...board].join() : [];
  };
  const { symbols = "colours", showsTimer = true } = read("settings");
  const times = [...timesByClass().values()];
  return {
    games: ids.flatMap(describe).sort(),
    draft: read("draft").text ?? "",
    settings: [symbols, showsTimer],
    streaks: streaks(),
    bestPieces: Math.max(0, ...bestPieces().values()),
    times: [times.reduce((sum, { count }) => sum + count, 0), Math.min(9999, ...times.map(({ best }) => best))],
  };
}

/** The same, from the model. */
function expected() {
  const describe = ([id, { past, future, hints }]) =>
    [id, hints.length, ...(past ? [past.at(-1), past.length - 1, future.length] : [])].join();
  const won = [...model.games.values()].filter(({ seconds }) => seconds !== undefined);
  const runTo = (day) => (won.some((game) => game.day === day && game.begunOn === day) ? 1 + runTo(day - 1) : 0);
  const runs = Array.from({ length: model.today + 1 }, (_, day) => runTo(day));
  const times = won.filter(({ isTimed, wasSeen }) => isTimed && !wasSeen).map(({ seconds }) => seconds);
  return {
    games: [...model.games].map(describe).sort(),
    draft: model.drafts.at(-1),
    settings: [model.symbols, model.showsTimer],
    streaks: { current: runs.at(-1) || (runs.at(-2) ?? 0), longest: Math.max(...runs) },
    bestPieces: model.bestPieces,
    times: [times.length, Math.min(9999, ...times)],
  };
}

test("nothing is lost", async () => {
  page = await app.open("", withCalendar);
  await setToday(page, dateOf(0));
  await installed(page);
  const taken = [];
  for (let count = 0; count < ACTIONS; count++) {
    taken.push(pick(CHOICES));
    await taken.at(-1)();
    const story = `after ${taken
      .slice(-8)
      .map(({ name }) => name)
      .join(", ")}, at ${count}`;
    assert.deepEqual(await page.evaluate(stored), expected(), story);
    const shown = model.games.get(await idInView());
    if (shown?.past) assert.equal(await page.position(), shown.past.at(-1), story);
  }
  assert.equal(new Set(taken).size, new Set(CHOICES).size, "some action was never taken");
  assert.ok(expected().streaks.longest > 1, "the walk made no streak");
});
