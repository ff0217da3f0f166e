"""Types into a file of a large tree, and times the language server's diagnostics beside typos."""

import random
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import Callable, Iterator

from harness import Cost, print_row
from lsp_client import Client

# typos runs after each of the first so many keys.
COMPARED_KEYS = 200
# One typed word in so many has two letters swapped.
WORDS_PER_SLIP = 5


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def typed_lines(tree: Path) -> Iterator[str]:
    """Yields each state of a line while the sentences of the tree's manual are typed into it, with slips."""
    chance = random.Random(1)

    def with_slip(word: str) -> str:
        if len(word) < 4 or chance.randrange(WORDS_PER_SLIP):
            return word
        at = chance.randrange(len(word) - 1)
        return word[:at] + word[at + 1] + word[at] + word[at + 2 :]

    for page in sorted(tree.glob("docs/*.rst")):
        for sentence in re.findall(r"^[A-Za-z][a-z ,.]{50,}$", page.read_text(errors="replace"), re.MULTILINE):
            line = " ".join(map(with_slip, sentence.split()))
            yield from (line[:end] for end in range(1, len(line) + 1))


def measure_typing(typomine: Path, tree: Path, file: Path, edits: int) -> None:
    """The cache must be empty. Every key makes a new text, and the next waits for its diagnostics."""
    text = file.read_text()
    middle = text.index("\n  // ", len(text) // 2)

    def typos() -> None:
        subprocess.run(["typos", "--format", "brief", file], cwd=tree, stdout=subprocess.DEVNULL)

    start = time.perf_counter()
    client = Client(typomine, tree)
    client.open(file, text)
    first = Cost(time.perf_counter() - start, client.megabytes())
    client.wait_for_project()
    print_row("clang, a new server's first diagnostics / its count of the tree", Cost(time.perf_counter() - start, 0), first)

    theirs: list[float] = []
    ours: list[float] = []
    sizes: list[str] = []
    for number, line in zip(range(1, edits + 1), typed_lines(tree)):
        edited = f"{text[:middle]}\n  // {line}{text[middle:]}"
        waited = seconds(lambda: client.change(file, edited))
        if number <= COMPARED_KEYS:
            ours.append(waited)
            theirs.append(seconds(typos))
        if number == min(COMPARED_KEYS, edits):
            for name, tenths in [("The diagnostics of one key", 5), ("The same, ninth decile of each", 9)]:
                peer, own = (statistics.quantiles(times, n=10)[tenths - 1] for times in [theirs, ours])
                print_row(f"{name} / `typos FILE`", Cost(peer, 0), Cost(own, client.megabytes()))
        if number % max(edits // 10, 1) == 0:
            sizes.append(f"{client.megabytes():.0f}")
    client.shut_down()
    print(f"\nThe server's megabytes after each tenth of {number} edits: {', '.join(sizes)}")
