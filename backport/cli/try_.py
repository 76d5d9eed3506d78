"""`backport try`: one commit on one branch of a clone."""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from backport.cli.answers import CONFLICT, OK, Answer, Commands
from backport.cli.flags import add_model_flags, add_workflow_flag, model_service
from backport.formats.quoting import code
from backport.model.commits import Identity
from backport.model.errors import BackportError
from backport.model.options import PickOptions
from backport.model.picks import Applied, PathPolicy, Resolved, Sibling
from backport.text.blocks import Code
from backport.text.findings import copy_as_json, sentences_on
from backport.text.lists import what_it_repairs
from backport.text.report import as_blocks, pick_as_json
from backport.text.rows import View

log = logging.getLogger(__name__)


def add_to(commands: Commands) -> None:
    about = "try one commit on a branch of this clone, changing no ref or file"
    parser = commands.add_parser("try", help=about, description=about)
    parser.add_argument("commit", metavar="COMMIT", help="the commit to pick")
    parser.add_argument(
        "--onto", "--to", required=True, metavar="REF", help="the branch or commit to pick onto"
    )
    parser.add_argument("--no-resolve", action="store_true", help="propose no resolutions")
    parser.add_argument(
        "--reuse",
        nargs="+",
        action="extend",
        default=[],
        metavar="COMMIT",
        help="take resolutions from these backports (default: look on the clone's branches)",
    )
    add_model_flags(parser)
    add_workflow_flag(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(command=_try)


def _try(args: argparse.Namespace) -> Answer:
    from backport.git.repo import Clone
    from backport.landed.select import landed_by
    from backport.picking.merge import merge_all
    from backport.pipeline.in_a_clone import siblings_from, siblings_on_branches, try_unless_there
    from backport.repairs.search import repaired_by
    from backport.resolving.llm.resolver import ModelResolver

    if args.reuse and args.no_resolve:
        raise BackportError("`--reuse` proposes a resolution.", "Leave out `--no-resolve`.")
    service = model_service(args)
    clone = Clone(Path.cwd())
    (_, commit), (name, onto) = clone.find(args.commit.strip()), clone.find(args.onto.strip())
    options = PickOptions(resolve=not args.no_resolve)
    committer = Identity(clone.setting("user.name"), clone.setting("user.email"))
    if committer.name and committer.email:
        options = replace(options, committer=committer)
    reused = [
        clone.find(word)[1] for typed in args.reuse for word in typed.replace(",", " ").split()
    ]
    model = ModelResolver(service).for_target(name) if service else None
    with clone.open() as repo:
        landed = landed_by(repo, repo.objects.commit(commit))

        def siblings() -> list[Sibling]:
            if reused:
                return siblings_from(repo, reused)
            return siblings_on_branches(repo, landed, onto, name, clone.branches())

        if options.resolve and not merge_all(repo, landed.changes, repo.objects.tree(onto)):
            options = replace(options, conflict_paths=_path_policies(args.workflow))
        outcome, finding = try_unless_there(
            repo, commit, onto, name, options, siblings=siblings, model=model
        )
        repairs = repaired_by(repo, commit, onto)
    notes = [f"Of what {code(name)} has, this {what_it_repairs(repairs)}."] if repairs else []
    outcome = replace(outcome, notes=(*sentences_on(finding, name, onto), *notes, *outcome.notes))
    text = as_blocks([outcome], View())
    if ambiguity := clone.ambiguity(name):
        text.insert(0, ambiguity)
        if args.json:
            log.warning("%s", ambiguity)
    if isinstance(outcome.pick, Applied | Resolved):
        switch = f"git switch -c {outcome.branch} {outcome.pick.head}"
        text += ["To use the result:", Code("bash", switch)]
    data = pick_as_json(outcome) | {"copy": copy_as_json(finding.copy)}
    data["lacks"] = [
        {"name": name, "path": path, "commit": brought}
        for name, path, brought in dict.fromkeys((e.name, e.path, e.commit) for e in outcome.lacks)
    ]
    data["repairs"] = [each.as_json() for each in repairs]
    return Answer(OK if outcome.succeeded else CONFLICT, text, data)


def _path_policies(workflow: str | None) -> tuple[PathPolicy, ...]:
    """From the project's workflow as the clone has it. Only a conflict is worth reading it for."""
    from backport.cli.project import find_project, project_config, workflows_and_branches

    try:
        project = find_project(None, None, online=False)
        texts = workflows_and_branches(project)[0].values()
        if not workflow and not any(b"conflict_paths" in text.lower() for text in texts):
            return ()  # to read the settings takes half as long as a clean pick
        config = project_config(project, workflow)
    except BackportError as error:
        if workflow:
            raise
        log.warning("%s The workflow's `conflict_paths` is passed over.", error)
        return ()
    return config.picking.conflict_paths
