"""The one source of settings: the project's own workflow, on its default branch."""

import logging
from collections.abc import Mapping
from pathlib import Path

from backport.cli.project import Project
from backport.git.clone import Clone
from backport.git.own_remotes import known_default_branch
from backport.git.workflow_files import FOLDER, workflows_at
from backport.git.workspace import Workspace
from backport.model.errors import BackportError
from backport.model.options import Config
from backport.text.quoting import code, codes

log = logging.getLogger(__name__)


def project_config(project: Project, workflow: str | None) -> Config:
    """Reads the server if there is a token, and else what the clone last fetched."""
    files = {} if _is_local(workflow) else _workflows(project)
    return config_of(shared_settings(files, workflow, project.repo.name), project.repo.name)


def config_of(settings: Mapping[str, str], repo: str) -> Config:
    if not settings:
        return Config()
    from backport.config.with_block import config_from  # slow to import

    return config_from(settings, repo)


def shared_settings(files: Mapping[str, bytes], workflow: str | None, repo: str) -> dict[str, str]:
    """`files` are the default branch's workflows, and `workflow` is what `--workflow` says."""
    if workflow:
        files = _chosen(files, workflow.strip())
    elif not (files := {path: text for path, text in files.items() if b"backport" in text.lower()}):
        return {}
    # Both are slow to import, and many projects need neither.
    from backport.cli.workflow_steps import steps_in, the_one_step
    from backport.config.settings import Settings

    steps = []
    for path, content in files.items():
        try:
            steps += steps_in(path, content, Settings.model_fields, chosen=bool(workflow))
        except BackportError as error:
            if workflow:
                raise
            log.warning("%s It is passed over.", error)
    if not steps and workflow:
        raise BackportError(f"{code(workflow)} has no step that uses this action.")
    if not steps:
        return {}
    step = the_one_step(steps)
    where = code(step.path)
    if any(other.path == step.path and other.usable != step.usable for other in steps):
        log.warning("%s has several backport steps. The settings come from one of them.", where)
    if step.expressions:
        names = codes(step.expressions)
        log.warning(
            "Passed over %s in %s: only a workflow can work out an expression.", names, where
        )
    if step.inputs.get("target_repository"):
        log.warning("Passed over `target_repository` in %s: only your own flag can set it.", where)
    try:
        for warning in config_of(step.usable, repo).warnings:
            log.warning("In %s: %s", where, warning)
    except BackportError as error:
        raise BackportError(f"In {where}: {error}") from None
    return step.usable


def _workflows(project: Project) -> dict[str, bytes]:
    if project.token and project.repo.name:
        log.debug("Reading the project's workflows.")
        with Workspace(project.server, project.repo.name, (project.token,) * 2) as workspace:
            if not (tip := workspace.heads(project.repo).get(project.repo.default_branch)):
                return {}
            workspace.source.fetch_commits([tip], 1)
            return workflows_at(workspace.repo, tip)
    if not project.git or not (tip := known_default_branch(project.git, project.remote)):
        return {}
    with Clone(project.git.folder).open() as repo:
        return workflows_at(repo, tip)


def _is_local(workflow: str | None) -> bool:
    return bool(workflow and workflow.strip().startswith(("/", "./", "../")))


def _chosen(files: Mapping[str, bytes], workflow: str) -> dict[str, bytes]:
    if not _is_local(workflow):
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
