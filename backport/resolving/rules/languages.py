"""What kind of file this is."""

import re
from pathlib import PurePosixPath


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PYTHON = _set(".py .pyi .pyx .pxd")
_C_LIKE = _set(
    """.c .h .cc .hh .cpp .hpp .cxx .cs .dart .java .go .js .jsx .mjs .cjs .kt .php .proto .rs
    .swift .ts .tsx"""
)
_FREE_FORM = _C_LIKE | _set(".css .scss .html .json .lua .nix .rb .sql .tf .toml .xml")
_PROSE = _set(".adoc .markdown .md .mdx .rst .txt")
_PROSE_NAMES = _set("maintainers notice readme")
_CREDITS = _set("authors contributors credits thanks")
_NAMES = re.compile(r"\.mailmap|maintainers|acks|acknowledge?ments|.*(word_?list|spelling)")
_CHANGELOG = re.compile(r"(change[-_]?log|changes|history|news|release[-_]?notes)([-_.].*)?")
_MANIFEST = re.compile(
    r"(requirements|constraints).*\.(txt|in)$|(^|/)(pyproject\.toml|setup\.(py|cfg)|pipfile"
    r"|package\.json|composer\.json|cargo\.toml|go\.mod|gemfile|build\.gradle(\.kts)?)$"
)
TEST_OR_NOTE = re.compile(
    r"""(?:^|[/_.-])tests(?:$|[/_.-]) | ^test(?:$|[/_.-]) | /test_[^/]*$ | [_.-]test\.\w+$
    # Python and Go find tests by their names, so there a nested `test` may be the product's own.
    | [/_.-]test(?=$|[/_.-]) (?!.*\.(?:py|go)$)
    | [_.]spec\.\w+$ | ^spec/ | (?:^|/)testdata/
    | (?:^|/)(?:docs?|documentation)/ | \.(?:md|rst|adoc)$
    | (?:^|[/.])(?:change(?:s|logs?|sets?)|news|authors|contributors)\b
      (?!.*\.(?:c|cc|cpp|cs|go|h|java|jsx?|php|py|rb|rs|tsx?)$)""",
    re.IGNORECASE | re.VERBOSE,
)
_LOCK_FILES = (".lock", ".sum", "-lock.json", "-lock.yaml", ".lockfile")
_GENERATED = re.compile(rb"(?i)@generated|auto-?generated (by|from|with|via)|do not edit")


def suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def is_changelog(path: str) -> bool:
    stem = PurePosixPath(path).stem.lower()
    return suffix(path) in _PROSE | {""} and bool(_CHANGELOG.fullmatch(stem))


def is_credits(path: str) -> bool:
    return is_prose(path) and PurePosixPath(path).stem.lower() in _CREDITS


def is_list_of_entries(path: str) -> bool:
    """A changelog, or a list of people or words, to which unrelated changes all add lines."""
    is_names = suffix(path) in _PROSE | {""} and _NAMES.fullmatch(PurePosixPath(path).stem.lower())
    return bool(is_names) or is_credits(path) or is_changelog(path)


def is_dockerfile(path: str) -> bool:
    return bool(re.search(r"(docker|container)file", PurePosixPath(path).name.lower()))


def is_markup(path: str) -> bool:
    return suffix(path) in _PROSE - {".txt"}


def is_prose(path: str) -> bool:
    name = PurePosixPath(path).name.lower()
    if name == "cmakelists.txt":
        return False
    return suffix(path) in _PROSE or name in _PROSE_NAMES | _CREDITS or is_changelog(path)


def is_comment(line: bytes, path: str) -> bool:
    openers = (b"//", b"/*") if suffix(path) in _C_LIKE else (b"#",)
    return not is_prose(path) and line.lstrip().startswith(openers)


def ignores_indentation(path: str) -> bool:
    """False for unknown kinds of file, where it is safer to assume that it matters."""
    return suffix(path) in _FREE_FORM


def is_source_code(path: str) -> bool:
    return suffix(path) in PYTHON | _C_LIKE | {".rb", ".scala"}


def is_checksum_list(path: str) -> bool:
    """Unlike a lock file it selects no versions, and each line is true on any branch."""
    return PurePosixPath(path).name == "go.sum"


def is_generated(path: str, text: bytes) -> bool:
    """Such a file has to be made again from the target's inputs, not merged."""
    if is_checksum_list(path):
        return False
    return path.endswith(_LOCK_FILES) or bool(_GENERATED.search(text[:500]))


def is_manifest(path: str) -> bool:
    """Whether the file lists dependencies with their versions."""
    return bool(_MANIFEST.search(path.lower())) or is_workflow(path)


def is_workflow(path: str) -> bool:
    return path.startswith(".github/") and suffix(path) in (".yml", ".yaml")
