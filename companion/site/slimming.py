"""Leaves docstrings and comments out of Python source. They are a tenth of a phone's first download."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress

SCOPES = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def _docstrings(body: list[ast.stmt]) -> Iterator[ast.Expr]:
    for node in body:
        if isinstance(node, SCOPES):
            yield from _docstrings(node.body)
        elif isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            yield node


def _without_comments(lines: list[bytes]) -> list[bytes]:
    """Whole lines only, and only in a file with no long string that such a line could be part of."""
    if any(b'"""' in line or b"'''" in line or line.rstrip().endswith(b"\\") for line in lines):
        return lines
    return [b"" if line.lstrip().startswith(b"#") else line for line in lines]


def slim(source: bytes) -> bytes:
    """Every line keeps its number. A file in a syntax newer than this Python's stays as it is."""
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        lines = source.splitlines()
        for node in reversed(list(_docstrings(ast.parse(source).body))):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            joined = lines[first][: node.col_offset] + b'""' + lines[last][node.end_col_offset :]
            lines[first : last + 1] = [joined, *[b""] * (last - first)]
        return b"\n".join([*_without_comments(lines), b""])
    return source
