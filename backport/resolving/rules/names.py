"""The names that a piece of code uses and binds, found without parsing it."""

import builtins
import keyword
import re

from backport.resolving.rules.languages import (
    PYTHON,
    TYPE_FIRST,
    has_slash_comments,
    is_prose,
    is_source_code,
    suffix,
)

_WORD = re.compile(rb"(?<![\w\x80-\xff])[A-Za-z_\x80-\xff][\w\x80-\xff]*")
_DOUBLE = rb'"(?:\\.|[^"\\\n])*+"?'
_SINGLE = rb"'(?:\\.|[^'\\\n])*+'?"
_TRIPLE = rb"\"{3}.*?(?:\"{3}|\Z)|'{3}.*?(?:'{3}|\Z)"
_PYTHON_TEXT = re.compile(
    rb"#[^\n]*|(?:\b[bBfFrRuU]{1,2})?(?:%b|%b|%b)" % (_TRIPLE, _DOUBLE, _SINGLE), re.DOTALL
)
_SLASH_TEXT = re.compile(rb"//[^\n]*|/\*.*?(?:\*/|\Z)|'\\?.'|%b" % _DOUBLE, re.DOTALL)
_SCRIPT_TEXT = re.compile(_SLASH_TEXT.pattern + b"|" + _SINGLE, re.DOTALL)
_COMMENT_OR_VERSION = re.compile(rb"(?<!\S)(?:#[^\n]*|v\d++\.\d[-+.\w]*)")
_INTERPOLATION = re.compile(rb"\{[^{}]*\}|\$\w+")

_PYTHON_WORDS = " ".join(
    (*keyword.kwlist, *dir(builtins), *dir(str), *dir(list), *dir(dict), *dir(set), "self cls")
)
_COMMON_WORDS = """
    NULL append async auto await bool boolean break case catch char class const continue default
    def defer delete do done double echo elif else end enum error esac export extern false fi final
    float fn for from func function go goto if impl import in include int interface len let long
    make map match mut new nil null nullptr package private protected pub public range require
    return self sizeof static string struct switch then this throw true try type typedef typeof
    undefined unsigned use using var void while
    and not or size_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t
"""
_GIVEN = {True: set(_PYTHON_WORDS.encode().split()), False: set(_COMMON_WORDS.encode().split())}

_LIST = rb"\w++(?:, *\w++){0,8}"
_BINDINGS = re.compile(
    rb"\b(?:def|class|func|function|fn|type|struct|enum|const|let|var|as|define) +(\w+)"
    rb"|\b(?:int|bool|auto) +(\w+)"
    rb"|\bfor +\(?(%b)\)? +in\b"
    rb"|\b(%b) *:=" % (_LIST, _LIST)
)
_ASSIGNMENT = re.compile(rb"^[ \t]*+(%b)(?:: [^=\n]{1,80})? *=(?!=)(.*)" % _LIST, re.MULTILINE)
_DEFINITIONS = re.compile(
    rb"\b(?:def|class|func|function|fn|define) +(\w+)"
    rb"|^(?:(?:export |pub )?(?:const|let|var|type) )?(\w++) *=(?!=)",
    re.MULTILINE,
)
_KEY = re.compile(rb"^[- \t\"]*+([-\w.]++)\"?:", re.MULTILINE)
_PARAMETERS = re.compile(rb"\b(?:def|func|function|fn)\b *\w*\(([^()]*)\)")
_PARAMETER = re.compile(rb"(?:^|,)[\s*]*+(\w++)(?!\.\w)")
_SUBSCRIPT = re.compile(rb"\[[^][]*+\]")
_MEMBER = re.compile(rb"(?:(?<!\.)\.|->|::)\s*+\w+")
_ASSIGNED = re.compile(rb"\b\w++ *+=(?!=)")
_TYPED = re.compile(
    rb"\b(?!(?:await|case|delete|else|goto|in|new|return|struct|throw)\b)\w++"
    rb"(?:[][>?]*+[*&]*+ ++| ++[*&]++)(\w++)(?= *+[=;,:)[{])"
)
_NEXT_DECLARATOR = re.compile(rb", *+[*&]*+(\w+)")
_CALL = re.compile(rb"\([^()]*+\)")
_SIGNATURE = re.compile(rb"\((?:[^{\n]|(?<=[(,])\s)*+")
_UNPACKED = re.compile(rb"\b(?:const|let|var|val) +(?:mut +)?(\w+|[({[][\w\s,]++)")


def code(text: bytes, path: str) -> bytes:
    """The text without comments and strings, but with what the strings interpolate."""

    def kept(found: re.Match[bytes]) -> bytes:
        opening = found[0][:3].partition(b'"')[0].partition(b"'")[0]
        interpolates = b"f" in opening.lower() or suffix(path) in (".kt", ".php", ".rs", ".dart")
        inside = _INTERPOLATION.findall(found[0]) if interpolates else []
        is_comment = found[0].startswith((b"#", b"/"))
        return b" ".join([b"", *([] if is_comment else inside)]) + b"\n" * found[0].count(b"\n")

    if suffix(path) in PYTHON:
        return _PYTHON_TEXT.sub(kept, text)
    if suffix(path) in (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx"):
        return _SCRIPT_TEXT.sub(kept, text)
    if has_slash_comments(path):
        return _SLASH_TEXT.sub(kept, text)
    return _COMMENT_OR_VERSION.sub(b"", text)


def is_comment(line: bytes, path: str) -> bool:
    openers = (b"//", b"/*") if has_slash_comments(path) else (b"#",)
    return not is_prose(path) and line.lstrip().startswith(openers)


def words(text: bytes) -> set[bytes]:
    return set(_WORD.findall(text))


def names(text: bytes, path: str) -> set[bytes]:
    """The words that do not come with the language."""
    return words(text) - _GIVEN[suffix(path) in PYTHON]


def defined(text: bytes) -> set[bytes]:
    """Functions, types and top-level variables: the names that other files can use."""
    return {name for groups in _DEFINITIONS.findall(text) for name in groups if name}


def bound(text: bytes, path: str) -> set[bytes]:
    """Names that the text defines, assigns or takes as parameters."""
    found = words(b" ".join(b" ".join(groups) for groups in _BINDINGS.findall(text)))
    for targets, value in _ASSIGNMENT.findall(text):
        found |= words(targets) - words(value)
    for parameters in _PARAMETERS.findall(text):
        found.update(_PARAMETER.findall(parameters))
    if not is_source_code(path):
        found |= words(b" ".join(_KEY.findall(text)))
    return found


def variables(text: bytes, path: str) -> set[bytes]:
    """The names that must be in scope, which members and keyword arguments need not be."""
    text = _MEMBER.sub(b" ", text)
    return names(_ASSIGNED.sub(b" ", text) if suffix(path) in PYTHON else text, path)


def declared(function: bytes, path: str) -> set[bytes]:
    """The parameters and local variables of a function."""
    if suffix(path) in TYPE_FIRST:
        found = set(_TYPED.findall(function))
        for line in function.splitlines():
            if line.endswith(b";") and _TYPED.search(outside := _CALL.sub(b"", line)):
                found.update(_NEXT_DECLARATOR.findall(outside.partition(b"(")[0]))
        return found
    found = words(b" ".join(_UNPACKED.findall(function)))
    # The commas in `Map[Key, list[Value]]` do not separate parameters.
    function = _SUBSCRIPT.sub(b"@", _SUBSCRIPT.sub(b"@", function))
    declares_by_assigning = suffix(path) in PYTHON | {".php", ".rb"}
    found |= bound(function if declares_by_assigning else _ASSIGNED.sub(b" ", function), path)
    if signature := _SIGNATURE.match(function, function.partition(b"\n")[0].find(b"(")):
        found.update(_PARAMETER.findall(signature[0].replace(b"(", b",").replace(b"$", b"")))
    return found - {b"_"}
