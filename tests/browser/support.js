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
 * @param {{file: string, line: string, log?: string, date?: string}} fix
 * @param {number} index
 * @returns {string}
 */
function commitMail({ file, line, log = "Fix typo", date }, index) {
  const [head, wrong, right, tail] = line.split(/[{|}]/);
  const full = `cfe/trunk/${file}`;
  return `From dev@example.org Mon Feb  3 10:00:00 2020
From: dev <dev@example.org>
Date: ${date ?? `3 Feb ${2010 + index}`} 10:00:00 +0000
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

/**
 * A patch that was mailed to a list: the first to `manuals`, and the second
 * to `tools-dev`. Its word is marked as for `commitMail`.
 * @type {(line: string, index: number) => string}
 */
function patchMail(line, index) {
  const [head, wrong, right, tail] = line.split(/[{|}]/);
  return `From dev@example.org Mon Feb  3 10:00:00 2020
From: dev <dev@example.org>
Date: 4 Mar 2020 10:00:00 +0000
List-Id: <${index === 0 ? "manuals" : "tools-dev"}.lists.example.org>
Subject: [PATCH] Fix the typo ${wrong}
Message-ID: <patch${index}@example.org>

--- a/manual/page${index}.txt
+++ b/manual/page${index}.txt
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
 * Reads two repositories with long names, words and paths, and traces their origins.
 * @param {string} into the name of the database, which may exist already
 * @returns {string} the path of the database
 */
function tracedDatabase(into = "traced") {
  const file = path.join(scratch, `${into}.db`);
  for (const [name, wrong, right] of [
    ["a_project_whose_name_goes_on_and_on_and_on", "internationalizaton", "internationalization"],
    ["brief", "misrepresentaions", "misrepresentations"],
  ]) {
    const folder = path.join(scratch, into, name);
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

/** A misspelling that living code also uses on purpose, so that it is no entry. */
const NO_ENTRY = { wrong: "debuggee", right: "debugger" };

/**
 * Reads all that keeps a page from adding up: commit mail, repositories and patches that never
 * landed, a word that is no entry, chains of fixes, changes that were not searched or have no date,
 * and more words than a chart has bars.
 * @returns {string} the path of a new database
 */
function mixedDatabase() {
  const sentences = [
    `This {${NO_ENTRY.wrong}|${NO_ENTRY.right}} waits for it.`,
    "That {debugegr|debugger} needs a lock.",
    "It is {trasnfered|transfered} at once.",
    "The file is {transfered|transferred} by mail.",
    "Take {acounnt|acount} of the gaps.",
    "Take into {acount|account} all gaps.",
    "It is the {acount|amount} of memory.",
    "Set the {enviroment|environment} of the job.",
    "Wait {untill|until} it ends.",
    "The {adress|address} is in the header.",
  ];
  const file = database("mixed", [
    ...FIXES,
    ...sentences.map((line, index) => ({ file: `part${index}/f.x${index}`, line: `# ${line}`, date: "3 Feb 2019" })),
    { file: "old.c", line: "int n = {1|2};", log: "Go faster", date: "3 Feb 2009" },
    { file: "older.c", line: "int m = {1|2};", log: "Start", date: "3 Feb 1985" },
    { file: "undated.c", line: "// It {occured|occurred} there.", date: "some day" },
  ]);
  const patches = path.join(scratch, "patches.mbox");
  fs.writeFileSync(patches, ["It is {definately|definitely} open.", "See the {folowing|following} page."].map(patchMail).join(""));
  typomine(file, "ingest", patches);
  typomine(file, "review", "accept", "bigger then", "bigger than");
  return tracedDatabase("mixed");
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

module.exports = { HOSTILE, NO_ENTRY, database, largeDatabase, mixedDatabase, sqlite3, tracedDatabase, typomine };
