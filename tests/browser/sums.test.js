// Adds up every chart and table of the report, as a careful reader would. Each must come to the
// figure of the headline, or to the sum that the page states beside it.
"use strict";

const assert = require("node:assert/strict");
const { pageTest } = require("./reader");
const { mixedDatabase, tracedDatabase } = require("./support");

/** @typedef {import("playwright-core").Locator} Locator */

/** @type {(text: string) => number} */
const number = (text) => Number(text.replaceAll(",", "").match(/\d+/)?.[0] ?? 0);

/** @type {(selector: string, pattern?: RegExp) => (figure: Locator) => Promise<number>} */
const sumOf = (selector, pattern = /.*/) => async (figure) => {
  const cells = await figure.locator(selector).allTextContents();
  assert.ok(cells.length > 0, selector);
  return cells.reduce((sum, cell) => sum + number(cell.match(pattern)?.[0] ?? ""), 0);
};

const bars = sumOf(".bars b");
const typosOfBars = sumOf(".bars small", /[\d,]+ typos?/);
const secondColumn = sumOf("tbody td:nth-child(2)");

/**
 * What each figure adds up to, by its section and title. A figure that is missing here fails the
 * test, so a new one must say what it counts.
 * @type {[RegExp, Record<string, (figure: Locator) => Promise<number>>][]}
 */
const FIGURES = [
  [/^words The commonest|^slips What went wrong|^places By (directory|kind|type)/, { fixes: bars }],
  [/^slips One letter|^time Fixes by/, { fixes: secondColumn }],
  [/^time Changes that fix/, { changes: secondColumn }],
  [/^lifetimes Age/, { typos: bars }],
  [/^lifetimes (By kind|Who fixed|By project|Fixed by their own)/, { typos: typosOfBars }],
  [/^places By project/, { fixes: secondColumn, changes: sumOf("tbody td:nth-child(3)") }],
  [/^more The proofreaders/, { fixes: sumOf(".ledger li > :last-child") }],
  // These list words, and their figures are parts of no total.
  [/^words The hardest|^more (Fixed, and|The wrong real|One typo|Wrong phrases)/, {}],
];

/**
 * Checks one sum against the total, or against the sentence that accounts for the difference.
 * @type {(name: string, sum: number, unit: string, total: number, text: string) => void}
 */
function hold(name, sum, unit, total, text) {
  const stated = text.match(new RegExp(`These add up to ([\\d,]+), against ([\\d,]+) ${unit.slice(0, 3)}\\w* in all: \\w`));
  assert.deepEqual(stated ? stated.slice(1).map(number) : [total, total], [sum, total], `${name}: ${unit}`);
}

for (const [name, file] of [["mixed sources", mixedDatabase()], ["traced repositories", tracedDatabase()]]) {
  pageTest(`every figure about ${name} adds up`, { file, javaScriptEnabled: false }, async (page) => {
    const [lede, lifetimes] = [await page.innerText(".lede"), await page.innerText("#lifetimes")];
    const totals = {
      changes: number(lede.match(/[\d,]+ changes/)[0]),
      fixes: number(lede.match(/[\d,]+ typo fixes/)[0]),
      typos: number(lifetimes.match(/which makes [\d,]+/)[0].slice(6)),
    };
    let checked = 0;
    for (const figure of await page.locator("figure").all()) {
      const section = await figure.locator("xpath=ancestor::section").getAttribute("id");
      const title = `${section} ${await figure.locator("h3").innerText()}`;
      const [, sums] = FIGURES.find(([pattern]) => pattern.test(title)) ?? assert.fail(`nothing adds up "${title}"`);
      for (const [unit, add] of Object.entries(sums)) {
        hold(title, await add(figure), unit, totals[unit], await figure.locator("figcaption").innerText());
        checked++;
      }
    }
    assert.ok(checked >= 14, `${checked} sums`);

    const dictionary = page.locator("#dictionary");
    const fixesOf = async (rows) => (await dictionary.locator(`${rows} > tr:first-child > td:nth-child(3)`).allTextContents()).map(number);
    const add = (numbers) => numbers.reduce((sum, term) => sum + term, 0);
    const [entries, others] = [await fixesOf("tbody:not([class])"), await fixesOf("tbody.no-entry")];
    const note = await dictionary.locator(".sum").innerText();
    hold("dictionary", add(entries), "fixes", totals.fixes, note);
    const stated = (pattern) => number(note.match(pattern)?.[0] ?? "");
    assert.equal(stated(/[\d,]+ (is a fix|are fixes) of words that are no entries/), add(others));
    const chained = stated(/[\d,]+ \w+ counted again/) - stated(/[\d,]+ \w+ left out/);
    assert.equal(add(entries) + add(others) - chained, totals.fixes);
    assert.equal(entries.length, number(lede.match(/[\d,]+ dictionary entries/)?.[0] ?? lede.match(/[\d,]+ misspellings/)[0]));

    const [, fixes, traced] = lifetimes.match(/Of ([\d,]+) fixes, ([\d,]+) /).map(number);
    assert.deepEqual([fixes, traced + number(lifetimes.match(/other [\d,]+ \w+ not/)?.[0] ?? "")], [totals.fixes, totals.fixes]);
    for (const word of await page.locator(".hardest dt").all()) {
      const listed = await word.locator("xpath=following-sibling::dd[1]/span").count();
      assert.equal(listed, number(await word.locator("small").innerText()));
    }
  });
}
