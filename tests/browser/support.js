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

module.exports = { HOSTILE, database, sqlite3, typomine };
