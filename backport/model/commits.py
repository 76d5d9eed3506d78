"""Commits, and the changes made of them."""

from dataclasses import dataclass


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
