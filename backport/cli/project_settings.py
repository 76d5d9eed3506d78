"""The one source of settings: the project's own workflow, on its default branch."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from backport.cli.project import Project
from backport.git.clone import Clone
from backport.git.own_remotes import known_default_branch
from backport.git.workflow_files import FOLDER, default_workflows, workflows_at
from backport.git.workspace import Workspace
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.text.quoting import code, codes

log = logging.getLogger(__name__)


def project_config(project: Project, workflow: str | None) -> Config:
    files, branches = workflows_and_branches(project)
    settings, unread = shared_settings(files, workflow, project.repo.name, branches)
    return replace(config_of(settings, project.repo.name), unread=unread)


def config_of(settings: Mapping[str, str], repo: str) -> Config:
    if not settings:
        return Config()
    from backport.config.settings import config_from  # slow to import

    return config_from(settings, repo)


def workflows_and_branches(project: Project) -> tuple[dict[str, bytes], Collection[str]]:
    """Reads the server if there is a token, and else the workflows that the clone last fetched."""
    if project.token and project.repo.name:
        log.debug("Reading the project's workflows.")
        with Workspace(project.server, project.repo.name, (project.token,) * 2) as workspace:
            heads = workspace.heads(project.repo)
            return default_workflows(workspace, heads.get(project.repo.default_branch)), heads
    if not project.git or not (tip := known_default_branch(project.git, project.remote)):
        return {}, ()
    with Clone(project.git.folder).open() as repo:
        return workflows_at(repo, tip), ()


def shared_settings(
    files: Mapping[str, bytes], workflow: str | None, repo: str, branches: Collection[str]
) -> tuple[dict[str, str], tuple[BackportError, ...]]:
    """And what could not be read. `files` are the default branch's workflows."""
    if not (files := chosen_workflow(files, workflow) if workflow else files):
        return {}, ()
    from backport.config.settings import exact_branches  # slow to import
    from backport.config.workflows import read_settings

    found = read_settings(files, chosen=bool(workflow))
    if workflow and not found.steps:
        nothing = BackportError(f"{code(workflow)} has no step that uses this action.")
        raise BackportError(found.unread[0].cause) if found.unread else nothing
    if len(found.rivals) > 1:
        raise BackportError(
            f"Several workflows backport with different settings: {codes(list(found.rivals))}.",
            "Choose one with `--workflow FILE`.",
        )
    for path in found.rivals:
        log.warning("%s has backport steps that disagree. The first one decides.", code(path))
    for step in found.steps:
        if step.expressions:
            reason = "only a workflow can work out an expression"
            log.warning(
                "Passed over %s in %s: %s.", codes(step.expressions), code(step.path), reason
            )
        if step.inputs.get("target_repository"):
            reason = "only your own flag can set it"
            log.warning("Passed over `target_repository` in %s: %s.", code(step.path), reason)
    where = codes(sorted({step.path for step in found.steps}))
    try:
        settings = {**found.inputs, **exact_branches(found.inputs, lambda: branches)}
        for warning in config_of(settings, repo).warnings:
            log.warning("In %s: %s", where, warning)
    except BackportError as error:
        raise BackportError(f"In {where}: {error}") from None
    return settings, found.unread


def chosen_workflow(files: Mapping[str, bytes], workflow: str) -> dict[str, bytes]:
    """A path that starts with `./` or `/` is never among `files`, so it is read from the disk."""
    workflow = workflow.strip()
    for path in (workflow, *(f"{FOLDER}/{workflow}{end}" for end in ("", ".yml", ".yaml"))):
        if path in files:
            return {path: files[path]}
    try:
        return {workflow: Path(workflow).read_bytes()}
    except OSError:
        raise BackportError(
            f"There is no workflow {code(workflow)}, on the default branch or here.",
            f"The default branch has {codes(list(files))}." if files else "Check the name.",
        ) from None
