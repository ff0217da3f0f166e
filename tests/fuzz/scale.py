#!/usr/bin/env python3
"""Prints the time and memory of `ingest` on inputs of one size and of ten times that size.

Usage: tests/fuzz/scale.py BINARY [CASE...]. Needs git and GNU time.
"""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

WORDS = "the value of each register is kept until a block ends and then it goes".split()
MULTIPART = "Content-Type: multipart/mixed; boundary="


def prose(words: int, seed: int) -> str:
    return " ".join(random.Random(seed).choices(WORDS, k=words))


def diff(old: list[str], new: list[str], name: str = "a.txt") -> str:
    lines = [f"-{line}\n" for line in old] + [f"+{line}\n" for line in new]
    return f"--- {name}\n+++ {name}\n@@ -1,{len(old)} +1,{len(new)} @@\n{''.join(lines)}"


def fix(lines: list[str], name: str = "a.txt") -> str:
    return diff([line.replace("register", "regsiter") for line in lines], lines, name)


def paragraph(words: int, seed: int) -> list[str]:
    return [prose(10, seed + line) for line in range(words // 10)]


def mbox(folder: Path, copies: int, body: str, header: str = "MIME-Version: 1.0") -> None:
    head = "From dev@example.org Mon Feb  3 10:00:00 2020\nFrom: dev@example.org\n"
    mails = (f"{head}Subject: [PATCH] Fix typo {n}\n{header}\n\n{body}\n" for n in range(copies))
    (folder / "mbox").write_text("".join(mails))


def message_size(folder: Path, size: int) -> None:
    files = (fix(paragraph(70, n * 7), f"{n}.txt") for n in range(size // 700))
    mbox(folder, 1, "".join(files))


def line_length(folder: Path, size: int) -> None:
    mbox(folder, 50, fix([prose(size, 0)[:size]]))


def mime_parts(folder: Path, size: int) -> None:
    parts = (f"--b\n\n{fix(paragraph(10, n), f'{n}.txt')}" for n in range(size))
    mbox(folder, 10, "".join(parts), f"{MULTIPART}b")


def mime_depth(folder: Path, size: int) -> None:
    nest = "".join(f"--{n}\n{MULTIPART}{n + 1}\n\n" for n in range(1, size))
    mbox(folder, 10_000, f"{nest}--{size}\n\n{fix(['a register'])}", f"{MULTIPART}1")


def blob_size(folder: Path, size: int) -> None:
    git = ["git", "-C", str(folder), "-c", "user.name=Dev", "-c", "user.email=dev@example.org"]
    text = "\n".join(paragraph(size // 5, 0))[:size]
    for spelling in ["regsiter", "register"]:
        (folder / "a.txt").write_text(text.replace("is register", f"is {spelling}"))
        for command in [["init", "-q"], ["add", "."], ["commit", "-qm", "Fix typos"]]:
            subprocess.run(git + command, check=True)


def block_respelled(folder: Path, size: int) -> None:
    mbox(folder, 5, fix(paragraph(size, 0)))


def block_rewritten(folder: Path, size: int) -> None:
    mbox(folder, 5, diff(paragraph(size, 0), paragraph(size, size)))


CASES: dict[Callable[[Path, int], None], int] = {
    message_size: 6_000_000,
    line_length: 6_500,
    mime_parts: 1_000,
    mime_depth: 3,
    blob_size: 1_600_000,
    block_respelled: 20_000,
    block_rewritten: 20_000,
}


def measure(binary: str, make: Callable[[Path, int], None], size: int) -> str:
    """The least processor time of three runs, and that run's peak memory."""
    runs: list[tuple[float, int]] = []
    with tempfile.TemporaryDirectory() as source, tempfile.TemporaryDirectory() as databases:
        make(Path(source), size)
        for run in range(3):
            ingest = [binary, "--quiet", "--db", f"{databases}/{run}", "ingest", source]
            timed = ["/usr/bin/time", "--format", "%U %S %M", *ingest]
            said = subprocess.run(timed, check=True, capture_output=True, text=True).stderr
            # A warning that something was skipped would spoil the figure, and fails here.
            user, system, kilobytes = said.split()
            runs.append((float(user) + float(system), int(kilobytes)))
    seconds, peak = min(runs)
    return f"{size:,} | {seconds:.2f} s | {peak // 1024} MiB"


if __name__ == "__main__":
    program, *names = sys.argv[1:]
    for case, size in CASES.items():
        if not names or case.__name__ in names:
            figures = (measure(program, case, size * times) for times in (1, 10))
            print("|", case.__name__, "|", " | ".join(figures), "|", flush=True)
