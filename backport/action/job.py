"""An Action run that has work to do: builds the clients and routes the event.

Our imports take as long as several requests, so the slow ones wait until the first are under way.
"""

import gc
import logging
import os
from collections.abc import Collection, Mapping
from functools import cache, partial

from backport.action.head_start import HeadStart, has_default_targets
from backport.action.runner import Runner
from backport.config.access import tokens_in
from backport.git.repo import Workspace
from backport.github.payloads import Json, login, parse_event, repository
from backport.model.errors import BackportError
from backport.model.events import Dispatch, Event, PullEvent
from backport.model.github import Repository, Server
from backport.model.options import Config, TargetOptions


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
    except BackportError as error:  # an input's: the queue contains all others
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
    with Workspace(server, repo.name, tokens) as workspace:
        read_config = cache(partial(_read_config, runner, event, repo, workspace))
        targets = TargetOptions() if has_default_targets(os.environ) else read_config().targets
        with HeadStart(event, targets, workspace) as head_start:
            from backport.github.client import Sides

            github = Sides(server, repo, tokens, targets.repository)
            head_start.go_on_with(github.source)
            config = read_config()
            from backport.action.outputs import announce
            from backport.events.queue import Queue
            from backport.events.route import Router, is_audited
            from backport.pairs.gather import Clients

        gc.freeze()
        gc.set_threshold(100_000)
        gc.enable()
        queue = Queue(Clients(workspace, github, config))
        Router(queue, sender, os.environ.get("GITHUB_RUN_ATTEMPT", "1") == "1").route(event)
        if is_audited(event, config):
            from backport.events.catch_up import on_audit  # few runs need its many modules

            # An audit step with no label settings of its own goes by the project's.
            config = _read_config(runner, event, repo, workspace, for_an_audit=True)
            github = Sides(server, repo, tokens, config.targets.repository)
            queue.clients = Clients(workspace, github, config)
            workspace.expire_heads()
            on_audit(queue)
    return announce(runner, queue, config)


def _read_config(
    runner: Runner, event: Event, repo: Repository, workspace: Workspace, for_an_audit: bool = False
) -> Config:
    from backport.config.settings import step_config

    def workflows() -> Mapping[str, bytes]:
        from backport.git.repo import default_workflows

        return default_workflows(workspace, workspace.source.heads().get(repo.default_branch))

    def branches() -> Collection[str]:
        other = os.environ.get("INPUT_TARGET_REPOSITORY", "").strip()
        return workspace.remote(Repository(other) if other else repo).heads()

    dispatched = list(event.inputs.values()) if isinstance(event, Dispatch) else []
    config = step_config(repo.name, branches, workflows if for_an_audit else None, dispatched)
    if config.model:
        runner.redactors = [*runner.redactors, config.model.redact]
    for warning in () if for_an_audit else config.warnings:
        runner.annotate("warning", warning)
    return config
