#!/usr/bin/env python3
"""Checks that the uncommitted changes of a work tree changed only comments and prose.

Run it in the work tree, after `typomine check --write`. The exit status is 1 if any code differs, or
if no file was changed that parsers.py can read.
"""

import os
import subprocess
import sys
from pathlib import Path

from parsers import PARSERS


def main() -> None:
    names = subprocess.check_output(["git", "diff", "--name-only", "-z"]).split(b"\0")
    paths = [path for name in names if (path := Path(os.fsdecode(name))).suffix in PARSERS]
    different = []
    for path in paths:
        read = PARSERS[path.suffix]
        if read(subprocess.check_output(["git", "show", f":{path}"])) != read(path.read_bytes()):
            different.append(path)
    print(*(f"the code of {path} differs\n" for path in different), sep="", end="")
    print(f"{len(paths) - len(different)} of {len(paths)} changed files have the same code")
    sys.exit(bool(different) or not paths)


if __name__ == "__main__":
    main()
