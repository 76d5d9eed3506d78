"""Splits what follows `/backport` into a list of branches and a remark."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from backport.model.options import MAX_TARGETS

RETRY = frozenset({"again", "retry", "rerun", "re-run", "redo", "refresh", "try"})
COURTESY = frozenset({"please", "pls", "plz", "thanks", "thank", "you", "thx", "ty", "cheers", ""})
_JOINING = RETRY | {"to", "and", "&", "+", "also", "too", "please", "pls", "branch", "branches"}
_JOINING |= {"as", "well", "then", "plus", "and/or", "|", "/", "--to", "--onto", "--branch"}
_LEADING = _JOINING | {"this", "it", "pr", "onto", "into", "on", "in", "for", "the", "both", "now"}
# After one of these, the branch before it is the subject of a remark: "1.x, 2.x is frozen".
_VERB = re.compile(
    r"(?:is|was|has|does|did|should|would|could)(?:n.t)?|will|won.t|can|can.t|cannot|may|might"
    r"|must|needs|lacks|already|never|later|seems|stays|gets|conflicts|ships|unaffected|frozen"
    r"|pending|tomorrow|afterwards|still"
)
_PLURAL_VERB = re.compile(r"(?:are|were|have|do)(?:n.t)?|lack|need")
# These give a remark a subject of its own: "1.x, 2.x since it is urgent".
_OPENER = re.compile(
    r"since|because|as|so|if|when|but|for|it|this|that|which|these|they|we|i|you|there|both|all"
    r"|please|thanks|[^a-z].*"
)
_DENIAL = re.compile(r"not (?:needed|necessary|required|affected)")
_NEXT_TIME = re.compile(r"next (?:week|month|year|time|sprint|release)")
_QUOTES = "`'\"\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_QUOTES += "\u201a\u201f\u2039\u203a\u300c\u300d\u300e\u300f\uff02"
_STOPS = ".!?;:\u2026\u3002"
_WORD = re.compile(r"([^\s,\uff0c\u3001]+)(\s*[,\uff0c\u3001])?")
_FLAG = re.compile(r"(?:--?|[\u2013\u2014])with[-_]?prereq(?:uisite)?s?")
_VERSION = re.compile(r"\d[._-][\dxyz*]|^v\d+$|^[a-z]+[-_]v?\d+$|^\d+x$")
_TICKET = re.compile(r"[A-Z]{2,}-\d{3,}|CVE-\d+-\d+")
_REFERENCE = re.compile(
    r"(?:(?:https?://[^/]+/)?(?P<repo>[\w.-]+/[\w.-]+))?"
    r"(?:(?:#|gh-|/pulls?/)(?P<pull>[1-9][0-9]{0,9})(?:[/?#].*)?"
    r"|(?:^|@|/commit/)(?P<commit>[0-9a-f]{7,64})(?:[/?#].*|\.\.+[0-9a-f]+)?)",
    re.IGNORECASE | re.ASCII,
)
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
    def is_courtesy(self) -> bool:
        is_emoji = re.fullmatch(r":[\w+-]+:|\W+", self.typed)
        return self.key in COURTESY or bool(is_emoji)

    @property
    def could_be_a_name(self) -> bool:
        is_link = "://" in self.bare or self.reference or _TICKET.fullmatch(self.bare)
        return self.bare[:1].isalnum() and not is_link

    @property
    def reference(self) -> re.Match[str] | None:
        """Its `repo`, `pull` and `commit`, if it names a pull request or a commit."""
        return _REFERENCE.fullmatch(self.bare.strip("()<>")[:_LONGEST_NAME])


@dataclass(frozen=True)
class BranchList:
    names: tuple[str, ...]
    with_prerequisites: bool
    rest: tuple[Word, ...]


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


def read_list(words: Sequence[Word], branches: BranchNames, before_reason: bool) -> BranchList:
    """The list ends at the first word that is neither a branch nor a word that joins two."""
    places: list[int] = []
    flags: list[int] = []
    end = 0
    while end < len(words):
        word, after = words[end], words[end + 1 : end + 2]
        if branches.is_plain(word) and word.key != "and/or":
            places.append(end)
        elif _FLAG.fullmatch(word.key):
            flags.append(end)
        elif word.key == "with" and after and _FLAG.fullmatch(f"--with{after[0].key}"):
            flags.append(end := end + 1)
        elif not word.key or word.key in (_JOINING if places else _LEADING):
            pass
        elif _stands_alone(word, after, branches) and branches.is_near(word):
            places.append(end)
        else:
            break
        end += 1
    if not all(word.is_courtesy for word in words[end:]) and places:
        places = _without_remark(words, places, end, branches, before_reason)
        end = max(places[-1:] + flags, default=-1) + 1
    names = (branches.real(words[place]) or words[place].bare for place in places)
    return BranchList(tuple(dict.fromkeys(names)), bool(flags), tuple(words[end:]))


def _stands_alone(word: Word, after: Sequence[Word], branches: BranchNames) -> bool:
    """Whether it is placed like an item of a list, unlike "mainly" in "mainly for you"."""
    if not after or word.has_comma or word.ends_sentence:
        return True
    following = after[0]
    is_flag = bool(_FLAG.fullmatch(following.key))
    return (
        following.key == "and" or following.is_courtesy or is_flag or branches.is_plain(following)
    )


def _is_predicate(words: Sequence[Word], subject: Sequence[Word]) -> bool:
    """Whether these words, which follow some branches, say something about just those."""
    if _OPENER.fullmatch(words[0].key):
        return False
    is_ordinary_word = subject[-1].bare.isalpha()
    if words[0].key == "only":  # "docs only"
        return is_ordinary_word
    if _PLURAL_VERB.fullmatch(words[0].key):  # "1.x, 2.x are affected" is about both
        return is_ordinary_word or len(subject) > 1
    clause = words[:1] if words[0].has_comma or words[0].ends_sentence else words
    return any(_VERB.fullmatch(word.key) or _PLURAL_VERB.fullmatch(word.key) for word in clause)


def _without_remark(
    words: Sequence[Word], places: list[int], end: int, branches: BranchNames, before_reason: bool
) -> list[int]:
    """Drops the branches that the remark begins with."""
    for count, place in enumerate(places[:-1], 1):
        # "as" joins in "1.x as well as 2.x", but not in "1.x as 2.x users hit it too".
        if words[place].ends_sentence or words[place + 1].key in ("as", "then"):
            return places[:count]
    last = words[places[-1]]
    if places[-1] != end - 1 or last.has_comma or last.ends_sentence:
        return places
    commas = [count for count, place in enumerate(places, 1) if words[place].has_comma]
    # A clause starts at a comma: "1.x, 2.x and 3.x are frozen", "1.x, 2.x users are fine".
    predicate = words[end : end + (1 if before_reason else 2)]
    if commas and _is_predicate(predicate, [words[place] for place in places[commas[-1] :]]):
        return places[: commas[-1]]
    following = " ".join(word.key for word in words[end:])
    if _VERB.fullmatch(words[end].key) or _DENIAL.fullmatch(following):
        return places if before_reason and len(places) == 1 else places[:-1]
    # "1.x, 2.x not yet" leaves 2.x out, but "1.x 2.x not 3.x" keeps it.
    is_denied = words[end].key == "not" and not any(map(branches.is_plain, words[end:]))
    if (is_denied and len(places) > 1) or _NEXT_TIME.fullmatch(f"{last.key} {words[end].key}"):
        return places[:-1]
    if before_reason and len(places) > 1 and last.bare.isalpha():
        # In "skip 2.x stable API only", nothing joins `stable` to the list.
        is_joined = words[end - 2].has_comma or words[end - 2].key in _JOINING
        return places if is_joined else places[:-1]
    return places
