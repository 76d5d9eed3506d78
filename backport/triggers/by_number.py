"""Requests that name a pull request: from an input, a dispatch or the terminal."""

from collections.abc import Iterator

from backport.config import inputs
from backport.github.client import GitHub
from backport.model.errors import BackportError, bad_input
from backport.model.events import Dispatch
from backport.model.options import Config
from backport.model.requests import Ask, Declined, Request
from backport.text.quoting import code
from backport.triggers.asking import asked_by_labels, no_targets, why_not


def on_number(
    number: int, named: tuple[Ask, ...], github: GitHub, config: Config, with_labels: bool = True
) -> Request | Declined:
    source = github.pulls.find(number)
    if source is None:
        raise BackportError(
            f"{code(github.repo.name)} has no pull request #{number} that the token can read.",
            "Check the number.",
        )
    if refusal := why_not(source, config.targets):
        if source.state != "merged" and not config.like_korthout:
            raise refusal
        return Declined(refusal)
    asks = (*named, *(asked_by_labels(source, github, config) if with_labels else ()))
    if named and not config.targets.repository and all(ask.name == source.lands_on for ask in asks):
        return Declined(no_targets(source, [source.lands_on]))
    return Request((source,), asks) if asks else Declined(no_targets(source))


def on_dispatch(
    event: Dispatch, sender: str, first_attempt: bool, github: GitHub, config: Config
) -> Iterator[Request | Declined]:
    """Inputs of the dispatch stand in for ours of the same name."""
    try:
        typed = event.inputs.get("source_pr_number")
        number = config.source_number or (typed and inputs.pull_number(typed))
    except ValueError as error:
        raise bad_input("source_pr_number", str(error)) from None
    if not number:
        raise bad_input("source_pr_number", "is needed on `workflow_dispatch`. Set it.")
    branches = config.targets.branches or inputs.words(event.inputs.get("target_branches", ""))
    asks = tuple(Ask(name, anew=first_attempt, by=sender or None) for name in branches)
    yield on_number(number, asks, github, config)
