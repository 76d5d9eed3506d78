"""A pair is a source and a target. These are its facts, and the answer that follows from them."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Literal

from backport.model.commits import Evidence, Finding, Landed
from backport.model.errors import BackportError
from backport.model.github import PullRequest


class State(StrEnum):
    ARRIVED = "arrived"
    PROBABLY_ARRIVED = "probably-arrived"
    OPEN = "open"
    STALE = "stale"
    WAITING = "waiting"
    CONFLICTED = "conflicted"
    CLOSED = "closed"
    REVERTED = "reverted"
    SKIPPED = "skipped"
    MISSING = "missing"


@dataclass(frozen=True)
class Target:
    repo: str
    branch: str
    exists: bool = True

    @property
    def key(self) -> tuple[str, str]:
        """Finds its row in the report."""
        return self.repo.casefold(), self.branch


class Verb(StrEnum):
    BACKPORT = "backport"
    EARLY = "early"  # asks only through what it made, as a command before the merge makes a label
    AGAIN = "again"  # stands behind the requests that exist, and makes none
    REFRESH = "refresh"  # a command on the backport itself
    DONE = "done"
    SKIP = "skip"


class Via(Enum):
    LABEL = auto()
    MILESTONE = auto()
    SETTING = auto()
    COMMAND = auto()
    DIRECT = auto()  # a dispatch or the terminal, of which GitHub keeps no record
    REMEMBERED = auto()  # in our row


@dataclass(frozen=True)
class Statement:
    """Something that a person or a setting has said about a source."""

    branch: str  # as it was given; empty if it speaks of every branch
    via: Via
    verb: Verb = Verb.BACKPORT
    by: str = ""
    time: str = ""  # empty where it cannot matter, or is not known
    by_writer: bool = False
    label: str = ""
    # A name that is "guessed" from a built-in label may mean something else than a branch.
    spelling: Literal["exact", "guessed", "glob"] = "exact"
    is_new: bool = False  # it is what started this visit
    is_implied: bool = False  # by `and_newer`, from a request for an older branch
    with_prerequisites: bool = False
    reason: str = ""  # for a skip
    pull: int | None = None  # what `done` points to
    commit: str = ""

    @property
    def as_verdict(self) -> str:
        """How a row remembers whose word it took."""
        return f"{self.verb} {self.by}"


class Purpose(Enum):
    ASKED = auto()  # someone asks in this event, so the result is the run's
    FOLLOW_UP = auto()  # completes earlier requests
    LANDED = auto()  # looks at a backport that has merged, which is the run's result too
    LOOK = auto()  # opens and pushes nothing
    QUEUE = auto()  # as LOOK, for a backport that must wait its turn to be refreshed

    @property
    def publishes(self) -> bool:
        return self in (Purpose.ASKED, Purpose.FOLLOW_UP)

    @property
    def counts(self) -> bool:
        """Towards the run's outputs and exit code."""
        return self in (Purpose.ASKED, Purpose.LANDED)


@dataclass(frozen=True)
class Visit:
    """All that an event, the catch-up or a command may say: which pairs to look at, and why."""

    source: PullRequest | int  # the pull request itself, if it has just been read
    purpose: Purpose = Purpose.LOOK
    # Besides those named in `said_now`. None means each that is spoken of or has a row.
    branches: tuple[str, ...] | None = None
    said_now: tuple[Statement, ...] = ()

    @property
    def number(self) -> int:
        return self.source if isinstance(self.source, int) else self.source.number


class Link(Enum):
    """How a pull request is tied to a source. The most telling come first."""

    MARKED = auto()  # our marker names it as the source
    CARRIED = auto()  # our marker has it in a chain or a batch, or has the source's original
    NAMED = auto()  # its branch is in this repository, and has the name that we would give it
    CLAIMED = auto()  # it presents itself as the backport, as anyone's can
    BY_COMMITS = auto()  # only its commits tell


@dataclass(frozen=True)
class Backport:
    """A pull request into the target that is tied to the source."""

    pull: PullRequest
    link: Link
    is_trusted: bool = True  # a stranger's cannot hold ours up
    # These are read only while it is open.
    is_pushed_to: bool = False  # it has our marker, and someone else has changed its head
    has_markers: bool = False
    clashes_in: tuple[str, ...] = ()  # the files in which it no longer merges


class Hold(StrEnum):
    """Why a backport must not merge itself. The values are stored in its marker."""

    REVERTED = "reverted"
    SKIPPED = "skipped"
    UNASKED = "unasked"
    THERE = "there"
    PROBABLY_THERE = "probably-there"
    PUSHED = "pushed"
    RETARGETED = "retargeted"


@dataclass(frozen=True)
class Watch:
    """Some files, and a digest of how the target had them."""

    paths: tuple[str, ...]
    digest: str


@dataclass(frozen=True)
class Row:
    """One target's part of the report, which a later run reads back."""

    target: Target
    status: State | None  # None in a preview
    line: str  # in the table
    details: str = ""
    failed: bool = False
    error: bool = False  # that is why it failed
    is_open: bool = False  # its backport is
    pull: int | None = None
    branch: str = ""
    head: str = ""  # the start of the open backport's head
    no_checks: bool = False  # it was opened with the default token
    by_label: bool = False  # the request goes when its label does
    labels: tuple[str, ...] = ()
    by_milestone: bool = False
    asked_by: str = ""
    asked_at: str = ""  # for a request that no label stands for
    verdict: str = ""  # the verb and the writer, as in "skip alice"
    awaits: int | None = None
    is_queued: bool = False
    watch: Watch | None = None
    # The first release's rows name no labels, and told nobody of a failure.
    is_from_first_release: bool = False
    pending: tuple[str, ...] = ()  # its finishing steps that were not done

    @property
    def was_there(self) -> bool:
        return self.status in (State.ARRIVED, State.REVERTED)


Rows = dict[tuple[str, str], Row]
Retry = Literal["due", "doubtful", "no"]  # a "doubtful" one was tried before, for no known cause


@dataclass(frozen=True)
class Attempt:
    """What trying a pair gave, just now or as its row remembers."""

    state: State
    awaits: int | None = None  # the prerequisite's backport, while it is waiting
    is_queued: bool = False
    retry: Retry = "no"


@dataclass(frozen=True)
class Facts:
    """Plain data, with no client in it."""

    source: PullRequest
    target: Target
    statements: tuple[Statement, ...] = ()
    purpose: Purpose = Purpose.LOOK
    row: Row | None = None
    tip: str = ""  # empty until the branch has been looked at
    landed: Landed | None = None
    finding: Finding = field(default=Finding())
    backports: tuple[Backport, ...] = ()
    source_reverted_by: str | None = None  # the commit that took it back on its own base
    has_left_its_base: bool = False  # by a force push
    remembered: Attempt | None = None
    name_is_taken: bool = False  # another backport is open from the branch that ours would have
    newest_pull: int = 0  # of those into the target that were seen
    gaps: tuple[str, ...] = ()  # what could not be read, as sentences; any gap holds auto-merge
    failure: BackportError | None = None  # why the branch, or the source's commits, were not read


@dataclass(frozen=True)
class Wish:
    """What is wanted of a pair."""

    requests: tuple[Statement, ...] = ()
    verdict: Statement | None = None  # the `done` or `skip` that stands
    unmet: Statement | None = None  # a `done` that names something that the branch lacks
    by: str = ""  # whom to tell of a failure
    by_writer: bool = False
    with_prerequisites: bool = False

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.label for each in self.requests if each.label))

    @property
    def own_label(self) -> str:
        """One that asks again if it is added again."""
        return next((s.label for s in self.requests if s.label and not s.is_implied), "")


@dataclass(frozen=True)
class Standing:
    """The one answer for a pair."""

    facts: Facts
    wish: Wish
    state: State
    backport: Backport | None = None  # the one that the state rests on
    attempt: Attempt | None = None  # the one that the state rests on
    opened: Backport | None = None  # the open backport, whatever the state
    holds: tuple[Hold, ...] = ()

    @property
    def source(self) -> PullRequest:
        return self.facts.source

    @property
    def evidence(self) -> Evidence | None:
        """How we know that the change is there, or probably there."""
        finding = self.facts.finding
        if self.state is State.ARRIVED and not finding.arrived:
            return Evidence.WRITER if self.wish.verdict else Evidence.CHANGES_NOTHING
        return finding.copy.evidence if finding.copy else None

    @property
    def ours(self) -> PullRequest | None:
        """Our own open backport, which we may push to and finish."""
        return self.opened.pull if self.opened and self.opened.link is Link.MARKED else None

    @property
    def is_outstanding(self) -> bool:
        return self.state not in (State.ARRIVED, State.SKIPPED)

    @property
    def awaits(self) -> int | None:
        return self.attempt.awaits if self.attempt else None

    @property
    def is_queued(self) -> bool:
        return bool(self.attempt and self.attempt.is_queued)
