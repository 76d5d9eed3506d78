"""Takes apart the subjects and trailers that git, GitHub, merge bots and backport tools write."""

import re
from functools import lru_cache

from backport.text.references import Reference, read_reference

# The subjects by which GitHub and merge bots record a pull request. Most leave its title to the
# body, and say only whose branch it was.
MERGED_PULL = re.compile(
    r"""(?: Merge\ pull\ request | Merge\ PR | (?:Auto|Rollup)\ merge\ of
          | [Mm]erge(?=\ \S*\#\d+(?::|$|\ into\ \S+$)) )
        \ (?:[\w.-]+/[\w.-]+)? \#(?P<number>\d{1,9})\b
        (?: :\ (?P<title>.+) | \ into\ (?P<base>\S+)
          | \ (?:from|-)\ (?:(?P<owner>[\w.-]+)[/:])? (?P<branch>[^\s,]*) )?""",
    re.VERBOSE,
)
ADVISORY_MERGE = re.compile(r"Merge (?:commit from fork|pull request from GHSA-)")
# Projects that land by script name the pull request on a line of the message.
_LANDED_BY = re.compile(
    r"""^(?: (?P<backport>Backport-)? PR-URL: | Pull[-\ ]Request(?:\ resolved)?: | Part-of:
           | GitHub-Pull-Request: | PR\ Close | \(Merged\ from | COPYBARA_INTEGRATE_REVIEW=
           | Closes(?=\ \#\d+\ from\ )
        ) \ * <? (?P<pull>[^\s)>]+)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_KEPT_OF_A_TITLE = 50
_remembered = lru_cache(16_384)  # a comparison asks about each message several times
_NUMBER = re.compile(r"\((?:#|GH-)(?P<number>\d{1,9})\)\.?$")
_TAGS = re.compile(r"(?:\[[^]]{0,100}\]:?\s*)*")
_BACKPORT_TAGS = re.compile(
    r"(?:\[(?:[^]]{0,60}backport[^]]{0,60}|[^]]{0,30}\d\.[\dx][^]]{0,30})\]:?\s*)*", re.IGNORECASE
)
_BACKPORT_NOTE = re.compile(r"\(backport #\d+\)", re.IGNORECASE)
_BACKPORT_WORD = re.compile(r"back-?port|cherry[- ]?pick", re.IGNORECASE)
_UNDOING = re.compile(
    r"(?:\[[^]]*\]\s*)*(?:\w+(?:\([^)]*\))?:\s+)??(revert|reapply|reland)s?:?\s+[\"“'](.*)",
    re.IGNORECASE,
)


@_remembered
def title_of(message: str) -> str:
    """The subject, or for a merge commit the pull request's title, which is mostly its body."""
    subject, _, body = message.strip().partition("\n")
    first_line = body.strip().partition("\n")[0]
    if merged := MERGED_PULL.match(subject):
        # Scripts that name the base list the commits in the body, and give no title.
        return (merged["title"] or ("" if merged["base"] else first_line) or subject).strip()
    if ADVISORY_MERGE.match(subject):
        return (first_line.removeprefix("* ") or subject).strip()
    return subject.strip()


@_remembered
def own_pull(message: str) -> int | None:
    """The pull request that was merged as this commit."""
    subject = message.strip().partition("\n")[0].strip()
    if found := MERGED_PULL.match(subject) or _NUMBER.search(subject):
        return int(found["number"])
    trailers = pull_trailers(message)
    return trailers[-1].pull if trailers else None


def pull_trailers(message: str) -> list[Reference]:
    """The pull request that a trailer names, and then that of its backport if one does."""
    last: dict[bool, Reference] = {}  # an earlier one belongs to a message that this one quotes
    for found in _LANDED_BY.finditer(message) if "#" in message or "/pull/" in message else ():
        if (reference := read_reference(found["pull"])) and reference.pull:
            last[bool(found["backport"])] = reference
    return [last[is_backport] for is_backport in sorted(last)]


def split_numbers(title: str) -> tuple[str, list[int]]:
    """`Fix (#41) (#57)` gives `Fix` and both numbers."""
    numbers: list[int] = []
    title = title.strip()
    while len(numbers) < 20 and (found := _NUMBER.search(title)):
        numbers.insert(0, int(found[1]))
        title = title[: found.start()].rstrip()
    return title, numbers


@_remembered
def bare_title(title: str) -> str:
    """Without the tags and numbers that a title gathers as it is merged and backported."""
    title = split_numbers(_BACKPORT_NOTE.sub("", title))[0]
    return _TAGS.sub("", title, count=1) or title


def plain_title(title: str) -> str:
    """For people to read: without numbers or a backport's tag, but with a tag such as `[docs]`."""
    title = split_numbers(_BACKPORT_NOTE.sub("", title))[0]
    return _BACKPORT_TAGS.sub("", title, count=1) or title


def reads_as_a_backport(title: str) -> bool:
    return bool(_BACKPORT_TAGS.sub("", title, count=1) != title or _BACKPORT_WORD.search(title))


def title_key(title: str) -> str:
    """The same for a title and its backport's, even if GitHub cut the end off one of them."""
    return bare_title(title)[:_KEPT_OF_A_TITLE].rstrip(". ").casefold()


def reverted_title(title: str) -> str | None:
    """The title that this one undoes. `Reapply "Fix"` undoes `Revert "Fix"`."""
    if not (found := _UNDOING.match(title)):
        return None
    quoted = _split_quotation(found[2])[0]
    return quoted if found[1].lower() == "revert" else f'Revert "{quoted}"'


def without_reverted_title(title: str) -> str:
    """What a revert quotes is about the reverted commit, and not about the revert."""
    found = _UNDOING.match(title)
    return title[: found.start(2) - 1] + _split_quotation(found[2])[1] if found else title


def _split_quotation(text: str) -> tuple[str, str]:
    end = max(text.rfind(mark) for mark in "\"”'")
    return (text[:end], text[end + 1 :]) if end >= 0 else (text, "")
