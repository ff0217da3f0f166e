// Loads a Weirpack into Harper, and prints what the pack's rules find in a file.
// usage: node harper.mjs PACK FILE, with harper.js in the folder that HARPER_JS names
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const load = (name) => import(pathToFileURL(`${process.env.HARPER_JS}/dist/${name}.js`));
const [{ LocalLinter }, { binaryInlined }] = await Promise.all([load('index'), load('binaryInlined')]);
const [pack, file] = process.argv.slice(2);

const linter = new LocalLinter({ binary: binaryInlined });
const failures = await linter.loadWeirpackFromBytes(new Uint8Array(readFileSync(pack)));
if (failures) {
  throw new Error(`Harper refused the pack: ${JSON.stringify(failures)}`);
}
const byRule = await linter.organizedLints(readFileSync(file, 'utf8'), { dedup: false });
for (const [rule, lints] of Object.entries(byRule)) {
  for (const lint of rule.startsWith('Typomine') ? lints : []) {
    const corrections = lint.suggestions().map((suggestion) => suggestion.get_replacement_text());
    console.log(`${lint.get_problem_text()} -> ${corrections.join(', ')}`);
  }
}
