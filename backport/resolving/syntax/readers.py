"""Which parser reads which file. Each is imported only when a file needs it."""

from dataclasses import replace
from functools import lru_cache

from backport.resolving.rules.languages import suffix
from backport.resolving.syntax.data_reader import FORMATS, read_data
from backport.resolving.syntax.python_reader import read_python
from backport.resolving.syntax.reading import Reading
from backport.resolving.syntax.text_reader import read_text

GRAMMARS = {
    extension: (f"tree_sitter_{package}", function)
    for package, function, extensions in (
        ("go", "language", ".go"),
        ("javascript", "language", ".js .jsx .mjs .cjs"),
        ("typescript", "language_typescript", ".ts .mts .cts"),
        ("typescript", "language_tsx", ".tsx"),
        ("java", "language", ".java"),
        ("c", "language", ".c"),
        ("cpp", "language", ".h .cc .hh .cpp .hpp .cxx .hxx"),
        ("rust", "language", ".rs"),
    )
    for extension in extensions.split()
}


def has_parser(path: str) -> bool:
    """Whether it is code that we read as such."""
    return suffix(path) in (*GRAMMARS, ".py", ".pyi")


@lru_cache(32)
def read(path: str, text: bytes) -> Reading:
    """What the parser refuses altogether is read as plain text, with one error."""
    kind = suffix(path)
    if kind in GRAMMARS:
        from backport.resolving.syntax.tree_reader import read_tree

        return read_tree(GRAMMARS[kind], text)
    if kind in (".py", ".pyi"):
        return read_python(text) or replace(read_text(path, text), errors=1)
    as_text = read_text(path, text)
    if kind in FORMATS:
        return read_data(kind, text, as_text) or replace(as_text, errors=1)
    return as_text
