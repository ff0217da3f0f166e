// Uses the report as a reader would.
"use strict";

const assert = require("node:assert/strict");
const { after, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { launch } = require("./chromium");
const { HOSTILE, database, sqlite3, typomine } = require("./support");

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
    page.on("request", (request) => request.url() === url || surprises.push(request.url()));
    await page.goto(url);
    await use(page);
    await page.close();
    assert.deepEqual(surprises, []);
  });
}

/** @type {(page: Page) => Promise<string[]>} */
const words = (page) => page.locator("#entries tr:first-child > td:first-child").allTextContents();

/** @type {(page: Page, column: string) => Promise<void>} */
const sortBy = (page, column) => page.getByRole("button", { name: column }).click();

pageTest("search finds misspellings, corrections and slips", {}, async (page) => {
  for (const [text, found] of [
    ["RECEIVE", ["recieve", "receve"]],
    ["transposition leng", ["lenght"]],
    ["(", []],
    ["", ["recieve", "lenght", "receve", "seperate"]],
  ]) {
    await page.fill("#search", text);
    assert.deepEqual(await words(page), found);
    assert.match(await page.textContent("#count"), new RegExp(`^${found.length} entr`));
  }
});

pageTest("a header sorts, and sorts back", { flags: ["--no-evidence"] }, async (page) => {
  await sortBy(page, "Misspelling");
  assert.deepEqual(await words(page), ["lenght", "receve", "recieve", "seperate"]);
  await sortBy(page, "Misspelling");
  assert.deepEqual(await words(page), ["seperate", "recieve", "receve", "lenght"]);
  await sortBy(page, "Last fixed");
  assert.deepEqual(await words(page), ["seperate", "lenght", "receve", "recieve"]);
  assert.equal(await page.textContent("[aria-sort=descending]"), "Last fixed");
});

pageTest("a row opens to its evidence", {}, async (page) => {
  assert.equal(await page.locator("mark:visible").count(), 0);
  await page.getByRole("cell", { name: "length", exact: true }).click();
  assert.deepEqual(await page.locator("mark:visible").allTextContents(), ["Lenght", "Length"]);
});

pageTest("the keyboard searches, sorts and opens", {}, async (page) => {
  await page.focus("#search");
  await page.keyboard.type("receive");
  for (const key of ["Tab", "Enter", ...Array(6).fill("Tab"), "Enter"]) {
    await page.keyboard.press(key);
  }
  assert.deepEqual(await page.locator("mark:visible").allTextContents(), ["receve", "receive"]);
});

pageTest("markup in a patch stays text", {}, async (page) => {
  await page.locator("summary", { hasText: "seperate" }).click();
  assert.equal(await page.textContent("del:visible"), `// A seperate ${HOSTILE}`);
  assert.ok((await page.innerText(".evidence:visible")).includes(`Fix typo ${HOSTILE} [address]`));
  assert.equal(await page.locator("body img, body script, .evidence b").count(), 0);
});

pageTest("without JavaScript every row is there and opens", { javaScriptEnabled: false }, async (page) => {
  assert.equal(await page.locator("summary:visible").count(), 4);
  assert.equal(await page.isVisible("#search"), false);
  await page.locator("summary").first().click();
  assert.equal(await page.locator("del:visible").count(), 2);
});

for (const [colorScheme, isDark] of [["light", false], ["dark", true]]) {
  const phone = { viewport: { width: 320, height: 640 }, colorScheme };
  pageTest(`the page fits a phone, in ${colorScheme}`, phone, async (page) => {
    await page.locator("summary", { hasText: "seperate" }).click();
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
    const paper = await page.evaluate("getComputedStyle(document.body).backgroundColor");
    assert.equal(Number(paper.match(/\d+/)[0]) < 128, isDark);
    assert.equal(await page.locator("svg:has(.axis-label):visible").count(), 8);
  });
}

const empty = database("empty", [{ file: "a.c", line: "int n = {1|2};", log: "Go faster" }]);
pageTest("a page with no entries says so", { file: empty }, async (page) => {
  assert.match(await page.innerText("header"), /It found no fix/);
});

const large = database("large");
sqlite3(
  large,
  `INSERT INTO _entry (misspelling, correction, fixes, occurrences, confidence)
   SELECT 'wrod' || value, 'word', value, value, 1 FROM generate_series(1, 19995)
   UNION ALL SELECT 'isnt', 'isn''t <i>', 0, 0, 1`,
);
pageTest("20,000 entries are shown a few at a time", { file: large }, async (page) => {
  assert.equal(await page.textContent("#count"), "50 of 20,000 entries");
  await page.click("#show-more");
  assert.equal((await words(page)).length, 300);
  await page.fill("#search", "wrod");
  await sortBy(page, "Fixes");
  assert.deepEqual((await words(page)).slice(0, 3), ["wrod1", "wrod2", "wrod3"]);
  await page.fill("#search", "wrod12345");
  assert.deepEqual(await words(page), ["wrod12345"]);
  await page.fill("#search", "isn't <i>");
  assert.deepEqual(await words(page), ["isnt"]);
  await page.fill("#search", "seperate");
  await page.click("summary");
  assert.equal(await page.textContent("del:visible"), `// A seperate ${HOSTILE}`);
});
