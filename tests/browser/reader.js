// Opens reports in Chromium, for the tests that use them as a reader would.
"use strict";

const assert = require("node:assert/strict");
const { after, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { launch } = require("./chromium");
const { database, typomine } = require("./support");

/** @typedef {import("playwright-core").Page} Page */

const browser = launch();
after(async () => (await browser).close());
const small = database("small");

/**
 * A test on the report of a database, which fails on any error, dialog or request of the page.
 * @param {string} name
 * @param {{file?: string, flags?: string[]} & import("playwright-core").BrowserContextOptions} setup
 * @param {(page: Page) => Promise<void>} use
 */
function pageTest(name, { file = small, flags = [], ...options }, use) {
  test(name, async () => {
    typomine(file, "report", "-o", `${file}.html`, ...flags);
    const url = pathToFileURL(`${file}.html`).href;
    const page = await (await browser).newPage(options);
    const surprises = [];
    page.on("console", (message) => surprises.push(message.text()));
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("dialog", (dialog) => dialog.dismiss(surprises.push(dialog.message())));
    page.on("request", (request) => request.url().split(/[?#]/)[0] === url || surprises.push(request.url()));
    await page.goto(url);
    await use(page);
    await page.close();
    assert.deepEqual(surprises, []);
  });
}

module.exports = { pageTest };
