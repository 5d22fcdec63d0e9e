// Three screens of the built app, side by side, for the README: draw_app.js FILE.png

import { launch, useScheme } from "../crates/web/tests/harness.js";
import { openApp, serve, setToday } from "../crates/web/tests/site.js";

const SCREEN = { width: 360, height: 720 };
const [site, browser] = await Promise.all([serve(), launch("chromium")]);
const page = await openApp(browser, site.url, SCREEN, (page) => setToday(page, "2027-03-03"));
const screens = [];
const keep = async () => screens.push(await page.screenshot({ encoding: "base64" }));

await useScheme(page, "light");
await page.follow("New here?");
await page.follow("Skip", ".today .card:last-child .B[d^=M]");
await keep();

await useScheme(page, "dark");
await page.start({ width: 6, height: 6, level: "medium", signs: "tidy", seed: 2 });
await page.press("Hint");
await page.press("Show");
await keep();

await useScheme(page, "light");
await page.visit("challenge");
await page.follow("6 × 6", ".cell");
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
