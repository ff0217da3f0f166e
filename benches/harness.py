"""Times commands in turn, and prints each comparison as a row of a Markdown table."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable, NamedTuple

MB = 1_000_000
TABLE_HEAD = "| Work / peer | Peer | typomine | Ratio | Peak memory |\n|---|--:|--:|--:|--:|"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


Run = Callable[[], Cost]


def measure(*command: str | Path, statuses: tuple[int, ...] = (0,), folder: Path | None = None) -> Cost:
    # A child of Python would inherit Python's own peak, so GNU time reports the memory.
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, cwd=folder
    )
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / MB)


def in_turn(runs: int, *works: Run) -> list[Cost]:
    """Runs the works one after another, `runs` times. Returns each one's median time and highest peak."""
    rounds = [[work() for work in works] for _ in range(runs)]
    return [
        Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*rounds)
    ]


def print_row(work: str, peer: Cost, ours: Cost, scale: int = 1) -> None:
    """`scale` says how many times as much work typomine did as its peer."""
    ratio = ours.seconds / scale / peer.seconds
    digits = 3 if peer.seconds < 0.05 else 2
    times = f"{peer.seconds:.{digits}f} s | {ours.seconds:.{digits}f} s"
    print(f"| {work} | {times} | {ratio:.2f} | {ours.megabytes:.0f} MB |", flush=True)
