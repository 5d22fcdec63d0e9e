// The app's PNG icons, from its SVG. They fill their squares, since each system cuts its own shape.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, ROOT } from "../crates/web/tests/harness.js";

const folder = join(ROOT, "crates/web/app/static");
const svg = readFileSync(join(folder, "icon.svg"), "utf8").replace(/ rx="\d+"/, "");
const browser = await launch("chromium");
const page = await browser.newPage();
await page.setContent(`<style>svg { position: fixed; inset: 0; width: 100%; height: 100% }</style>${svg}`);
for (const size of [180, 192, 512]) {
  await page.setViewport({ width: size, height: size });
  await page.screenshot({ path: join(folder, `icon-${size}.png`) });
}
await browser.close();
