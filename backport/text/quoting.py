"""Makes other people's text inert in Markdown, logs and shell commands."""

import os
import re
import shlex

from backport.text.invisible import is_invisible

_HARMLESS = re.compile(r"[^\W\d_](?:[^\W_]|[ ,.:;'\"()/+=?%-])*")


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


def codes(texts: tuple[str, ...] | list[str]) -> str:
    return ", ".join(code(text) for text in texts)


def shell(word: str) -> str:
    if visible(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
