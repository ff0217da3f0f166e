// Reads the report's findings and charts, on a phone and by keyboard.
"use strict";

const assert = require("node:assert/strict");
const { pageTest } = require("./reader");
const { database, largeDatabase, mixedDatabase, tracedDatabase } = require("./support");

const traced = tracedDatabase();

/** Runs in the page. Gives the text of what leaves the screen, or is cut off in its cell. */
function overflowing() {
  const all = [...document.querySelectorAll("body *")].filter((element) => element.checkVisibility());
  const outside = all.filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    const spills = element.matches("td, th, li") && element.scrollWidth > element.clientWidth + 1;
    return left < 0 || right > innerWidth || spills;
  });
  return outside.map((element) => element.textContent.slice(0, 40));
}

/** Runs in the page. Gives the words that start on one line and end on another. */
function brokenWords() {
  const broken = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word);
    }
  }
  return broken;
}

for (const [name, file, colorScheme] of [
  ["hostile text", undefined, "light"],
  ["long names", traced, "dark"],
  ["mixed sources", mixedDatabase(), "light"],
  ["large figures", largeDatabase(), "light"],
]) {
  const phone = { file, viewport: { width: 320, height: 640 }, colorScheme };
  pageTest(`a page with ${name} fits a phone, in ${colorScheme}`, phone, async (page) => {
    await page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))");
    assert.deepEqual(await page.evaluate(overflowing), []);
    assert.deepEqual(await page.evaluate(brokenWords), []);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
    const paper = await page.evaluate("getComputedStyle(document.body).backgroundColor");
    assert.equal(Number(paper.match(/\d+/)[0]) < 128, colorScheme === "dark");
    assert.ok((await page.locator("svg:has(.axis-label):visible").count()) >= 8);
    assert.ok(await page.getByRole("button", { name: "Confidence" }).isVisible());
  });
}

pageTest("the figures by year open by keyboard and by touch", { hasTouch: true }, async (page) => {
  const [fixes, shares] = await page.locator("#time details").all();
  assert.equal(await fixes.getByRole("row").count(), 0);
  await fixes.locator("summary").press("Enter");
  assert.equal(await fixes.getByRole("row", { name: "2013" }).innerText(), "2013\t1\t1\t0");
  await shares.locator("summary").tap();
  assert.equal(await shares.getByRole("row", { name: "2014" }).innerText(), "2014\t1\t1\t0.00%\t–");
});

pageTest("every stop of the Tab key has a thick ring", { file: traced }, async (page) => {
  const stops = new Set();
  for (let press = 0; press < 18; press++) {
    await page.keyboard.press("Tab");
    const [tag, ring] = await page.evaluate(() => {
      const { outlineStyle, outlineWidth } = getComputedStyle(document.activeElement);
      return [document.activeElement.tagName, `${outlineStyle} ${outlineWidth}`];
    });
    if (tag === "BODY") break;
    assert.equal(ring, "solid 3px", tag);
    stops.add(tag);
  }
  assert.deepEqual([...stops].sort(), ["A", "BUTTON", "INPUT", "SUMMARY"]);
});

pageTest("a commit with a known URL is a link", { file: traced }, async (page) => {
  await page.locator("summary", { hasText: "misrepresentaions" }).click();
  const id = page.locator(".evidence:visible small a");
  const start = `https://github.com/example/brief/commit/${await id.textContent()}`;
  assert.ok((await id.getAttribute("href")).startsWith(start));
});

pageTest("lifetimes, ties and confidence are explained", { file: traced }, async (page) => {
  assert.match(await page.innerText("#lifetimes"), /Typos not yet fixed are missing.*3,652 days.*100%/s);
  assert.match(await page.innerText(".cards li"), /internationalizaton, misrepresentaions\s+were each/);
  assert.match(await page.innerText("#dictionary"), /Confidence runs from 0 to 1/);
});

const empty = database("empty", [{ file: "a.c", line: "int n = {1|2};", log: "Go faster" }]);
pageTest("a page with no entries says so", { file: empty }, async (page) => {
  assert.match(await page.innerText("header"), /It found no fix/);
});
