"""Makes other people's text inert in Markdown, logs and shell commands."""

import os
import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence

SUSPECT = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    "\u2800\U0001d173-\U0001d17a"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f\U000e0100-\U000e01ef]"
)
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f")
_NEARBY = 40
_HARMLESS = re.compile(r"[^\W\d_](?:[^\W_]|[ ,.:;'\"()/+=?%-])*")


def is_invisible(line: str, index: int) -> bool:
    char = line[index]
    if char.isascii() or not SUSPECT.match(char):
        return False
    before, after = line[index - 1 : index], line[index + 1 : index + 2]
    start = max(0, index - _NEARBY)
    if char in "\u200e\u200f\u061c":
        nearby = line[start : index + _NEARBY]
        return not any(c.isalpha() and unicodedata.bidirectional(c) in ("R", "AL") for c in nearby)
    if char in "\u200c\u200d":  # these join emoji, and letters in Persian and Indic scripts
        return not (_is_glyph(before) or (before == "\ufe0f" and _is_glyph(after)))
    if char == "\u2800":  # the space of Braille
        return not (_is_glyph(before) or _is_glyph(after))
    if "VARIATION SELECTOR" in unicodedata.name(char, ""):
        return not (_is_glyph(before) or after == "\u20e3")
    flags = _REGIONAL_FLAG.finditer(line, start, index + _NEARBY)
    return not any(flag.start() < index < flag.end() for flag in flags)


def _is_glyph(char: str) -> bool:
    return not char.isascii() and not SUSPECT.match(char)


def visible(text: str) -> str:
    """One line, with controls, invisible characters and undecodable bytes spelled out."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(_spelled(text, index) for index in range(len(text)))


def _spelled(text: str, index: int) -> str:
    char = text[index]
    if "\udc80" <= char <= "\udcff":
        return f"\\x{ord(char) - 0xDC00:02x}"
    control = (char < " " and char != "\t") or "\x7f" <= char <= "\x9f"
    if control or "\ud800" <= char <= "\udfff" or is_invisible(text, index):
        return f"<U+{ord(char):04X}>"
    return char


def clip(text: str, limit: int, notice: str = "…") -> str:
    return text if len(text) <= limit else text[: limit - len(notice)] + notice


def backticks(text: str, at_least: int) -> str:
    """A run of backticks that nothing in the text can close."""
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: str, limit: int = 300) -> str:
    shown = visible(clip(text, limit)) or " "
    ticks = backticks(shown, 1)
    pad = " " if "`" in shown else ""
    return f"{ticks}{pad}{shown}{pad}{ticks}"


def inert(text: str) -> str:
    """Ordinary words stay as they are. Anything that Markdown could act on is set as code."""
    is_plain = _HARMLESS.fullmatch(text) and not re.search(
        r"//|www\.|GH-\d|:\w+:", text, re.IGNORECASE
    )
    return text if is_plain else code(text)


def codes(texts: Iterable[str]) -> str:
    return ", ".join(code(text) for text in texts)


def shell(word: str) -> str:
    if visible(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def limited(items: Sequence[str], limit: int, noun: str) -> list[str]:
    """The first items, and one more that counts the rest."""
    if len(items) <= limit:
        return list(items)
    return [*items[:limit], f"… and {count(len(items) - limit, f'more {noun}')} (shortened)"]


def limited_codes(texts: Sequence[str], limit: int = 5, noun: str = "file") -> str:
    return ", ".join(limited([code(text) for text in texts], limit, noun))


def first_files(paths: Sequence[str], limit: int) -> str:
    """For the middle of a sentence, as in "`a`, `b` and 3 more files"."""
    more = f" and {count(len(paths) - limit, 'more file')}" if len(paths) > limit else ""
    return codes(paths[:limit]) + more


def change_name(pull: int | None, commit: str) -> str:
    return f"#{pull}" if pull else commit[:10]
