// What the browser tests share. TRILINE, CHROMIUM and FIREFOX name the programs.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import puppeteer from "puppeteer-core";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const PHONE = { width: 360, height: 560 };
export const TOUCH = { ...PHONE, isMobile: true, hasTouch: true };
export const SIDEWAYS = { width: 560, height: 360 };
export const DESK = { width: 1280, height: 800 };
export const SAMPLE = "6\n--W-B-\n------\nBB--W-\n-B----\n-----W\n-BW---\n";
export const SOLUTION = "BWWBBW WWBWBB BBWBWW WBBWWB BWBWBW WBWBWB";

export const folder = mkdtempSync(join(tmpdir(), "triline-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Runs the built binary in the scratch folder. */
export function triline(words, input = "") {
  const program = process.env.TRILINE ?? join(ROOT, "target/debug/triline");
  return spawnSync(program, Array.isArray(words) ? words : words.split(" "), { cwd: folder, input, encoding: "utf8" });
}

export function launch(name) {
  const program = name === "chromium" ? (process.env.CHROMIUM ?? name) : (process.env.FIREFOX ?? "firefox-esr");
  const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
  if (name === "firefox") return puppeteer.launch({ browser: "firefox", executablePath });
  return puppeteer.launch({ executablePath, args: process.getuid() === 0 ? ["--no-sandbox"] : [] });
}

/** A page that keeps what went wrong on it in `faults`, and what it fetched in `fetched`. */
export async function newPage(browser, viewport) {
  const page = Object.assign(await browser.newPage(), { faults: [], fetched: [] });
  page.on("pageerror", (error) => page.faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("dialog", (dialog) => page.faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || page.fetched.push(request.url()));
  await page.setViewport(viewport);
  return page;
}

/** Light or dark, and with no motion. */
export const useScheme = (page, value) =>
  page.emulateMediaFeatures([
    { name: "prefers-color-scheme", value },
    { name: "prefers-reduced-motion", value: "reduce" },
  ]);

export const text = (page, selector) => page.$eval(selector, (element) => element.textContent.trim());
export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent.trim()));

/** Everything that matches is wholly on the screen, and at least this large. */
export async function assertInView(page, selector, least) {
  const { width, height } = page.viewport();
  const boxes = await page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  assert.notEqual(boxes.length, 0, selector);
  for (const box of boxes) {
    const isInside = box.left >= 0 && box.top >= 0 && box.right <= width + 0.5 && box.bottom <= height + 0.5;
    assert.ok(isInside && Math.min(box.width, box.height) >= least, `${selector}: ${JSON.stringify(box)}`);
  }
}
