// The built app on a local server, under a path of its own, and a player's hands.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { newPage, PHONE, ROOT } from "./harness.js";

const BASE = "/some/path/";
const KINDS = {
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".html": "text/html",
  ".json": "application/json",
};

/** `site.edit` may change a file on its way out, and `site.sent` keeps what went. */
export async function serve() {
  const site = { edit: (_name, bytes) => bytes, sent: new Map() };
  const server = createServer(async (request, response) => {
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
  site.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}

/** A tab with the app in it. Tabs of one `context` share their storage. */
export async function openApp(context, url, viewport = PHONE) {
  const page = await newPage(context, viewport);
  page.setDefaultTimeout(60_000);
  const until = (selector, pattern) =>
    page.waitForFunction(
      (selector, source) => new RegExp(source).test(document.querySelector(selector)?.textContent ?? ""),
      { polling: 20 },
      selector,
      pattern.source,
    );
  const press = async (name) => {
    const found = await page.waitForSelector(`xpath/(//button|//summary)[text()="${name}"][not(@hidden)]`);
    await found.click();
  };
  const view = async (name) => {
    await page.click(`nav a[href="#${name}"]`);
    await page.waitForSelector(`nav a[href="#${name}"][aria-current]`);
  };
  const tap = async (...cells) => {
    for (const cell of cells) await page.click(`[data-cell="${cell}"]`);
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
      all.map((cell) => (cell.matches(".W:not(.pencil)") ? "W" : cell.matches(".B:not(.pencil)") ? "B" : "-")).join(""),
    );
  const links = async () => {
    await press("Share");
    const all = await page.$$eval("dialog input", (fields) => fields.map((field) => field.value));
    await press("Close");
    return all;
  };
  await page.goto(url);
  await page.waitForSelector(".cell");
  return Object.assign(page, { until, press, view, tapCells: tap, fill, marked, position, links });
}
