"""Failures that a person can act on."""

from dataclasses import dataclass, replace


@dataclass(eq=False)
class BackportError(Exception):
    """Every field is safe as Markdown: other people's text goes in through `quoting.code`."""

    cause: str
    fix: str = ""
    link: str = ""
    # May name files or branches, so it is withheld where the target is private.
    detail: str = ""

    def __str__(self) -> str:
        return " ".join(part for part in (self.cause, self.detail, self.fix, self.link) if part)

    def told(self, status_only: bool) -> str:
        """With `status_only`, for a reader who may not see the target."""
        return str(replace(self, detail="") if status_only else self)


class TransientError(BackportError):
    """A write that may or may not have happened, or lost a race: look again, then retry."""


def bad_input(name: str, problem: str) -> BackportError:
    return BackportError(f"The input `{name}` {problem}")
