"""Does a run's work piece by piece, keeps each safe from the others, and notes what came of it."""

from collections.abc import Callable, Iterable
from functools import partial

from backport.git.workspace import Workspace
from backport.github.marked_comments import say_once
from backport.github.sides import Sides
from backport.model.audits import Audit
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.model.requests import Declined, Request
from backport.pipeline.containment import attempt
from backport.pipeline.report import Report
from backport.pipeline.run import run
from backport.pipeline.targets import TooManyTargets
from backport.resolving.model_resolver import ModelResolver
from backport.triggers.rechecks import recheck
from backport.triggers.replies import answer_refresh

MAX_FOLLOW_UPS = 30
_MAX_DEPTH = 4  # of requests that follow from one another
Trigger = Callable[[], Iterable[Request | Declined]]


class Ledger:
    def __init__(self, workspace: Workspace, github: Sides, config: Config) -> None:
        self._workspace = workspace
        self._github = github
        self._config = config
        self._model = ModelResolver(config.model) if config.model else None
        self._follow_ups = 0
        self.reports: list[Report] = []
        self.audit: Audit | None = None
        self.errors: list[BackportError] = []
        self.warnings: list[BackportError] = []
        self.notices: list[BackportError] = []

    def ask(self, trigger: Trigger) -> None:
        """Runs the main job for each request that someone has made in this event."""
        self._each(trigger, self.errors, depth=0)

    def follow(self, trigger: Trigger) -> None:
        """The same for previews and follow-up, whose own failures do not fail the run."""
        self._each(trigger, self.warnings, depth=0)

    def chore(self, chore: Callable[[], None]) -> None:
        if not self._config.dry_run:
            self.contain(chore)

    def contain(self, work: Callable[[], None]) -> None:
        if error := attempt(work):
            self.errors.append(error)

    def _each(self, trigger: Trigger, failures: list[BackportError], depth: int) -> None:
        def work() -> None:
            for request in trigger():
                if isinstance(request, Declined):
                    said = self.notices if request.level == "notice" else self.warnings
                    said.append(request.reason)
                elif not self._has_room_for(request):
                    return
                elif error := attempt(partial(self._run, request, depth)):
                    (failures if request.counts else self.warnings).append(error)

        if error := attempt(work):
            failures.append(error)

    def _has_room_for(self, request: Request) -> bool:
        self._follow_ups += not request.counts
        if self._follow_ups == MAX_FOLLOW_UPS + 1 and not request.counts:
            cause = f"This run has followed up on {MAX_FOLLOW_UPS} backports, which is its limit."
            self.notices.append(BackportError(cause, "The rest is left for the next run."))
        return request.counts or self._follow_ups <= MAX_FOLLOW_UPS

    def _run(self, request: Request, depth: int) -> None:
        workspace, github, config = self._workspace, self._github, self._config
        try:
            # Only what someone asks for in this very event may go to the user's model.
            report = run(
                request, workspace, github, config, self._model if request.counts else None
            )
        except TooManyTargets as error:
            number = request.source.number
            self.chore(partial(say_once, github.source.issues, number, "limit", str(error)))
            raise
        self.reports.append(report)
        if request.answers and not config.dry_run:
            answer_refresh(report, github)
        if depth < _MAX_DEPTH:
            self._each(lambda: recheck(report, workspace, github, config), self.warnings, depth + 1)
