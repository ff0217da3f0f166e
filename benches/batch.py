"""Inputs for the benchmarks of many repositories: forks, and small clones."""

import subprocess
from pathlib import Path


def git(*arguments: str | Path, stream: str | None = None) -> str:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], input=stream, text=True).strip()


def add_commit(repository: Path) -> None:
    """Adds a commit that undoes the last one."""
    commit = git("-C", repository, "commit-tree", "-p", "HEAD", "-m", "Fix a typo", "HEAD~1^{tree}")
    git("-C", repository, "update-ref", "HEAD", commit)


def fork(upstream: Path, folder: Path, through_alternates: bool) -> Path:
    """A bare clone with one commit of its own. `upstream` is never written to."""
    git("clone", "--quiet", "--bare", "--shared" if through_alternates else "--no-hardlinks", upstream, folder)
    add_commit(folder)
    return folder


def small_clones(folder: Path, count: int) -> None:
    """Unrelated repositories of twenty commits, of which every second one fixes a typo."""
    for number in range(count):
        stream = ""
        for step in range(20):
            word, log = ("receive", "Fix a typo") if step % 2 else ("recieve", "Add a file")
            text = f"// We {word} the packet of {folder.name} {number}.\n"
            stream += (
                f"commit refs/heads/main\ncommitter bench <bench@example.org> {1_600_000_000 + step} +0000\n"
                f"data {len(log)}\n{log}\nM 100644 inline {step // 2}.c\ndata {len(text)}\n{text}\n"
            )
        repository = folder / f"{folder.name}-{number}"
        git("init", "--quiet", "--bare", "--template=", "--initial-branch=main", repository)
        git("-C", repository, "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", stream=stream)
