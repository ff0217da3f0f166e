// The library must run unchanged in the sqlite3 that users have, which is older than ours.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { database, sqlite3, typomine } = require("./support");

const file = database("queries");
const folder = path.join(__dirname, "../../queries");

for (const query of fs.readdirSync(folder)) {
  test(`sqlite3 and typomine agree on ${query}`, () => {
    const ours = typomine(file, "sql", "--format", "json", "--name", path.parse(query).name);
    const theirs = sqlite3(file, fs.readFileSync(path.join(folder, query), "utf8"));
    assert.deepEqual(theirs, JSON.parse(ours));
  });
}

test("sqlite3 reads every view", () => {
  const views = sqlite3(file, "SELECT name FROM sqlite_schema WHERE type = 'view'");
  assert.ok(views.length > 0);
  for (const { name } of views) {
    const query = `SELECT * FROM ${name}`;
    const ours = JSON.parse(typomine(file, "sql", "--format", "json", query));
    assert.equal(sqlite3(file, query).length, ours.length, name);
  }
});
