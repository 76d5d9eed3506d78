"""Fetches what a labelled merge will need, while Python is still importing the rest.

It only reads, and only fills caches. The main job then asks for the same things in the usual way,
so a wrong guess or a failure here costs nothing but the request.
"""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import TYPE_CHECKING

from backport.config.labels import asks_in, readings
from backport.git.repo import Workspace
from backport.model.events import Event, PullEvent
from backport.model.github import PullRequest
from backport.model.options import MAX_TARGETS, PickOptions, TargetOptions

if TYPE_CHECKING:
    from backport.github.client import GitHub

# While these inputs have their defaults, we know the targets without reading the others.
_DEFAULTS = {
    "label_pattern": "auto",
    "label_map": "",
    "target_repository": "",
    "experimental": "",
    "source_pr_number": "",
    "compatibility": "none",
}


def has_default_targets(environment: Mapping[str, str]) -> bool:
    return all(environment.get(f"INPUT_{k.upper()}", v) == v for k, v in _DEFAULTS.items())


class HeadStart(ExitStack):
    """Leaving it as a context waits for all that it began."""

    def __init__(self, event: Event, options: TargetOptions, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._threads = ThreadPoolExecutor(2)
        self._pull, self._names = _labelled_merge(event, options)
        if self._pull:
            self._heads = self._threads.submit(workspace.heads, self._pull.repo)
            self.enter_context(self._threads)

    def go_on_with(self, github: "GitHub") -> None:
        """The client takes long to import, so the branches are asked for before there is one."""
        if self._pull:
            self.enter_context(github.reading_ahead())
            self.enter_context(self._threads)  # so that they end before the reading does
            source = self._threads.submit(github.pulls.get, self._pull.number)
            self._threads.submit(self._read_pull_requests, source, github)
            from backport.pairs.listings import landed_of

            def fetch() -> None:
                if tips := list(self._targets().values()):
                    repo, base = self._workspace.repo, source.result().lands_on
                    tips += filter(None, [self._heads.result().get(base)])
                    landed_of(source.result(), tips, repo, github.pulls, PickOptions())

            self._threads.submit(fetch)

    def _read_pull_requests(self, source: Future[PullRequest], github: "GitHub") -> None:
        if targets := self._targets():
            github.issues.comments(source.result().number)
            for branch in targets:
                github.pulls.latest(state="all", base=branch)

    def _targets(self) -> dict[str, str]:
        heads = self._heads.result()
        return {name: heads[name] for name in self._names[:MAX_TARGETS] if name in heads}


def _labelled_merge(event: Event, options: TargetOptions) -> tuple[PullRequest | None, list[str]]:
    """The pull request, and the names that its labels may mean."""
    if not isinstance(event, PullEvent) or event.pull.state != "merged" or options.repository:
        return None, []
    labels = {"closed": event.pull.labels, "labeled": [event.label or ""]}.get(event.action, ())
    names = [name for ask in asks_in(labels, options) for name in readings(ask)]
    return event.pull if names else None, names
