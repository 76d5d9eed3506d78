"""Where a conflict comes from, and what would settle it."""

from dataclasses import dataclass

from backport.model.commits import Commit


@dataclass(frozen=True)
class Size:
    files: int
    added: int
    removed: int


@dataclass(frozen=True)
class Origin:
    """An earlier commit, and the pull request it came in where that is known."""

    commit: Commit
    pull: int | None = None
    backport: int | None = None  # that pull request's open backport to this target
    asked: bool = False  # it has this target's label already
    skipped: bool = False  # it has the skip label
    refusal: str = ""  # why we would not carry it along; completes "#41 …"


@dataclass(frozen=True)
class Lack:
    """A name that a backport uses, which the source's branch has and the target does not."""

    name: str
    path: str  # where the source's branch defines it
    used_in: str
    shape: str = ""  # as in " (arguments: 2)", if the target's function is only called otherwise
    commit: str | None = None  # that brought it, where that is known


@dataclass(frozen=True)
class Authorship:
    """Who wrote one file's conflicting lines, or brought names that it uses."""

    path: str
    missing: tuple[Origin, ...]  # on the source's branch, and not on the target
    own: tuple[Origin, ...]  # on the target only
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hints:
    files: tuple[Authorship, ...] = ()
    enough: tuple[Origin, ...] = ()  # picked first, in this order, these make the change apply
    label: str | None = None  # sends a pull request to this target
    earlier_copy: str | None = None  # a commit on the target that is, or names, the change

    @property
    def are_about_names(self) -> bool:
        """Nothing conflicts, so a prerequisite is of use only if it brings the names."""
        return bool(self.files) and all(file.names for file in self.files)

    @property
    def bringers(self) -> tuple[Origin, ...]:
        """The changes that brought the lacking names."""
        return tuple(origin for file in self.files if file.names for origin in file.missing)

    @property
    def chain(self) -> tuple[int, ...]:
        """The checked prerequisites, if each is a whole pull request."""
        numbers = tuple(origin.pull for origin in self.enough if origin.pull)
        return numbers if len(numbers) == len(self.enough) else ()

    @property
    def can_be_carried(self) -> bool:
        """Whether one backport could hold all of the prerequisites."""
        return bool(self.chain) and not any(origin.refusal for origin in self.enough)

    @property
    def are_on_their_way(self) -> bool:
        """The first has an open backport, and the others will follow it by themselves."""
        coming = (o.backport or (o.asked and not o.refusal) for o in self.enough)
        return bool(self.enough and self.enough[0].backport) and all(coming)


@dataclass(frozen=True)
class CarriedAlong:
    """A prerequisite that a backport carries, as its reviewers need to see it."""

    number: int
    title: str
    size: Size
    settles: tuple[str, ...]  # the conflicted files that it edits
    brings: tuple[str, ...] = ()  # the names that the source would lack without it
