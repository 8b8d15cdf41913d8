"""Draws one-line changes to Salt's core by seed, and writes each as a patch.

Usage: mutants.py SOURCE SEED COUNT OUT, where SOURCE is the top folder of Salt's source.

Every place that can be changed is as likely as any other, whether or not a scenario runs it.
"""

import ast
import difflib
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CORE_FILES = Path(__file__).with_name("core-files.txt")
LOGGING = re.compile(r"(log|logger|warnings)\.|salt\.utils\.versions\.warn")
OTHER_SYSTEMS = re.compile(r"windows|win_|darwin|bsd|sunos|smartos|aix|junos|selinux", re.IGNORECASE)


class Mutant(NamedTuple):
    path: str
    line: int
    first_byte: int
    end_byte: int
    replacement: str


def can_be_dropped(statement: ast.stmt) -> bool:
    """One that gives a name its value is kept, since the only result would be a NameError."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Call)
    if isinstance(statement, ast.Assign):
        return isinstance(statement.targets[0], ast.Subscript)
    return isinstance(statement, (ast.AugAssign, ast.Break, ast.Continue, ast.Raise, ast.Delete))


def changes_of(node: ast.AST) -> Iterator[tuple[ast.expr | ast.stmt | ast.keyword, str]]:
    """Yields a part of the node, with the text that replaces it."""
    if isinstance(node, (ast.If, ast.IfExp, ast.While)):
        yield node.test, f"not ({ast.unparse(node.test)})"
    elif isinstance(node, ast.keyword) and node.arg:
        yield node, "**{}"
    elif isinstance(node, ast.stmt) and can_be_dropped(node):
        yield node, "pass"
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield node, repr(not node.value if isinstance(node.value, bool) else node.value + 1)


def walk(node: ast.AST) -> Iterator[ast.AST]:
    """Yields the nodes below this one, apart from logging and the code for other systems."""
    if isinstance(node, ast.Expr) and LOGGING.match(ast.unparse(node)):
        return
    if isinstance(node, ast.FunctionDef) and OTHER_SYSTEMS.search(node.name):
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and OTHER_SYSTEMS.search(test := ast.unparse(node.test)):
        children = list(node.body if test.startswith("not ") else node.orelse)
    else:
        yield node
    for child in children:
        yield from walk(child)


def mutants_of(source: Path, path: str) -> Iterator[Mutant]:
    for node in walk(ast.parse((source / path).read_bytes())):
        for part, replacement in changes_of(node):
            if part.lineno == part.end_lineno and part.end_col_offset:
                yield Mutant(path, part.lineno, part.col_offset, part.end_col_offset, replacement)


def patch(source: Path, mutant: Mutant) -> str:
    before = (source / mutant.path).read_bytes().splitlines(keepends=True)
    after = before.copy()
    line = before[mutant.line - 1]
    after[mutant.line - 1] = line[: mutant.first_byte] + mutant.replacement.encode() + line[mutant.end_byte :]
    names = (f"a/{mutant.path}".encode(), f"b/{mutant.path}".encode())
    return b"".join(difflib.diff_bytes(difflib.unified_diff, before, after, *names, n=8)).decode()


def main() -> None:
    source, seed, count, out = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4])
    mutants = [mutant for path in CORE_FILES.read_text().split() for mutant in mutants_of(source, path)]
    random.Random(seed).shuffle(mutants)
    out.mkdir(parents=True)
    for number, mutant in enumerate(mutants[:count], 1):
        (out / f"{number:03}.patch").write_text(patch(source, mutant), encoding="utf-8")


if __name__ == "__main__":
    main()
