"""Tells characters that hide or reorder text from those that ordinary writing needs."""

import re
import unicodedata

SUSPECT = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    "\u2800\U0001d173-\U0001d17a"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f\U000e0100-\U000e01ef]"
)
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f")
_NEARBY = 40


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
