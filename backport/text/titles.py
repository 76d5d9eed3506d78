"""Takes apart the subjects that git, GitHub and backport tools write."""

import re

MERGED_PULL = re.compile(r"Merge pull request #(\d{1,9})(?: from |\b)(\S*)")
_KEPT_OF_A_TITLE = 50
_NUMBER = re.compile(r"\((?:#|GH-)(\d{1,9})\)\.?$")
_TAGS = re.compile(r"(?:\[[^]]{0,100}\]:?\s*)*")
_BACKPORT_TAGS = re.compile(
    r"(?:\[(?:[^]]{0,60}backport[^]]{0,60}|[^]]{0,30}\d\.[\dx][^]]{0,30})\]:?\s*)*", re.IGNORECASE
)
_BACKPORT_NOTE = re.compile(r"\(backport #\d+\)", re.IGNORECASE)
_UNDOING = re.compile(
    r"(?:\[[^]]*\]\s*)*(?:\w+(?:\([^)]*\))?:\s+)??(revert|reapply|reland)s?:?\s+[\"“'](.*)",
    re.IGNORECASE,
)


def title_of(message: str) -> str:
    """The subject, or for GitHub's merge commit the pull request's title, which is its body."""
    subject, _, body = message.strip().partition("\n")
    title = body.strip().partition("\n")[0] if MERGED_PULL.match(subject) else ""
    return (title or subject).strip()


def own_pull(message: str) -> int | None:
    """The pull request that GitHub merged as this commit."""
    subject = message.strip().partition("\n")[0].strip()
    found = MERGED_PULL.match(subject) or _NUMBER.search(subject)
    return int(found[1]) if found else None


def split_numbers(title: str) -> tuple[str, list[int]]:
    """`Fix (#41) (#57)` gives `Fix` and both numbers."""
    numbers: list[int] = []
    title = title.strip()
    while len(numbers) < 20 and (found := _NUMBER.search(title)):
        numbers.insert(0, int(found[1]))
        title = title[: found.start()].rstrip()
    return title, numbers


def bare_title(title: str) -> str:
    """Without the tags and numbers that a title gathers as it is merged and backported."""
    title = split_numbers(_BACKPORT_NOTE.sub("", title))[0]
    return _TAGS.sub("", title, count=1) or title


def plain_title(title: str) -> str:
    """For people to read: without numbers or a backport's tag, but with a tag such as `[docs]`."""
    title = split_numbers(_BACKPORT_NOTE.sub("", title))[0]
    return _BACKPORT_TAGS.sub("", title, count=1) or title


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
