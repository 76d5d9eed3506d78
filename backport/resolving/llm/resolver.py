"""The user's model in its place as the last resolver. Importing this loads no client."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from backport.model.options import ModelService
from backport.model.picks import (
    Decline,
    MarkedFile,
    Resolution,
    ResolverName,
    SettledClash,
    UnmergedFile,
    Versions,
    clashes_in,
)
from backport.resolving.proposal import Proposal

if TYPE_CHECKING:
    from backport.resolving.llm.asking import Asker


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


class ModelResolver:
    """Make one for each run, because it holds the count of calls. It loads nothing until asked."""

    def __init__(self, service: ModelService) -> None:
        self._service = service

    def for_target(self, target: str) -> AskModel:
        return lambda question: self._asker.ask(question, target)

    @cached_property
    def _asker(self) -> "Asker":
        from backport.resolving.llm.asking import Asker

        return Asker(self._service)


def by_model(
    ask: AskModel,
    message: str,
    touched: Callable[[], Sequence[Versions]],
    files: Sequence[UnmergedFile],
) -> Iterator[tuple[str, Proposal | Decline]]:
    """`touched` gives every text file of the change."""
    if not (marked := {file.path: file.marked for file in files if file.marked}):
        return
    others = [file for file in touched() if file.path not in marked]
    answers = ask(ModelQuestion(list(marked.values()), message, others))
    for file in files:
        answer = answers.get(file.path) if file.path in marked else None
        if isinstance(answer, str):
            yield file.path, Decline(ResolverName.MODEL, answer)
        elif answer:
            settled = tuple(map(SettledClash, clashes_in(file.parts), answer.regions))
            found = Resolution(
                file, ResolverName.MODEL, answer.content, settled, model=answer.model
            )
            yield file.path, Proposal(found)
