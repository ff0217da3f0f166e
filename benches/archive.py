"""Writes a git history as gzipped pipermail volumes of svn commit mail, at any size."""

import gzip
import itertools
import re
import subprocess
from email.utils import formatdate
from pathlib import Path
from time import asctime, gmtime
from typing import NamedTuple

VOLUME_MESSAGES = 5000
FIRST_DATE = 1_200_000_000
SECONDS_APART = 500


class Commit(NamedTuple):
    author: bytes
    title: bytes
    text: bytes


def read_commits(repository: Path, most: int) -> list[Commit]:
    log = ["git", "-C", str(repository), "log", "--no-merges", "-p", "-M", f"-{most}"]
    output = subprocess.check_output([*log, "--format=%x00%x01%al%x00%s%x00%B%x00"])
    commits = []
    for record in reversed(output.split(b"\0\1")[1:]):
        author, title, message, diff = record.split(b"\0", 3)
        message = re.sub(rb"(?m)^git-svn-id: .*", b"", message).strip()
        text = b"Log:\n" + message + b"\n\n" + svn_diff(diff)
        commits.append(Commit(author, title, text.replace(b"\nFrom ", b"\n>From ")))
    return commits


def svn_diff(diff: bytes) -> bytes:
    names, sections = b"Modified:\n", []
    for section in diff.split(b"\ndiff --git ")[1:]:
        path = b"bench/trunk/" + section.split(b"\n", 1)[0].rpartition(b" b/")[2]
        names += b"    " + path + b"\n"
        if hunks := section.partition(b"\n@@")[2]:
            header = b"\nModified: %s\n%s\n--- %s\n+++ %s\n@@" % (path, b"=" * 78, path, path)
            sections.append(header + hunks + b"\n")
    return names + b"".join(sections)


def mail(commit: Commit, revision: int) -> bytes:
    seconds = FIRST_DATE + revision * SECONDS_APART
    sender, date = commit.author + b" at example.org", asctime(gmtime(seconds)).encode()
    lines = [
        b"From %s  %s" % (sender, date),
        b"From: %s (%s)" % (sender, commit.author),
        b"Date: " + formatdate(seconds).encode(),
        b"Subject: [bench] r%d - %s" % (revision, commit.title),
        b"Message-ID: <r%d@example.org>\n" % revision,
        b"Author: %s\nDate: %s\nNew Revision: %d\n" % (commit.author, date, revision),
        commit.text + b"\n",
    ]
    return b"\n".join(lines)


def write(repository: Path, folder: Path, messages: int, level: int) -> int:
    """Returns the size of the text. A short history is repeated under new revision numbers."""
    folder.mkdir(parents=True)
    commits = itertools.cycle(read_commits(repository, messages))
    size = 0
    for first in range(0, messages, VOLUME_MESSAGES):
        revisions = range(first + 1, min(first + VOLUME_MESSAGES, messages) + 1)
        with gzip.open(folder / f"{first:07}.txt.gz", "wb", level) as volume:
            size += volume.write(b"".join(mail(next(commits), number) for number in revisions))
    return size
