#!/usr/bin/env python3
"""Checks that the uncommitted changes of a work tree left its Python and C code the same.

Run it in the work tree, after `typomine check --write`. Python is compared by its syntax tree, in
which a docstring counts only with its doctests. C is compared as the compiler gives it without
comments. The exit status is 1 if any code differs, or if no such file was changed.
"""

import ast
import doctest
import io
import os
import subprocess
import sys
import tokenize
from pathlib import Path
from typing import Callable

HAS_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def python_code(source: bytes) -> str:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        # A file in Python 2 has no syntax tree here, so its tokens stand in.
        tokens = tokenize.tokenize(io.BytesIO(source).readline)
        return repr([token.string for token in tokens if token.type != tokenize.COMMENT])
    for node in ast.walk(tree):
        if isinstance(node, HAS_DOCSTRING) and (docstring := ast.get_docstring(node)) is not None:
            node.body[0].value.value = doctests(docstring)
    return ast.dump(tree)


def doctests(docstring: str) -> str:
    """The syntax tree and the expected output of each example. A malformed doctest counts as none."""
    try:
        examples = doctest.DocTestParser().get_examples(docstring)
        return repr([(ast.dump(ast.parse(example.source)), example.want) for example in examples])
    except (ValueError, SyntaxError):
        return ""


def c_code(source: bytes) -> str:
    # With -fpreprocessed, the compiler removes the comments and expands nothing.
    command = ["gcc", "-fpreprocessed", "-dD", "-E", "-P", "-w", "-x", "c++", "-"]
    output = subprocess.run(command, input=source, capture_output=True).stdout
    if not output.strip() and b";" in source.rsplit(b"*/", 1)[-1]:
        sys.exit("gcc gave no code")
    return repr(output.split())


READERS: dict[str, Callable[[bytes], str]] = {".py": python_code} | dict.fromkeys(
    [".c", ".h", ".cc", ".cpp", ".hpp"], c_code
)


def main() -> None:
    names = subprocess.check_output(["git", "diff", "--name-only", "-z"]).split(b"\0")
    paths = [path for name in names if (path := Path(os.fsdecode(name))).suffix in READERS]
    different = []
    for path in paths:
        read = READERS[path.suffix]
        if read(subprocess.check_output(["git", "show", f":{path}"])) != read(path.read_bytes()):
            different.append(path)
    print(*(f"the code of {path} differs\n" for path in different), sep="", end="")
    print(f"{len(paths) - len(different)} of {len(paths)} changed files have the same code")
    sys.exit(bool(different) or not paths)


if __name__ == "__main__":
    main()
