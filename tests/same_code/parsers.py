"""What each language's own parser makes of a source, without its comments and prose.

The scripts in .ci install the programs and the packages that these need.
"""

import ast
import doctest
import io
import shlex
import sqlite3
import subprocess
import sys
import tempfile
import tokenize
import tomllib
from pathlib import Path
from typing import Callable
from xml.etree import ElementTree

import docutils.core
import docutils.nodes
import markdown_it
import yaml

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


def printed_by(name: str, command: str) -> Callable[[bytes], str]:
    """Makes a parser of a shell command, which finds the source in a file of this name."""

    def parse(source: bytes) -> str:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_bytes(source)
            return repr(subprocess.check_output(command, shell=True, cwd=folder))

    return parse


def typescript(name: str) -> Callable[[bytes], str]:
    options = "{fileName: process.argv[1], compilerOptions: {removeComments: true, jsx: 'react'}}"
    source = "fs.readFileSync(process.argv[1], 'utf8')"
    script = f"require('typescript').transpileModule({source}, {options}).outputText"
    return printed_by(name, f'node -p "{script}" {name}')


def rows_of_sql(source: bytes) -> str:
    database = sqlite3.connect(":memory:")
    database.executescript(source.decode())
    return repr(list(database.iterdump()))


def markdown_without_prose(source: bytes) -> str:
    blocks = markdown_it.MarkdownIt().parse(source.decode())
    kept = []
    for before, block in zip([blocks[0], *blocks], blocks):
        is_prose = block.type == "inline" and before.type != "heading_open"
        for token in block.children if is_prose else [block]:
            kept.append((token.type, token.attrs, "" if token.type == "text" else token.content))
    return repr(kept)


def restructured_text_without_prose(source: bytes) -> str:
    tree = docutils.core.publish_doctree(source.decode(), settings_overrides={"halt_level": 2})
    for text in list(tree.findall(docutils.nodes.Text)):
        if isinstance(text.parent, docutils.nodes.paragraph):
            text.parent.replace(text, docutils.nodes.Text(""))
    return tree.pformat()


RUBY = 'RubyVM::InstructionSequence.compile_file("a.rb").disasm.gsub(/\\(\\d+,\\d+\\)/, "")'
PHP = "foreach (PhpToken::tokenize(file_get_contents('a.php')) as $t) if (!$t->isIgnorable()) echo $t;"

PARSERS: dict[str, Callable[[bytes], str]] = {
    **dict.fromkeys([".c", ".h", ".cc", ".cpp", ".hpp"], c_code),
    ".py": python_code,
    ".rs": printed_by(
        "a.rs",
        "rustc --crate-type lib -C link-dead-code -C panic=abort -A warnings --emit mir=- a.rs",
    ),
    ".java": printed_by("A.java", "javac -g:none A.java && cat A.class"),
    ".js": typescript("a.js"),
    ".tsx": typescript("a.tsx"),
    # Ruby and Perl hand what follows __END__ to the program.
    ".rb": printed_by("a.rb", f"ruby -W0 -e 'puts {RUBY}' && sed -n '/^__END__/,$p' a.rb"),
    ".pl": printed_by("a.pl", "perl -MO=-qq,Deparse a.pl"),
    ".php": printed_by("a.php", f"php -r {shlex.quote(PHP)}"),
    ".lua": printed_by("a.lua", "luac5.4 -s -o - a.lua"),
    ".sh": printed_by("a.sh", "bash --pretty-print a.sh"),
    ".yml": lambda source: repr(yaml.safe_load(source)),
    ".toml": lambda source: repr(tomllib.loads(source.decode())),
    ".xml": lambda source: ElementTree.canonicalize(source.decode()),
    ".sql": rows_of_sql,
    ".md": markdown_without_prose,
    ".rst": restructured_text_without_prose,
}
