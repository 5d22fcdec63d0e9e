// What the app's tests share: a browser, and for each test a site and a profile of its own.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach } from "node:test";
import { launch, PHONE, SAMPLE, triline } from "./harness.js";
import { openApp, serve } from "./site.js";

export const CLUES = SAMPLE.slice(2).replaceAll("\n", "");
export const LINK = `puzzle=${triline("puzzle convert --to id", SAMPLE).stdout.trim()}`;

/** After each test, no page has had an error or has fetched anything from elsewhere. */
export function useApp(name = "chromium", viewport = PHONE) {
  const app = {
    async open(route = LINK, prepare) {
      app.pages.push(await openApp(app.context, `${app.site.url}#${route}`, viewport, prepare));
      return app.pages.at(-1);
    },
  };
  before(async () => (app.browser = await launch(name)));
  after(() => app.browser.close());
  beforeEach(async () => {
    [app.site, app.context, app.pages] = [await serve(), await app.browser.createBrowserContext(), []];
  });
  afterEach(async () => {
    await app.context.close().finally(app.site.close);
    const faults = app.pages
      .flatMap((page) => page.faults)
      .filter((fault) => !/Failed to load resource: net::/.test(fault));
    const strays = app.pages
      .flatMap((page) => page.fetched)
      .filter((url) => /^http/.test(url) && !url.startsWith(app.site.url));
    assert.deepEqual([faults, strays], [[], []]);
  });
  return app;
}

export const routeOf = (link) => new URL(link).hash.slice(1);
export const idOf = (link) => new URLSearchParams(routeOf(link)).get("puzzle");
export const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });
