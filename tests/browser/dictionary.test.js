// Searches, sorts and opens the report's dictionary.
"use strict";

const assert = require("node:assert/strict");
const { pageTest } = require("./reader");
const { HOSTILE, database, largeDatabase } = require("./support");

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page) => Promise<string[]>} */
const words = (page) => page.locator("#entries tr:first-child > td:first-child").allTextContents();

/** @type {(page: Page, column: string) => Promise<void>} */
const sortBy = (page, column) => page.getByRole("button", { name: column }).click();

pageTest("search finds misspellings, corrections and slips", {}, async (page) => {
  for (const [text, found] of [
    ["RECEIVE", ["recieve", "receve"]],
    ["transposition leng", ["lenght"]],
    ["two letters in the wrong order", ["recieve", "lenght"]],
    ["Word spelled as it sounds", ["seperate"]],
    ["sound alike", ["seperate"]],
    ["lenght → length", ["lenght"]],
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
  assert.equal(await page.locator("#entries tbody:not([class]) summary:visible").count(), 4);
  assert.equal(await page.isVisible("#search"), false);
  await page.locator("#entries summary").first().click();
  assert.equal(await page.locator("del:visible").count(), 2);
});

const large = largeDatabase();
pageTest("30,000 entries are shown a few at a time", { file: large }, async (page) => {
  assert.equal(await page.textContent("#count"), "50 of 30,000 entries");
  await page.click("#show-more");
  assert.equal((await words(page)).length, 300);
  await page.fill("#search", "wrod");
  await sortBy(page, "Fixes");
  assert.deepEqual((await words(page)).slice(0, 3), ["wrod1", "wrod2", "wrod3"]);
  await page.fill("#search", "wrod12345");
  assert.deepEqual(await words(page), ["wrod12345"]);
  await page.fill("#search", "Isn’t <i>");
  assert.deepEqual(await words(page), ["isnt"]);
  await page.fill("#search", "seperate");
  await page.click("#entries summary");
  assert.equal(await page.textContent("del:visible"), `// A seperate ${HOSTILE}`);
});

pageTest("only the rows that are shown are elements", { file: large }, async (page) => {
  assert.equal(await page.locator("#entries tbody").count(), 50);
  assert.equal((await page.textContent("noscript")).split("<tbody>").length - 1, 29_800);
});

const doubles = database("doubles", [
  { file: "a.c", line: "// It {occured|occurred} there." },
  { file: "b.c", line: "// Wait {untill|until} it ends." },
]);
pageTest("one slip's name does not find another's", { file: doubles }, async (page) => {
  await page.fill("#search", "doubled letter");
  assert.deepEqual(await words(page), ["untill"]);
  await page.fill("#search", "a double letter typed once");
  assert.deepEqual(await words(page), ["occured"]);
});

pageTest("search and sort survive a reload, and can be sent", {}, async (page) => {
  await page.fill("#search", "rec & ’");
  await page.reload();
  assert.equal(await page.inputValue("#search"), "rec & ’");
  await page.fill("#search", "receive");
  await sortBy(page, "Last fixed");
  await page.click("nav a[href='#words']");
  await page.reload();
  assert.deepEqual(await words(page), ["receve", "recieve"]);
  await sortBy(page, "Last fixed");
  const url = page.url();
  assert.match(url, /\?q=receive&sort=last-fixed&order=ascending#dictionary$/);
  await page.goto("about:blank");
  await page.goto(url);
  assert.deepEqual(await words(page), ["recieve", "receve"]);
  await page.waitForFunction("document.getElementById('search').getBoundingClientRect().top < innerHeight");
  await page.goto(url.replace("last-fixed", "%3Cimg%3E"));
  assert.equal(await page.textContent("[aria-sort=descending]"), "Fixes");
});

pageTest("Back and then a reload keep the search", {}, async (page) => {
  await page.click("nav a[href='#dictionary']");
  await page.fill("#search", "receive");
  await sortBy(page, "Last fixed");
  await page.goBack();
  await page.waitForURL(/q=receive[^#]*$/);
  await page.reload();
  assert.equal(await page.inputValue("#search"), "receive");
  assert.deepEqual(await words(page), ["receve", "recieve"]);
});

pageTest("an exact match comes first, whatever its fixes", { file: large }, async (page) => {
  for (const typed of ["wrod12", "Word12", "wrod12 → word12"]) {
    await page.fill("#search", typed);
    assert.deepEqual((await words(page)).slice(0, 2), ["wrod12", "wrod12999"]);
  }
});

pageTest("a row stays open through sorting and searching, until it is closed", {}, async (page) => {
  const marks = () => page.locator("mark:visible").allTextContents();
  await page.locator("summary", { hasText: "lenght" }).click();
  await sortBy(page, "Misspelling");
  assert.deepEqual(await marks(), ["Lenght", "Length"]);
  await page.fill("#search", "receive");
  await page.fill("#search", "");
  assert.deepEqual(await marks(), ["Lenght", "Length"]);
  await page.locator("summary", { hasText: "lenght" }).click();
  await sortBy(page, "Fixes");
  assert.deepEqual(await marks(), []);
});

for (const width of [320, 1280]) {
  pageTest(`sorting and searching leave the view in place, at ${width}`, { file: large, viewport: { width, height: 700 } }, async (page) => {
    const place = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(scrollY))));
    await page.click("#show-more");
    await page.evaluate("scrollBy(0, 3000)");
    const deep = await place();
    const { x, y } = await page.getByRole("button", { name: "Misspelling" }).boundingBox();
    await page.mouse.click(x + 5, y + 5);
    assert.deepEqual([await place(), (await words(page))[0], (await words(page)).length], [deep, "isnt", 300]);

    await page.evaluate("document.getElementById('search').scrollIntoView()");
    const top = await place();
    await page.fill("#search", "nothing like it");
    assert.equal(await place(), top);
  });
}

const realWords = database("real-words", [
  { file: "a.c", line: "// It is bigger {then|than} a page." },
  { file: "b.c", line: "// Read it {form|from} the file." },
  { file: "c.c", line: "// Close the{ the|} door of the room." },
  { file: "d.c", line: "// Open the{ the|} file for it." },
  { file: "e.c", line: "// We {recieve|receive} the other token." },
  { file: "f.c", line: "// Sort {thme|them} by their size." },
]);
pageTest("search finds phrases and real-word fixes, with their evidence", { file: realWords }, async (page) => {
  assert.deepEqual([await words(page), await page.textContent("#count")], [["recieve", "thme"], "2 entries"]);
  for (const [text, count, marks] of [
    ["Bigger then", "1 phrase", ["bigger then", "bigger than"]],
    ["the the", "1 phrase", ["the the", "the", "the the", "the"]],
    ["form → from", "1 pair of real words", ["form", "from"]],
  ]) {
    await page.fill("#search", text);
    assert.equal(await page.textContent("#count"), count);
    await page.click("#entries summary");
    assert.deepEqual(await page.locator("mark:visible").allTextContents(), marks);
  }
  await page.fill("#search", "the");
  assert.equal(await page.textContent("#count"), "1 entry, 2 phrases and 2 pairs of real words");
  await page.fill("#search", "no entry");
  assert.deepEqual(await words(page), []);
});

pageTest("an order that the reader chose wins over an exact match", { file: large }, async (page) => {
  await page.fill("#search", "wrod12");
  await sortBy(page, "Misspelling");
  await sortBy(page, "Misspelling");
  assert.equal((await words(page))[0], "wrod12999");
  await page.reload();
  assert.equal((await words(page))[0], "wrod12999");
});
