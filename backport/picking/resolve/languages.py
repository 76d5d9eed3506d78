"""What a file's name says about its contents."""

import re
from pathlib import PurePosixPath


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PYTHON = _set(".py .pyi .pyx .pxd")
_C_LIKE = _set(
    ".c .h .cc .hh .cpp .hpp .cxx .cs .dart .go .java .js .jsx .mjs .cjs .kt .php .proto .rs"
    " .swift .ts .tsx"
)
_FREE_FORM = _C_LIKE | _set(".css .scss .html .json .lua .nix .rb .sh .sql .tf .toml .xml")
_PROSE = _set(".adoc .markdown .md .mdx .rst .txt")
_PROSE_NAMES = _set("authors contributors maintainers notice readme thanks")
_CHANGELOG = re.compile(r"(change[-_]?log|changes|history|news|release[-_]?notes)([-_.].*)?")


def suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def is_changelog(path: str) -> bool:
    stem = PurePosixPath(path).stem.lower()
    return suffix(path) in _PROSE | {""} and bool(_CHANGELOG.fullmatch(stem))


def is_prose(path: str) -> bool:
    name = PurePosixPath(path).name.lower()
    if name == "cmakelists.txt":
        return False
    return suffix(path) in _PROSE or name in _PROSE_NAMES or is_changelog(path)


def has_slash_comments(path: str) -> bool:
    return suffix(path) in _C_LIKE


def ignores_indentation(path: str) -> bool:
    """False for unknown kinds of file, where it is safer to assume that it matters."""
    return suffix(path) in _FREE_FORM
