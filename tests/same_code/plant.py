#!/usr/bin/env python3
"""Plants typos in the samples, runs `check --write`, and has each language's own parser confirm
that only comments and prose changed.

usage: plant.py TYPOMINE

Each `@S` of a sample becomes an English sentence. A word is corrected only beside right ones, so
each round misspells every third word, and three rounds reach them all.
"""

import itertools
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from parsers import PARSERS

SEEDS = 4
STRIDE = 3
SENTENCES = [
    "The server sends another response to the following connection.",
    "Each worker should receive a separate buffer for the request.",
    "It is necessary to initialize the descriptor before the transfer.",
    "We always compare the length of the message with its maximum.",
]
ENGLISH = {word for sentence in SENTENCES for word in re.findall(r"\w+", sentence)}


def known_misspellings(typomine: str) -> dict[str, list[str]]:
    exported = subprocess.check_output([typomine, "export", "--builtin", "--quiet"], text=True)
    misspellings = defaultdict(list)
    for wrong, right in re.findall(r"(?m)^([a-z]+)->([a-z]+)$", exported):
        misspellings[right].append(wrong)
    return misspellings


def planted(sample: str, chance: random.Random, offset: int, known: dict[str, list[str]]) -> str:
    numbers = itertools.count(offset)

    def misspell(word: re.Match[str]) -> str:
        if word[0] not in ENGLISH or len(word[0]) == 1 or next(numbers) % STRIDE:
            return word[0]
        # A typo in a drawn table must keep the table's width.
        fitting = [wrong for wrong in known[word[0]] if len(wrong) == len(word[0]) or not is_row]
        return chance.choice(fitting or [word[0][:-2] + word[0][:-3:-1]])

    lines = []
    for line in re.sub("@S", lambda _: chance.choice(SENTENCES), sample).splitlines(keepends=True):
        is_row = line.startswith("|")
        lines.append(re.sub(r"[A-Za-z]+", misspell, line))
    return "".join(lines)


def main() -> None:
    typomine = sys.argv[1]
    known = known_misspellings(typomine)
    samples = sorted(Path(__file__).with_name("samples").iterdir())
    corrected = set()
    faults = []
    for seed, offset in itertools.product(range(SEEDS), range(STRIDE)):
        for sample in samples:
            before = planted(sample.read_text(), random.Random(seed), offset, known).encode()
            with tempfile.TemporaryDirectory() as tree:
                file = Path(tree, sample.name)
                file.write_bytes(before)
                run = subprocess.run([typomine, "check", "--write"], cwd=tree, capture_output=True)
                after = file.read_bytes()
            parse = PARSERS[sample.suffix]
            if run.returncode not in (0, 3) or after != before and parse(before) != parse(after):
                faults.append(f"{sample.name}, seed {seed}:\n{run.stderr.decode()}{after.decode()}")
            if after != before:
                corrected.add(sample)
    faults += [f"{sample.name} was never corrected" for sample in samples if sample not in corrected]
    print(*faults, f"{len(corrected)} languages were corrected, with {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
