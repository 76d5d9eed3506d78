"""Splits what follows `/backport` into words, and reads the list of branches at their start."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from backport.model.options import MAX_TARGETS
from backport.text.references import Reference, read_reference

_COURTESY = {"please", "pls", "plz", "thanks", "thank", "you", "thx", "ty", "cheers", ""}
_QUOTES = "`'\"\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_QUOTES += "\u201a\u201f\u2039\u203a\u300c\u300d\u300e\u300f\uff02"
_STOPS = ".!?;:\u2026\u3002"
_WORD = re.compile(r"([^\s,\uff0c\u3001]+)(\s*[,\uff0c\u3001])?")
_FLAG = re.compile(r"(?:--?|[\u2013\u2014])with[-_]?prereq(?:uisite)?s?")
_VERSION = re.compile(r"\d[._-][\dxyz*]|^v\d+$|^[a-z]+[-_]v?\d+$|^\d+x$")
_TICKET = re.compile(r"[A-Z]{2,}-\d{3,}|CVE-\d+-\d+")
_LONGEST_NAME = 250


@dataclass(frozen=True)
class Word:
    typed: str
    bare: str  # without quotes and punctuation
    start: int
    has_comma: bool

    @property
    def key(self) -> str:
        return self.bare.casefold()

    @property
    def ends_sentence(self) -> bool:
        return self.typed.rstrip(_QUOTES)[-1:] in tuple(_STOPS)

    @property
    def is_flag(self) -> bool:
        return bool(_FLAG.fullmatch(self.key))

    @property
    def is_courtesy(self) -> bool:
        is_emoji = re.fullmatch(r":[\w+-]+:|\W+", self.typed)
        return self.key in _COURTESY or bool(is_emoji)

    @property
    def could_be_a_name(self) -> bool:
        is_link = "://" in self.bare or self.reference or _TICKET.fullmatch(self.bare)
        return self.bare[:1].isalnum() and not is_link

    @property
    def reference(self) -> Reference | None:
        return read_reference(self.bare.strip("()<>").partition("..")[0][:_LONGEST_NAME])


@dataclass(frozen=True)
class BranchList:
    places: list[int]  # of the branches among the words
    flags: list[int]  # the places of `--with-prerequisites`
    end: int  # the place of the first word after the list


def split_words(text: str) -> list[Word]:
    return [Word(m[1], _bare(m[1]), m.start(), bool(m[2])) for m in _WORD.finditer(text)]


def _bare(typed: str) -> str:
    text = typed.lstrip(f"{_QUOTES}[\u200b").rstrip(f"{_QUOTES}{_STOPS}]\u200b")
    emphasised = re.fullmatch(r"(\*\*?|__?)([^*_].*?)\1", text[:_LONGEST_NAME])
    return emphasised[2].strip(_QUOTES) if emphasised else text


class BranchNames:
    """Tells the repository's branches, and mistyped ones, from ordinary words."""

    def __init__(self, branches: Collection[str]) -> None:
        self._folded = {branch.casefold() for branch in branches}
        self._near: dict[str, bool] = {}

    def real(self, word: Word) -> str:
        """The word as a branch's name, or nothing."""
        for text in (word.typed, word.bare):
            if text.removeprefix("refs/heads/").casefold() in self._folded:
                return text
        return ""

    def named(self, words: Iterable[Word]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.real(word) or word.bare for word in words))

    def is_plain(self, word: Word) -> bool:
        """Whether it is a branch, or is shaped like nothing else."""
        if self.real(word):
            return True
        if not word.could_be_a_name:
            return False
        return bool(_VERSION.search(word.key) or re.search(r"\w\w/[\w*]", word.key))

    def is_near(self, word: Word) -> bool:
        """Whether it could be a mistyped branch, though it could be an ordinary word too."""
        key = word.key
        if word.is_courtesy or not word.could_be_a_name:
            return False
        # Each comparison reads every branch, so a flood of words is not compared.
        if key not in self._near and len(self._near) <= MAX_TARGETS and len(key) < _LONGEST_NAME:
            self._near[key] = bool(get_close_matches(key, self._folded, 1, cutoff=0.8))
        return self._near.get(key, False) or any(char.isdigit() for char in key)


def read_list(
    words: Sequence[Word], branches: BranchNames, leading: Collection[str], joining: Collection[str]
) -> BranchList:
    """The list ends at the first word that is no branch, and neither leads to one nor joins two."""
    places: list[int] = []
    flags: list[int] = []
    end = 0
    while end < len(words):
        word, after = words[end], words[end + 1 : end + 2]
        if branches.is_plain(word) and word.key != "and/or":
            places.append(end)
        elif word.is_flag:
            flags.append(end)
        elif word.key == "with" and after and _FLAG.fullmatch(f"--with{after[0].key}"):
            flags.append(end := end + 1)
        elif not word.key or word.key in (joining if places else leading):
            pass
        elif _stands_alone(word, after, branches) and branches.is_near(word):
            places.append(end)
        else:
            break
        end += 1
    return BranchList(places, flags, end)


def _stands_alone(word: Word, after: Sequence[Word], branches: BranchNames) -> bool:
    """Whether it is placed like an item of a list, unlike "mainly" in "mainly for you"."""
    if not after or word.has_comma or word.ends_sentence:
        return True
    then = after[0]
    return then.key == "and" or then.is_courtesy or then.is_flag or branches.is_plain(then)
