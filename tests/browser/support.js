// Builds small databases with the real typomine. `.ci/browser` sets the environment.
"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "typomine-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** @type {(program: string, args: string[], input?: string) => string} */
const run = (program, args, input) => execFileSync(program, args, { input, encoding: "utf8" });

/** @type {(database: string, ...args: string[]) => string} */
const typomine = (database, ...args) => run(process.env.TYPOMINE, ["-q", "--db", database, ...args]);

/** @type {(database: string, sql: string) => object[]} */
const sqlite3 = (database, sql) =>
  JSON.parse(run(process.env.SQLITE3, ["-bail", "-json", database], sql) || "[]");

/**
 * A commit mail that replaces one word, marked in `line` as `{wrong|right}`.
 * @param {{file: string, line: string, log?: string}} fix
 * @param {number} index
 * @returns {string}
 */
function commitMail({ file, line, log = "Fix typo" }, index) {
  const [head, wrong, right, tail] = line.split(/[{|}]/);
  const full = `cfe/trunk/${file}`;
  return `From dev@example.org Mon Feb  3 10:00:00 2020
From: dev <dev@example.org>
Date: 3 Feb ${2010 + index} 10:00:00 +0000
Subject: [cfe] r${index + 1} - ${log}
Message-ID: <${index}@example.org>

Author: dev
New Revision: ${index + 1}

Log:
${log}

Modified:
    ${full}

Modified: ${full}
${"=".repeat(78)}
--- ${full}
+++ ${full}
@@ -7 +7 @@
-${head}${wrong}${tail}
+${head}${right}${tail}

`;
}

const HOSTILE = `</td></table><img src=x onerror="alert(1)"><script>alert(2)</script>`;

const FIXES = [
  { file: "lib/a.cpp", line: "// We {recieve|receive} a token." },
  { file: "lib/a.cpp", line: "// They {recieve|receive} it later." },
  { file: "docs/b.rst", line: "You will {receve|receive} a warning." },
  { file: "lib/c.h", line: "int get{Lenght|Length}();" },
  { file: "lib/d.cpp", line: "// Read it {form|from} the file." },
  {
    file: "lib/<b>e.cpp",
    line: `// A {seperate|separate} ${HOSTILE}`,
    log: `Fix typo ${HOSTILE} dev@example.org`,
  },
];

/**
 * @param {string} name
 * @param {typeof FIXES} fixes
 * @returns {string} the path of a new database
 */
function database(name, fixes = FIXES) {
  const [mbox, file] = ["mbox", "db"].map((ending) => path.join(scratch, `${name}.${ending}`));
  fs.writeFileSync(mbox, fixes.map(commitMail).join(""));
  typomine(file, "ingest", mbox);
  return file;
}

/**
 * Two repositories with long names, words and paths, read with their origins.
 * @returns {string} the path of a new database
 */
function tracedDatabase() {
  const file = path.join(scratch, "traced.db");
  for (const [name, wrong, right] of [
    ["a_project_whose_name_goes_on_and_on_and_on", "internationalizaton", "internationalization"],
    ["brief", "misrepresentaions", "misrepresentations"],
  ]) {
    const folder = path.join(scratch, name);
    const source = path.join(folder, "a_folder_with_a_long_name".repeat(3), "notes.c");
    fs.mkdirSync(path.dirname(source), { recursive: true });
    const git = (date, ...args) => {
      const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
      const person = ["-c", "user.name=dev", "-c", "user.email=dev@example.org"];
      execFileSync("git", ["-C", folder, ...person, ...args], { env });
    };
    git("", "init", "--quiet", "--initial-branch=main");
    git("", "remote", "add", "origin", `https://github.com/example/${name}`);
    for (const [word, year, log] of [[wrong, 2010, "Start"], [right, 2020, `Fix a typo in ${name}`]]) {
      fs.writeFileSync(source, `// This is about the ${word} of it all.\n`);
      git("", "add", "--all");
      git(`${year}-02-03T10:00:00Z`, "commit", "--message", log);
    }
    typomine(file, "ingest", "--origins", folder);
  }
  return file;
}

/**
 * Fills the dictionary up to 30,000 entries.
 * @returns {string} the path of a new database
 */
function largeDatabase() {
  const file = database("large");
  sqlite3(
    file,
    `INSERT INTO _entry (misspelling, correction, fixes, occurrences, confidence)
     SELECT 'wrod' || value, 'word' || value, value, value, 1 FROM generate_series(1, 29995)
     UNION ALL SELECT 'isnt', 'isn''t <i>', 0, 0, 1`,
  );
  return file;
}

module.exports = { HOSTILE, database, largeDatabase, sqlite3, tracedDatabase, typomine };
