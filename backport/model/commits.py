"""Commits, the changes made of them, and how we know that a branch has one."""

from dataclasses import dataclass, field
from enum import StrEnum


@dataclass(frozen=True)
class Identity:
    name: str
    email: str

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>"


@dataclass(frozen=True)
class Commit:
    id: str
    tree: str
    parents: tuple[str, ...]
    author: Identity
    date: str  # the author's, as git stores it
    committer: Identity
    time: int  # when it was committed
    message: str
    encoding: str = "UTF-8"

    @property
    def identity(self) -> tuple[Identity, str, str]:
        """What a rebase or a cherry-pick keeps."""
        return self.author, self.date, self.subject

    @property
    def subject(self) -> str:
        return self.message.strip().partition("\n")[0].strip()


@dataclass(frozen=True)
class Change:
    """The difference from `base` to `tip`, committed under the name and message of `commit`."""

    base: str | None
    tip: str
    commit: Commit

    @staticmethod
    def of(commit: Commit) -> "Change":
        return Change(commit.parents[0] if commit.parents else None, commit.id, commit)

    @property
    def is_one_commit(self) -> bool:
        return self == Change.of(self.commit)


@dataclass(frozen=True)
class Landed:
    """What a pull request put on its base."""

    changes: tuple[Change, ...]
    whole: Change
    notes: tuple[str, ...] = ()
    originals: frozenset[str] = frozenset()  # its commits as they were before the merge

    @staticmethod
    def of(commit: Commit) -> "Landed":
        return Landed((Change.of(commit),), Change.of(commit))

    @property
    def ids(self) -> frozenset[str]:
        return self.originals | {change.commit.id for change in (*self.changes, self.whole)}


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
