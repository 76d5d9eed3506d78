"""The request that tells an open pull request whether it would apply to its targets."""

from collections.abc import Iterator

from backport.github.sides import Sides
from backport.model.options import Config
from backport.model.pulls import PullRequest
from backport.model.requests import Request
from backport.triggers.asking import asked_by_labels


def on_change(number: int, github: Sides, config: Config) -> Iterator[Request]:
    yield from preview_of(github.source.pulls.get(number), github, config)


def preview_of(source: PullRequest, github: Sides, config: Config) -> Iterator[Request]:
    if source.state == "open" and config.chores.preview and not github.is_status_only(source.repo):
        asks = asked_by_labels(source, github.source, config)
        yield Request((source,), asks, publishes=False, counts=False)
