"""Repositories for the benchmarks. Those of the corpus are never written to."""

import subprocess
from pathlib import Path


def git(*arguments: str | Path, stream: str | None = None) -> str:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], input=stream, text=True).strip()


def add_commit(repository: Path) -> None:
    """Adds a commit that undoes the last one."""
    commit = git("-C", repository, "commit-tree", "-p", "HEAD", "-m", "Fix a typo", "HEAD~1^{tree}")
    git("-C", repository, "update-ref", "HEAD", commit)


def borrow(repository: Path, folder: Path) -> Path:
    """A bare repository that has the same HEAD, and borrows the objects."""
    git("init", "--quiet", "--bare", folder)
    objects = git("-C", repository, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (folder / "objects/info/alternates").write_text(objects + "\n")
    git("-C", folder, "update-ref", "HEAD", git("-C", repository, "rev-parse", "HEAD"))
    return folder


def check_out(repository: Path, folder: Path, pattern: str = "*") -> None:
    """Writes the files of HEAD that match the pattern, except those that a partial clone lacks."""
    folder.mkdir(parents=True)
    copy = borrow(repository, folder.with_suffix(".git"))
    git("-C", copy, "read-tree", "HEAD")
    paths = subprocess.check_output(["git", "-C", copy, "ls-files", "-z", pattern])
    write = ["git", "-C", copy, "--work-tree", folder, "checkout-index", "-z", "--stdin"]
    subprocess.run(write, input=paths, stderr=subprocess.DEVNULL)


def fork(upstream: Path, folder: Path, through_alternates: bool) -> Path:
    """A bare clone with one commit of its own."""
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
