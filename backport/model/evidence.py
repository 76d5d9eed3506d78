"""How we know that a branch has a change."""

from dataclasses import dataclass, field
from enum import StrEnum


class Evidence(StrEnum):
    """The values appear in JSON. The most telling come first."""

    WRITER = "writer"  # someone with write access said so
    BACKPORT = "backport"  # a merged pull request that is known as its backport
    IN_HISTORY = "in-history"  # the branch has the very commit
    NAMED = "named"  # a cherry-pick line, or one like it
    EQUAL_PATCH = "equal-patch"
    CHANGES_NOTHING = "changes-nothing"
    CLAIMED = "claimed"  # a message presents itself as the backport
    SAME_AUTHORSHIP = "same-authorship"  # the same author, date and subject
    SAME_SUBJECT = "same-subject"  # the same subject, and many of the same lines
    SAME_LINES = "same-lines"  # the same lines, in other surroundings


@dataclass(frozen=True)
class Copy:
    """The commit on a target by which a change arrived, whoever made it."""

    commit: str
    evidence: Evidence
    certain: bool
    pull: int | None = None  # the pull request that brought it, where that is known
    # The source's code files whose edits seem to be left out. With any, it is not certain.
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class Finding:
    copy: Copy | None = None  # one that still stands
    reverted_by: str | None = None  # the commit that undid a copy, if none stands
    doubt: str = ""  # a sentence, if a look-up failed or hit its limit
    reverted_at: int = field(default=0, compare=False)  # the commit time of `reverted_by`

    @property
    def arrived(self) -> bool:
        return self.copy is not None and self.copy.certain
