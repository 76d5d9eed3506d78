"""Tells whether an edit touched nothing but import statements, by parsing the file."""

import ast
import re
import warnings
from typing import NamedTuple

from backport.resolving.rules.languages import suffix
from backport.resolving.syntax.readers import GRAMMARS
from backport.text.line_diff import filled, split

_IMPORT_NODES = ("import_declaration", "import_statement", "preproc_include", "use_declaration")
# In C, a backslash would carry the comment on to the next line.
_REMARK = re.compile(rb"\s*((#|//)[^\\\r]*)?\s*")


class _Statement(NamedTuple):
    first_line: int
    start_column: int
    last_line: int
    end_column: int


def differ_only_in_imports(path: str, before: bytes, after: bytes) -> bool:
    """False where no parser knows the language. Blank lines may come and go with an import."""
    if filled(split(before)) == filled(split(after)):
        return False
    return _other_lines(path, before) == _other_lines(path, after)


def _other_lines(path: str, content: bytes) -> tuple[bytes, ...]:
    lines = list(split(content))
    for first, start, last, end in _imports(suffix(path), content):
        # An import that shares a line with other code counts as that code.
        if not lines[first][:start].strip() and _REMARK.fullmatch(lines[last][end:]):
            lines[first : last + 1] = [b""] * (last + 1 - first)
    return filled(lines)


def _imports(extension: str, content: bytes) -> list[_Statement]:
    if extension in (".py", ".pyi"):
        return _python_imports(content)
    return _top_level_imports(GRAMMARS[extension], content) if extension in GRAMMARS else []


def _python_imports(content: bytes) -> list[_Statement]:
    if re.search(rb"\r(?!\n)", content):  # Python ends a line there, and git does not
        return []
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(content)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return [
        _Statement(node.lineno - 1, node.col_offset, node.end_lineno - 1, node.end_col_offset)
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom) and node.end_lineno and node.end_col_offset
    ]


def _top_level_imports(grammar: tuple[str, str], content: bytes) -> list[_Statement]:
    from backport.resolving.syntax.tree_reader import parser_for

    found = []
    pending = list(parser_for(*grammar).parse(content).root_node.children)
    while pending:
        node = pending.pop()
        if node.type in _IMPORT_NODES and not node.has_error:
            # An `#include` takes in its line break, so the end is found from the text.
            first, start = node.start_point
            *above, last = (node.text or b"").rstrip().split(b"\n")
            end = len(last) + (0 if above else start)
            found.append(_Statement(first, start, first + len(above), end))
        elif node.type.startswith("preproc_if"):  # such as a header's include guard
            pending += node.children
    return found
