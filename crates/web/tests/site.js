// The built app on a local server, under a path of its own, and a player's hands.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { newPage, PHONE, ROOT, triline } from "./harness.js";

const BASE = "/some/path/";
const KINDS = {
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".html": "text/html",
  ".json": "application/json",
};

/** `site.edit` may change a file on its way out, `site.sent` keeps what went, and `site.isDown` cuts the network. */
export async function serve() {
  const site = { edit: (_name, bytes) => bytes, sent: new Map(), isDown: false };
  const server = createServer(async (request, response) => {
    if (site.isDown) return response.destroy();
    const path = new URL(request.url, site.url).pathname;
    const name = path.slice(BASE.length) || "index.html";
    const bytes = path.startsWith(BASE) && (await readFile(join(ROOT, "target/site", name)).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    site.sent.set(name, bytes);
    response.writeHead(200, { "Content-Type": KINDS[extname(name)] ?? "application/octet-stream" });
    response.end(site.edit(name, bytes));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}${BASE}`;
  site.release = (word) => {
    site.edit = (name, bytes) => {
      if (name === "offline.js") return String(bytes).replace('RELEASE = "', `RELEASE = "${word} `);
      return name === "index.html" ? String(bytes).replace("<title>", `<title>${word} `) : bytes;
    };
  };
  site.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}

/** The latest of the controls that have this name and can be pressed, which is that of a dialog if one is open. */
function controlNamed(name) {
  const isNamed = (control) =>
    [control.ariaLabel, control.textContent, control.querySelector("strong")?.textContent].includes(name);
  const controls = [...document.querySelectorAll("button, summary, a")];
  return controls.findLast(
    (control) =>
      isNamed(control) && !control.closest(".fresh") && control.checkVisibility({ visibilityProperty: true }),
  );
}

/** A tab with the app in it. Tabs of one `context` share their storage. `prepare` runs before the page is fetched. */
export async function openApp(context, url, viewport = PHONE, prepare = () => {}) {
  const page = await newPage(context, viewport);
  page.setDefaultTimeout(30_000);
  const until = (selector, pattern) =>
    page.waitForFunction(
      (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent ?? ""),
      { polling: 20 },
      selector,
      pattern.source,
    );
  const ready = () => page.waitForSelector("#view > :not(.starting) h1");
  /** Does something that leads to another view, and waits until that view has `selector`. */
  const leave = async (act, selector = "h1") => {
    await page.$eval("#view > *", (view) => view.classList.add("left"));
    await act();
    await page.waitForSelector(`#view > :not(.left, .starting) ${selector}`);
  };
  const press = async (name) => (await page.waitForFunction(controlNamed, { polling: 20 }, name)).click();
  const follow = (name, selector) => leave(() => press(name), selector);
  const visit = (route, selector) => {
    const go = (hash) => (location.hash === hash ? dispatchEvent(new Event("hashchange")) : (location.hash = hash));
    return leave(() => page.evaluate(go, route ? `#${route}` : ""), selector);
  };
  const refresh = () => page.reload().then(ready);
  const tapCells = async (...cells) => {
    for (const cell of cells) await page.click(`[data-cell="${cell}"]`);
  };
  /** A finger 30 pixels wide, at a point of a cell from 0 to 1 each way. The page's viewport must have touch. */
  const touch = async (cell, [across, down] = [0.5, 0.5], seconds = 0.05) => {
    const box = await page.$eval(`[data-cell="${cell}"]`, (one) => one.getBoundingClientRect().toJSON());
    const finger = { x: box.x + across * box.width, y: box.y + down * box.height, radiusX: 15, radiusY: 15 };
    page.session ??= await page.createCDPSession();
    // The times are given, so that a busy machine makes no long press of a tap.
    const now = Date.now() / 1000;
    await page.session.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [finger],
      timestamp: now - seconds,
    });
    await page.session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: now });
  };
  /** Opens an empty grid as a game. */
  const startEmpty = async (side) => {
    const id = triline(
      "puzzle convert --odd --to id",
      `${side}\n` + `${"-".repeat(side)}\n`.repeat(side),
    ).stdout.trim();
    await visit(`puzzle=${id}`, ".tool");
  };
  /** Presses the hint's button until its last beat. */
  const unfoldHint = async () => {
    const name = () => page.$eval(".tool.main", (button) => button.textContent);
    if ((await name()) === "Hint") await press("Hint").then(() => until(".tool.main", /^(?!Hint)/));
    while (["Show", "Next"].includes(await name())) await page.$eval(".tool.main", (button) => button.click());
  };
  const fill = (selector, value) =>
    page.$eval(
      selector,
      (field, value) => {
        field.value = value;
        ["input", "change"].forEach((kind) => field.dispatchEvent(new Event(kind, { bubbles: true })));
      },
      String(value),
    );
  const marked = (name) => page.$$eval(`.cell.${name}`, (all) => all.map((cell) => Number(cell.dataset.cell)));
  const position = () =>
    page.$$eval(".cell", (all) =>
      all.map((cell) => ["W", "B"].find((mark) => cell.matches(`.${mark}:not(.pencil, .supposed)`)) ?? "-").join(""),
    );
  const links = async () => {
    await press("More");
    await press("Share or print");
    const all = await page.$$eval("dialog[open] input", (fields) => fields.map((field) => field.value));
    await press("Close");
    return all;
  };
  /** Fills in the form for a new game. */
  const choose = async ({ level = "easy", signs = "none", ...fields }) => {
    await visit("new");
    for (const value of [level, signs]) await page.click(`[value=${value}]`);
    for (const [name, value] of Object.entries(fields)) await fill(`[name=${name}]`, value);
  };
  const start = (fields) => choose(fields).then(() => follow("Start", ".cell"));
  /** Solves the puzzle that is in play, with keys. */
  const win = async () => {
    const solution = triline(["puzzle", "solve", (await links())[0]]).stdout.replaceAll("\n", "");
    await page.$$eval(
      ".cell",
      (all, solution) =>
        all.forEach((cell, index) => {
          cell.click();
          cell.dispatchEvent(new KeyboardEvent("keydown", { key: solution[index], bubbles: true }));
        }),
      solution,
    );
    await page.waitForSelector(".win");
  };
  await prepare(page);
  await page.goto(url);
  await ready();
  const hands = { until, ready, leave, press, follow, visit, refresh, tapCells, fill, marked, position, links };
  return Object.assign(page, hands, { touch, choose, start, startEmpty, unfoldHint, win });
}

/** Runs in the page: lets a test move the calendar of all its tabs. Their clocks run on. */
function shiftCalendar() {
  const Real = Date;
  const now = () => Real.now() + Number(localStorage.getItem("shift"));
  globalThis.setToday = (date) => localStorage.setItem("shift", new Real(`${date}T12:00`) - Real.now());
  globalThis.Date = class extends Real {
    constructor(...parts) {
      super(...(parts.length > 0 ? parts : [now()]));
    }
    static now = now;
  };
}

export const withCalendar = (page) => page.evaluateOnNewDocument(shiftCalendar);
export const setToday = (page, date) => page.evaluate((date) => globalThis.setToday(date), date);
