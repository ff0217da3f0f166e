// What the report says of mixed sources: which changes landed, which were searched and traced,
// and which fixed words are no entries.
"use strict";

const assert = require("node:assert/strict");
const { pageTest } = require("./reader");
const { NO_ENTRY, mixedDatabase } = require("./support");

const mixed = { file: mixedDatabase() };

/** @type {(page: import("playwright-core").Page, word: string) => Promise<void>} */
async function open(page, word) {
  await page.fill("#search", word);
  await page.locator("#entries summary").first().click();
}

pageTest("mailed patches are credited to their list, and not to a repository", mixed, async (page) => {
  assert.match(
    await page.innerText(".lede"),
    /: \d+ commits to cfe, .*brief.*, and 2 patches mailed to manuals and tools-dev that were not seen to land\./,
  );
  assert.match(await page.innerText("#places table"), /patches mailed to manuals\t1\t/);
  assert.match(await page.innerText("#places table"), /tools \(patches mailed to tools-dev\)\t1\t/);
  await open(page, "definately");
  assert.match(await page.innerText(".evidence:visible small"), /patch mailed to manuals, not seen to land/);
  await open(page, "recieve");
  assert.doesNotMatch(await page.innerText(".evidence:visible"), /not seen to land/);
});

pageTest("a fixed word that is no entry is counted, found and explained", mixed, async (page) => {
  const { wrong, right } = NO_ENTRY;
  assert.match(await page.innerText("#dictionary .sum"), new RegExp(`1 is a fix of words that are no entries, such as “${wrong}”`));
  assert.match(await page.innerText(".hardest"), new RegExp(`${right} 2 ways\\s+.*${wrong}`));
  assert.equal(await page.locator(".no-entry").count(), 0);
  await page.fill("#search", wrong);
  assert.match(await page.innerText("#entries tbody"), new RegExp(`^\\s*${wrong}\\s+${right}\\s.*Not in the dictionary\\. \\w+ \\w+`, "s"));
  assert.equal(await page.textContent("#count"), "1 word that is no entry");
  await page.getByRole("link", { name: "those words" }).click();
  await page.waitForURL(/q=no\+entry/);
  assert.deepEqual(await page.locator("#entries summary").allTextContents(), [wrong]);
});

pageTest("lifetimes say what was traced, in what unit, and what was never searched", mixed, async (page) => {
  const text = await page.innerText("#lifetimes");
  assert.match(text, /The median typo lived 3,652 days, with quartiles 3,652 and 3,652 days/);
  assert.match(text, /Silent fixes are missing too, since \d+ changes that announce no fix were never searched/);
  assert.match(text, /Of \d+ fixes, 2 \([\d.]+%\) were traced .* The other \d+ were not/);
  assert.match(text, /brief 1 typo, quartiles 3,652 and 3,652 days; 100% of 1 fix traced/);
  assert.match(text, /patches mailed to manuals 0% of 1 fix traced\s+not known/);
  assert.match(text, /comment 2 typos, quartiles 3,652 and 3,652 days; \d+% of \d+ fixes traced/);
});

pageTest("a year that was not searched shows no zero, and no year is dropped", mixed, async (page) => {
  const [fixes, shares] = await page.locator("#time details").all();
  await fixes.locator("summary").click();
  await shares.locator("summary").click();
  assert.equal(await fixes.getByRole("row", { name: "2009" }).innerText(), "2009\t0\t0\tnot searched");
  assert.equal(await fixes.getByRole("row", { name: "2011" }).innerText(), "2011\t1\t1\t0");
  assert.equal(await shares.getByRole("row", { name: "1985" }).innerText(), "1985\t1\t0\t0.00%\t–");
});

pageTest("a correction that was misspelled too is not marked as right", mixed, async (page) => {
  const colour = (selector) => page.locator(selector).evaluate((mark) => getComputedStyle(mark).backgroundColor);
  await open(page, "trasnfered");
  assert.equal(await colour("ins mark:visible"), await colour("del mark:visible"));
  assert.match(await page.innerText(".evidence:visible"), /The right word is transferred/);
  await open(page, "transfered");
  assert.notEqual(await colour("ins mark:visible"), await colour("del mark:visible"));
});

pageTest("the phrases that are wrong wherever they stand are listed", mixed, async (page) => {
  assert.match(await page.innerText("#phrases"), /bigger then → bigger than\s+(1 fix|from a review)/);
});
