"""Finds which new line is a rewording of which old one, and the words in which they differ."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

# Both comparisons take quadratic time, so each stops at a size that no reader would follow.
MAX_WORDS = 300
MAX_LINE_PAIRS = 10_000
MAX_LINES_IN_STEP = 500
_ALIKE = 0.5
_WORD = re.compile(r"\w+(?:\.\d\w*)*|\s+|.")  # a version, such as 1.2.3, is one word

Span = tuple[int, int]  # of characters; empty where only the other line has something


def rewordings(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each new line that is much like an old one, the index of that one. None cross."""
    old_words, new_words = _vocabularies(old), _vocabularies(new)
    if len(old) * len(new) <= MAX_LINE_PAIRS:
        candidates = [(i, j) for i in range(len(old)) for j in range(len(new))]
    else:
        candidates = [(i, i) for i in range(min(len(old), len(new), MAX_LINES_IN_STEP))]
    scored = [(_likeness(old_words[i], new_words[j]), i, j) for i, j in candidates]
    alike = sorted((-score, abs(i - j), i, j) for score, i, j in scored if score >= _ALIKE)
    pairs: dict[int, int] = {}
    for _, _, i, j in alike:
        if all((i - paired_i) * (j - paired_j) > 0 for paired_j, paired_i in pairs.items()):
            pairs[j] = i
    return pairs


def _vocabularies(lines: Sequence[str]) -> list[set[str]]:
    return [{word for word in _WORD.findall(line) if word.strip()} for line in lines]


def _likeness(old: set[str], new: set[str]) -> float:
    """The share of their letters that is in words which both have."""
    total = sum(map(len, old)) + sum(map(len, new))
    return 2 * sum(map(len, old & new)) / total if total else 1.0


def differing_spans(old: str, new: str) -> list[tuple[Span, Span]]:
    """Each place where the lines differ, in the old line and in the new."""
    old_words, new_words = _words(old), _words(new)
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    return [
        (_span(old_words, old_start, old_end), _span(new_words, new_start, new_end))
        for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        if kind != "equal"
    ]


def _words(line: str) -> list[str]:
    words = _WORD.findall(line)
    return [*words[:MAX_WORDS], "".join(words[MAX_WORDS:])]


def _span(words: list[str], start: int, end: int) -> Span:
    return len("".join(words[:start])), len("".join(words[:end]))
