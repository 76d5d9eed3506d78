"""An Action run that has work to do: builds the clients and routes the event.

Our imports take as long as several requests, so the slow ones wait until the first are under way.
"""

import logging
import os
from functools import cache, partial

from backport.action.head_start import HeadStart, has_default_targets
from backport.action.runner import Runner
from backport.config.tokens import tokens_in
from backport.git.workspace import Workspace
from backport.github.payloads import Json, login, repository
from backport.github.webhooks import parse_event
from backport.model.access import Server
from backport.model.errors import BackportError
from backport.model.events import Event, PullEvent
from backport.model.options import Config, TargetOptions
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
    logger = logging.getLogger("backport")
    logger.addHandler(_ToRunner(runner))
    logger.setLevel(logging.DEBUG if os.environ.get("RUNNER_DEBUG") == "1" else logging.INFO)
    try:
        return _route(runner, event, repo, sender, from_pull_request=name == "pull_request")
    except BackportError as error:  # an input's: the ledger contains all others
        return runner.fail(str(error))


def _route(
    runner: Runner, event: Event, repo: Repository, sender: str, from_pull_request: bool
) -> int:
    is_outsiders = isinstance(event, PullEvent) and (
        event.pull.from_fork or sender == "dependabot[bot]"
    )
    tokens = tokens_in(os.environ, on_fork_event=from_pull_request and is_outsiders)
    runner.redactors = [token.redact for token in tokens]
    server = Server.from_environment(os.environ)
    if not repo.default_branch:  # the payload of a schedule may leave the repository out
        from backport.github.client import GitHub

        repo = GitHub(server, tokens[0], repo).describe()
    read_config = cache(partial(_read_config, runner, repo))
    targets = TargetOptions() if has_default_targets(os.environ) else read_config().targets
    with Workspace(server, repo.name, tokens) as workspace:
        with HeadStart(event, targets, workspace) as head_start:
            from backport.github.sides import Sides

            github = Sides(server, repo, tokens, targets.repository)
            head_start.go_on_with(github.source)
            config = read_config()
            from backport.action.announcing import announce
            from backport.action.ledger import Ledger
            from backport.action.routing import Router

        first_attempt = os.environ.get("GITHUB_RUN_ATTEMPT", "1") == "1"
        ledger = Ledger(workspace, github, config)
        Router(workspace, github, config, sender, first_attempt, ledger).route(event)
    return announce(runner, ledger, config)


def _read_config(runner: Runner, repo: Repository) -> Config:
    from backport.config.settings import load_settings

    config = load_settings().options(repo.name)
    if config.model:
        runner.redactors = [*runner.redactors, config.model.redact]
    for warning in config.warnings:
        runner.annotate("warning", warning)
    return config
