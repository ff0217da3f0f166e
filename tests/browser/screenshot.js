// Takes the README's picture: the top of a page, down to the end of its first charts.
// Usage: node tests/browser/screenshot.js PAGE.html PICTURE.png
"use strict";

const { pathToFileURL } = require("node:url");
const { launch } = require("./chromium");

/** @type {(file: string, picture: string) => Promise<void>} */
async function main(file, picture) {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1120, height: 800 } });
  await page.goto(pathToFileURL(file).href);
  const { y, height } = await page.locator("#words").boundingBox();
  const clip = { x: 0, y: 0, width: 1120, height: y + height + 24 };
  await page.screenshot({ path: picture, fullPage: true, clip });
  await browser.close();
}

main(process.argv[2], process.argv[3]);
