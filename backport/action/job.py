"""An Action run that has work to do: builds the clients and routes the event."""

import logging
import os

from backport.action.runner import Runner
from backport.config.labels import asks_in
from backport.config.settings import load_settings
from backport.git.workspace import Workspace
from backport.github.payloads import Json, login, repository
from backport.github.webhooks import parse_event
from backport.model.access import Server
from backport.model.errors import BackportError
from backport.model.events import Event, PullEvent
from backport.model.options import Config
from backport.model.pulls import Repository


class _ToRunner(logging.Handler):
    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner

    def emit(self, record: logging.LogRecord) -> None:
        self._runner.log(record.getMessage())


def run_job(runner: Runner, name: str, payload: Json, repo_name: str) -> int:
    described = repository(payload.get("repository") or {})
    repo = Repository(repo_name, described.private, described.default_branch)
    sender = login(payload["sender"]) if payload.get("sender") else ""
    event = parse_event(name, payload, repo)
    outsider = isinstance(event, PullEvent) and (
        event.pull.from_fork or sender == "dependabot[bot]"
    )
    try:
        settings = load_settings()
        config = settings.options(repo.name)
        tokens = settings.tokens(on_fork_event=name == "pull_request" and outsider)
        server = Server.from_environment(os.environ)
    except BackportError as error:
        return runner.fail(str(error))
    runner.redactors = [token.redact for token in tokens]
    if config.model:
        runner.redactors = [*runner.redactors, config.model.redact]
    for warning in config.warnings:
        runner.annotate("warning", warning)
    logger = logging.getLogger("backport")
    logger.addHandler(_ToRunner(runner))
    logger.setLevel(logging.DEBUG if os.environ.get("RUNNER_DEBUG") == "1" else logging.INFO)
    with Workspace(server, repo.name, tokens) as workspace:
        if _is_labelled_merge(event, config):
            workspace.start_listing()
        # Imported while git waits for the server.
        from backport.action.announcing import announce
        from backport.action.ledger import Ledger
        from backport.action.routing import Router
        from backport.github.sides import Sides

        github = Sides(server, repo, tokens, config.targets.repository)
        first_attempt = os.environ.get("GITHUB_RUN_ATTEMPT", "1") == "1"
        ledger = Ledger(workspace, github, config)
        Router(workspace, github, config, sender, first_attempt, ledger).route(event)
    return announce(runner, ledger, config)


def _is_labelled_merge(event: Event, config: Config) -> bool:
    if not isinstance(event, PullEvent) or event.pull.state != "merged":
        return False
    labels = event.pull.labels if event.action == "closed" else [event.label or ""]
    return bool(asks_in(labels, config.targets)) and not config.targets.repository
