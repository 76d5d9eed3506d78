"""The user's model, in its place as the last resolver."""

from collections.abc import Callable, Iterator, Sequence

from backport.model.conflicts import (
    Clash,
    Decline,
    Resolution,
    ResolverName,
    SettledClash,
    UnmergedFile,
    Versions,
)
from backport.resolving.model_types import AskModel, ModelQuestion
from backport.resolving.proposal import Proposal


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
            clashes = (part for part in file.parts if isinstance(part, Clash))
            settled = tuple(map(SettledClash, clashes, answer.regions))
            found = Resolution(
                file, ResolverName.MODEL, answer.content, settled, model=answer.model
            )
            yield file.path, Proposal(found)
