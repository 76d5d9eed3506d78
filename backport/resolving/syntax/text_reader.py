"""A file for which there is no parser: read by its indentation, sections and words."""

import os
import re

from backport.resolving.rules.languages import is_changelog, is_dockerfile, is_prose
from backport.resolving.syntax.reading import (
    ANYWHERE,
    MAX_DEPTH,
    Owner,
    Reading,
    ReadingBuilder,
    is_wordy,
)
from backport.text.line_diff import indent, split

_SECTION = re.compile(rb"\[(?! [-!\"$])[^#;]*\]\s*+([#;].*+\s*)?$")
_STAGE = re.compile(rb"(?i)\s*FROM\s")
UNDERLINE = re.compile(rb"[-=~^]{3,}\s*$")
_REMARK_OR_VERSION = re.compile(rb"(?<!\S)(?:(?:#|//).*|v\d++\.\d[-+.\w]*)")
_KEY = re.compile(rb"[- \t\"]*+([-\w.]++)\"?(?::|\s*+=(?!=))")
_WORD = re.compile(rb"(?<![\w\x80-\xff])[A-Za-z_\x80-\xff][\w\x80-\xff]*")


def words(text: bytes) -> set[str]:
    return set(map(os.fsdecode, set(_WORD.findall(text))))


def read_text(path: str, text: bytes) -> Reading:
    lines = split(text)
    if is_prose(path):
        return _read_prose(path, lines)
    found = ReadingBuilder(lines)
    opens_section = (_STAGE if is_dockerfile(path) else _SECTION).match
    above: list[tuple[int, str]] = []
    for at, line in enumerate(lines):
        if line.lstrip().startswith((b"#", b"//")):
            found.own(at, at, ANYWHERE)
        elif line.strip():
            depth = -1 if opens_section(line) else len(indent(line))
            while above and above[-1][0] >= depth:
                above.pop()
            found.own(at, at, tuple(label for _, label in above[:MAX_DEPTH]))
            code = _REMARK_OR_VERSION.sub(b"", line)
            above.append((depth, os.fsdecode(b" ".join(_WORD.findall(code)))))
            key = _KEY.match(code)
            for name in words(key[1] if key else b""):
                found.bind(name, at, ())
            for name in words(code[key.end() :] if key else code):
                found.use(name, at, None)
    return found.finish()


def _read_prose(path: str, lines: tuple[bytes, ...]) -> Reading:
    """A line belongs to the heading above it. In a changelog, headings differ by branch."""
    is_log = is_changelog(path)
    headings = {
        at
        for at, (line, below) in enumerate(zip(lines, (*lines[1:], b""), strict=False))
        if re.match(rb"#+ ", line) or (is_wordy(line) and UNDERLINE.match(below))
    }
    found = ReadingBuilder([b"" if at in headings else line for at, line in enumerate(lines)])
    owner: Owner = ()
    margin = b"\n"  # how the further lines of a changelog's entry begin
    for at, line in enumerate(lines):
        if at in headings and not is_log:
            owner = (os.fsdecode(line.strip(b"# \r\n")),)
        if is_log and line.strip() and not line.startswith(margin):
            # The rest of an entry, such as its author, may well be in other entries too.
            owner, margin = (os.fsdecode(line.strip()),), indent(line) + b" "
            margin = margin if line.lstrip().startswith((b"- ", b"* ", b"+ ")) else b"\n"
        found.own(at, at, owner)
    return found.finish()
