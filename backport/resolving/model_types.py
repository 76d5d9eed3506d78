"""What the user's model is asked, and what comes back. Importing this loads no client."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from backport.model.conflicts import MarkedFile, Versions


@dataclass(frozen=True)
class ModelQuestion:
    files: Sequence[MarkedFile]  # those that no other resolver settled
    message: str  # the commit's
    others: Sequence[Versions]  # the change's other text files, which complete its diff


@dataclass(frozen=True)
class ModelProposal:
    """One file as the model would have it. It has not yet passed the shared checks."""

    model: str
    content: bytes
    regions: tuple[bytes, ...]  # what stands in place of each clash, in order


# For every file asked about, by path: a proposal, or why there is none, in a few words.
AskModel = Callable[[ModelQuestion], Mapping[str, ModelProposal | str]]


class ModelNotUsed(Exception):
    """Its text says why, in a few words of our own. It never quotes the service."""
