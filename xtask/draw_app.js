// Three screens of the built app, side by side, for the README: draw_app.js FILE.png

import { launch } from "../crates/web/tests/harness.js";
import { openApp, serve } from "../crates/web/tests/site.js";

const SCREEN = { width: 360, height: 600 };
const [site, browser] = await Promise.all([serve(), launch("chromium")]);
const page = await openApp(browser, site.url, SCREEN);
const screens = [];
const keep = async () => screens.push(await page.screenshot({ encoding: "base64" }));

async function start(fields) {
  await page.view("new");
  for (const [name, value] of Object.entries(fields)) await page.fill(`[name=${name}]`, value);
  await page.press("Start");
  await page.waitForSelector(".game");
}

await start({ width: 6, level: "easy", seed: 3 });
await page.press("Hint");
await page.press("Show");
await keep();

await page.view("more");
await page.select("[name=symbols]", "suns");
await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
await start({ level: "medium", signs: "tidy", seed: 2 });
await page.tapCells(await page.$eval(".sign", (sign) => sign.parentElement.dataset.cell));
await keep();

await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "light" }]);
await page.view("board");
await page.tapCells(1, 8, 10, 19, 29, 15);
await keep();

const sheet = await browser.newPage();
await sheet.setViewport({ width: 3 * (SCREEN.width + 18), height: SCREEN.height + 18 });
const style = "float: left; margin: 8px; border: 1px solid #aab; border-radius: 12px";
const images = screens.map((screen) => `<img style="${style}" src="data:image/png;base64,${screen}">`);
await sheet.setContent(`<body style="margin: 0">${images.join("")}`);
await sheet.screenshot({ path: process.argv[2], omitBackground: true });
await browser.close();
site.close();
