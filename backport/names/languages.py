"""How each language imports, and where it looks for a name."""

import builtins
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from posixpath import splitext

from backport.resolving.syntax.readers import GRAMMARS

EVERYTHING = "*"


@dataclass(frozen=True)
class Import:
    written: str  # the module as the code spells it
    module: str  # as a path with no suffix; a relative one starts with a dot
    name: str = ""  # what is taken from it: one name, EVERYTHING, or "" for the module itself
    alias: str = ""  # what this file calls that


@dataclass(frozen=True)
class Language:
    suffixes: tuple[str, ...]
    imports: Callable[[str], Iterator[Import]]  # those of one statement
    given: frozenset[str]  # the names that come with the language
    shares_folder: bool = False  # a file sees its neighbours' names without importing them


def _python(statement: str) -> Iterator[Import]:
    head, _, listed = statement.rpartition("import ")
    for item in listed.split(", "):
        name, _, alias = item.partition(" as ")
        written = head.split()[1] if head else name
        inner = written.lstrip(".")
        dots = len(written) - len(inner)
        module = "./" * bool(dots) + "../" * (dots - 1) + inner.replace(".", "/")
        is_standard = written.partition(".")[0] in sys.stdlib_module_names
        yield Import(written, "" if is_standard else module, name if head else "", alias or name)


def _go(statement: str) -> Iterator[Import]:
    if match := re.fullmatch(r"(\S+) ([^\s\"`(]+)", statement):
        alias, path = match.groups()
        yield Import(path, path, EVERYTHING if alias == "." else "", alias)


def _javascript(statement: str) -> Iterator[Import]:
    if not (match := re.match(r"([^'\"]*)['\"]([^'\"]+)['\"](?! ?\+)", statement)):
        return
    clause, written = match.groups()
    # Only a relative path, or the usual short form for `src/`, is surely in the repository.
    own = re.fullmatch(r"(?:[@~]/|(?=\.))(.*?)(?:\.[cm]?jsx?)?", written)
    module = own[1] if own else ""
    yield Import(written, module, EVERYTHING if clause.startswith("export * from") else "")
    listed = "".join(re.findall(r"\{(.*)\}", clause))
    for name, alias in re.findall(r"(?:type )?([\w$]+)(?:(?: as |: ?)([\w$]+))?", listed):
        yield Import(written, module, "" if name == "default" else name, alias or name)
    for alias in re.findall(r"(?:^|import |\* as )([\w$]+)(?= from|,| ?=)", clause):
        yield Import(written, module, "", alias)


def _java(statement: str) -> Iterator[Import]:
    written = statement.rstrip("; ").rpartition(" ")[2]
    parts = written.split(".")
    first_class = next((at for at, part in enumerate(parts) if part[:1].isupper()), None)
    if first_class is None:  # a whole package, as is the file's own
        yield Import(written, "/".join(parts).removesuffix("/*"), EVERYTHING)
    else:
        name = parts[-1] if parts[first_class + 1 :] else ""
        yield Import(written, "/".join(parts[: first_class + 1]), name, parts[-1])


def _c(statement: str) -> Iterator[Import]:
    # A bare name in angle brackets is the system's.
    if match := re.search(r'"(.+?)"|<(.+?/.+?)>', statement):
        yield Import(match[1] or match[2], match[1] or match[2], EVERYTHING)


def _rust(statement: str) -> Iterator[Import]:
    if match := re.search(r"\bmod (\w+)", statement):
        yield Import(match[1], f"self/{match[1]}", "", match[1])
        return
    outer = [""]
    for path, alias, mark in re.findall(
        r"([\w:*]*)(?: as (\w+))? ?([{},;])", statement.partition("use ")[2]
    ):
        if mark == "{":
            outer.append(outer[-1] + path)
        elif path:
            whole = (outer[-1] + path).removesuffix("::self")
            written, _, name = whole.rpartition("::")
            yield Import(written, written.replace("::", "/"), name, alias or name)
        if mark == "}" and outer[1:]:
            outer.pop()


def _language(
    grammars: str, imports: Callable[[str], Iterator[Import]], given: str, shares_folder: bool
) -> Language:
    packages = {f"tree_sitter_{name}" for name in grammars.split()}
    suffixes = tuple(suffix for suffix, (package, _) in GRAMMARS.items() if package in packages)
    return Language(suffixes, imports, frozenset(given.split()), shares_folder)


PYTHON = Language(
    (".py", ".pyi"),
    _python,
    frozenset(name for kind in (builtins, str, bytes, list, dict, set) for name in dir(kind)),
)
GO = _language(
    "go",
    _go,
    """_ any append bool byte cap clear close comparable copy delete error Error float32 float64
    int int8 int16 int32 int64 len make max min new panic print println recover rune string String
    uint uint8 uint16 uint32 uint64 uintptr""",
    shares_folder=True,
)
JAVASCRIPT = _language(
    "javascript typescript",
    _javascript,
    """add apply at bind call catch concat delete endsWith entries every filter find forEach from
    get has includes indexOf join keys length map match message name pop push reduce replace set
    shift size slice some sort splice split startsWith test then toString trim values""",
    shares_folder=False,
)
JAVA = _language(
    "java",
    _java,
    """add append Boolean Class contains equals Exception get hashCode Integer isEmpty length Long
    Math Object Override put remove RuntimeException size String System Throwable toString""",
    shares_folder=True,
)
C = _language(
    "c cpp",
    _c,
    """assert at back begin c_str clear contains data empty end errno find first free front get
    insert malloc memcpy memset printf push_back second size std strcmp strlen value""",
    shares_folder=True,
)
RUST = _language(
    "rust",
    _rust,
    """as_ref assert assert_eq Box clone collect default Default drop Err expect format from get
    insert into is_empty iter len map new None Ok Option panic println push Result Self Some std
    String to_string unwrap vec Vec""",
    shares_folder=True,
)
_BY_SUFFIX = {
    suffix: language
    for language in (PYTHON, GO, JAVASCRIPT, JAVA, C, RUST)
    for suffix in language.suffixes
}


def language_of(path: str) -> Language | None:
    return _BY_SUFFIX.get(splitext(path)[1])
