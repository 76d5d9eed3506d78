"""What `continue` and `abort` need to know. It is written before each step is taken."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, Literal

from backport.formats.claims import title_of
from backport.formats.quoting import code
from backport.model.commits import Change, Commit, Landed
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.hints import CarriedAlong
from backport.picking.message import picked_from

_FILE = "backport-pick.json"
_FORMAT = 2  # the first lacks only fields that have a default

JobStatus = Literal[
    "planned", "picking", "conflicted", "resolved", "applied", "open", "arrived", "skipped", "empty"
]


@dataclass(frozen=True)
class Source:
    """A merged pull request, or a commit on its own."""

    landed: Landed
    pull: PullRequest | None = None

    @property
    def name(self) -> str:
        return f"#{self.pull.number}" if self.pull else self.landed.whole.commit.id[:10]

    @property
    def title(self) -> str:
        return self.pull.title if self.pull else title_of(self.landed.changes[0].commit.message)

    def is_original_of(self, commit: Commit) -> bool:
        return bool(picked_from(commit.message) & self.landed.ids)


@dataclass(frozen=True)
class Pending:
    """Something that is still to be picked."""

    source: int  # its place among the job's sources
    change: Change | None = None  # None for the whole source


@dataclass(frozen=True)
class Unfinished:
    """The commit that is being made in the working tree."""

    base: str  # what it goes on top of
    like: str  # has its message and author; "" for the fix to a draft that holds markers
    tree: str = ""  # the files as we left them; "" while git is still writing them
    conflicts: tuple[str, ...] = ()
    proposed: tuple[str, ...] = ()
    untracked: tuple[str, ...] = ()  # what was lying around beforehand
    notes: tuple[str, ...] = ()  # for the pull request, once this is committed


@dataclass(frozen=True)
class Job:
    """One backport."""

    sources: tuple[Source, ...]
    target: str
    onto: str  # the target's tip, or that of the batch that this adds to
    branch: str
    start: str  # `onto`, unless the branch takes up earlier work
    status: JobStatus = "planned"
    started: bool = False
    branch_before: str | None = None  # what the local branch held, if there was one
    queue: tuple[Pending, ...] = ()
    unfinished: Unfinished | None = None  # of the first in the queue
    head: str | None = None
    pushed_to: str = ""
    backport: PullRequest | None = None  # at first, our conflict draft if that is to be finished
    created: bool = False
    prerequisites: tuple[CarriedAlong, ...] = ()  # the sources that nobody asked for
    notes: tuple[str, ...] = ()
    is_batch: bool = False
    extends: bool = False  # `backport` is an open batch, and this goes on top of it
    left_out: tuple[int, ...] = ()  # places among `sources`
    overtaken: tuple[int, ...] = ()  # the same, for those that someone else backported meanwhile
    plain: str = ""  # the branch's last tip that held only what the engine made

    @property
    def carried(self) -> tuple[Source, ...]:
        """The last one names the backport."""
        return tuple(each for at, each in enumerate(self.sources) if at not in self.left_out)

    @property
    def asked_for(self) -> int:
        return len(self.carried) - len(self.prerequisites)

    @property
    def is_draft(self) -> bool:
        """Whether it finishes our draft that holds conflicts."""
        return self.backport is not None and not self.extends

    @property
    def status_when_empty(self) -> JobStatus:
        """How it ends if it has no commit to add."""
        return "open" if self.extends else "skipped" if self.left_out else "arrived"

    def label(self, source: Source) -> str:
        """What a note on that source starts with."""
        return f"{source.name}: " if len(self.sources) > 1 else ""

    def with_notes(self, source: Source, notes: Iterable[str]) -> "Job":
        labelled = (self.label(source) + note for note in notes)
        return replace(self, notes=tuple(dict.fromkeys((*self.notes, *labelled))))

    def without(self, place: int) -> "Job":
        """Leaves that source out, and all of them if only its prerequisites would remain."""
        source = self.sources[place]
        job = replace(
            self,
            left_out=(*self.left_out, place),
            queue=tuple(each for each in self.queue if each.source != place),
            unfinished=None,
            prerequisites=tuple(p for p in self.prerequisites if f"#{p.number}" != source.name),
            notes=tuple(note for note in self.notes if not note.startswith(self.label(source))),
        )
        if job.asked_for:
            return job
        return replace(job, left_out=tuple(range(len(self.sources))), queue=(), prerequisites=())


@dataclass(frozen=True)
class Choices:
    """The person's flags, which hold for `continue` too. No secret is among them."""

    repo: str
    remote: str | None
    target_repository: str
    allow_public_target: bool
    push: bool
    draft: bool
    resolve: bool
    signoff: bool
    resolver_url: str
    resolver_model: str
    title: str = ""
    skip_conflicts: bool = False
    commands: tuple[str, ...] = ()  # from `--exec`
    verify: bool = True
    one_pr: bool = False
    chains: bool = False
    names_targets: bool = False
    names_branch: bool = False
    is_from_audit: bool = False


@dataclass(frozen=True)
class Errand:
    """One `backport pick`."""

    server: str
    choices: Choices
    settings: Mapping[str, str]  # from the workflow
    home: str  # the working tree in which it was typed
    folder: str  # the working tree that it uses
    made_worktree: bool
    was_on: str | None  # the branch that `folder` had checked out
    was_at: str  # and its commit
    jobs: tuple[Job, ...]
    current: int = 0


class Journal:
    def __init__(self, shared_folder: Path, errand: Errand) -> None:
        self._file = shared_folder / _FILE
        self.errand = errand

    @staticmethod
    def exists(shared_folder: Path) -> bool:
        return (shared_folder / _FILE).exists()

    @staticmethod
    def read(shared_folder: Path) -> "Journal":
        from pydantic import TypeAdapter

        file = shared_folder / _FILE
        if not file.exists():
            raise BackportError("No backport is under way.", "Start one with `backport pick`.")
        try:
            stored = json.loads(file.read_text())
            if stored["format"] in (1, _FORMAT):
                return Journal(shared_folder, TypeAdapter(Errand).validate_python(stored["errand"]))
        except (ValueError, KeyError, TypeError):
            pass
        raise BackportError(
            f"{code(str(file))} is damaged, or was written by another version.",
            "Delete it, and finish with git's own commands. Your branch is as you left it.",
        )

    @property
    def is_finished(self) -> bool:
        return self.errand.current == len(self.errand.jobs)

    @property
    def job(self) -> Job:
        return self.errand.jobs[self.errand.current]

    def record(self, **changes: Any) -> None:
        """Changes the current job."""
        self.put(replace(self.job, **changes))

    def put(self, job: Job) -> None:
        jobs = list(self.errand.jobs)
        jobs[self.errand.current] = job
        self.write(replace(self.errand, jobs=tuple(jobs)))

    def next_job(self) -> None:
        self.write(replace(self.errand, current=self.errand.current + 1))

    def write(self, errand: Errand) -> None:
        # Renamed into place, so that Ctrl-C cannot leave half a file.
        draft = self._file.with_suffix(".new")
        draft.write_text(json.dumps({"format": _FORMAT, "errand": errand}, default=_as_json))
        draft.replace(self._file)
        self.errand = errand

    def close(self) -> None:
        self._file.unlink(missing_ok=True)


def _as_json(value: Any) -> Any:
    """`asdict` copies all that it meets, which is slow for a batch's journal at every commit."""
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return sorted(value)
