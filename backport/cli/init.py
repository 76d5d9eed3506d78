"""`backport init`: writes a project's workflow from its clone, or checks the one that it has."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from backport.cli.answers import CONFLICT, OK, Answer, Commands
from backport.cli.flags import add_project_flags
from backport.formats.patterns import in_version_order
from backport.formats.quoting import code, codes, shell
from backport.model.errors import BackportError
from backport.text.blocks import Block, Code, Heading, bullets

if TYPE_CHECKING:
    from backport.cli.project import Project
    from backport.git.own.process import OwnGit

_PATH = ".github/workflows/backport.yml"
_PLACEHOLDER = "OWNER/backport@v1"
_LINE = r"(?:releases?|rel|stable|maint|maintenance|support|lts|branch|version)"
_RELEASE_BRANCH = re.compile(
    rf"stable|lts|(?!\d+$)(?:{_LINE}[-/_]?)?v?\d+(?:[._-](?:\d+|x+))*(?:[-/_]{_LINE})?", re.I
)
_DORMANT_SECONDS = 365 * 24 * 3600


def add_to(commands: Commands) -> None:
    about = "write this project's workflow, and say what is still needed"
    parser = commands.add_parser("init", help=about, description=about)
    parser.add_argument("--action", metavar="OWNER/REPO@REF", help="where this action is published")
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and exit with 1 if it will not work"
    )
    add_project_flags(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(command=_init)


def _init(args: argparse.Namespace) -> Answer:
    from backport.cli.project import chosen_workflow, find_project, workflows_and_branches
    from backport.cli.setup_checks import check_setup
    from backport.config.workflows import read_settings

    project = find_project(args.repo, args.remote)
    if project.git is None:
        raise BackportError("This folder is not a git clone.", "Run the command inside one.")
    root = Path(project.git.run("rev-parse", "--show-toplevel").text)
    on_the_default_branch, on_the_server = workflows_and_branches(project)
    dates = _branch_dates(project.git, project.remote)
    dates = {name: dates.get(name) for name in on_the_server or dates}
    here = (*root.glob(".github/workflows/*.y*ml"), *root.glob(".github/**/action.y*ml"))
    files = {
        str(file.relative_to(root)): file.read_bytes() for file in sorted(here) if file.is_file()
    }
    if not read_settings(files).steps:  # as on a release branch
        files = on_the_default_branch | files
    if args.workflow:
        files = chosen_workflow(files, args.workflow)
    found = read_settings(files, chosen=bool(args.workflow))
    shown: list[Block] = []
    written = {}
    if not args.check:
        if taken := [step.path for step in found.steps if not step.only_audits]:
            raise _exists(taken[0])
        default = _default_branch(project, project.git, dates)
        supported = propose_supported(dates, default)
        text = workflow_text((args.action or _PLACEHOLDER).strip(), default, supported)
        _write(root / _PATH, text)
        found = read_settings(files | {_PATH: text.encode()})
        written = {"path": _PATH, "supported_branches": supported}
        shown += _what_was_written(supported)
    findings = check_setup(found, project, list(dates))
    if findings.problems:
        shown += [Heading("What will not work"), bullets(findings.problems)]
    elif args.check:
        shown.append("Nothing was found that will not work.")
    if findings.notes:
        shown += [Heading("What to check yourself"), bullets(findings.notes)]
    if findings.labels:
        commands = "\n".join(f"gh label create -- {shell(label)}" for label in findings.labels)
        shown += [Heading("Labels to create"), Code("bash", commands)]
    exit_code = CONFLICT if args.check and findings.problems else OK
    return Answer(exit_code, shown, written | vars(findings))


def propose_supported(dates: Mapping[str, int | None], default: str) -> list[str]:
    """A glob for each kind of release branch, or its names if some have been left for a year."""
    oldest = (dates.get(default) or 0) - _DORMANT_SECONDS
    kinds = defaultdict(list)
    for name in sorted(dates, key=in_version_order):
        if name != default and _RELEASE_BRANCH.fullmatch(name):
            kinds[re.sub(r"\d+", "[0-9]+", name)].append(name)
    supported = []
    for glob, names in kinds.items():
        alive = [name for name in names if (dates[name] or oldest) >= oldest]
        takes_default = re.sub(r"\d+", "[0-9]+", default) == glob
        supported += [glob] if alive == names and not takes_default else alive
    return supported


def workflow_text(action: str, default: str, supported: Sequence[str]) -> str:
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+@[\w./+-]+", action, re.ASCII):
        raise BackportError(f"`--action` must be `OWNER/REPO@REF`, not {code(action)}.")
    text = Path(__file__).with_name("workflow.yml").read_text().replace(_PLACEHOLDER, action)
    pushed = json.dumps([re.sub(r"[+!]", r"\\\g<0>", default), *supported], ensure_ascii=False)
    text = text.replace('[main, "*.x", "!backport-*"]', pushed)
    setting = f"          supported_branches: {json.dumps(' '.join(supported))}\n"
    return text + setting if supported else text


def _what_was_written(supported: Sequence[str]) -> list[Block]:
    proposal = (
        f"It proposes {codes(supported)} as `supported_branches`. If that is wrong, edit it "
        "there and under `push`."
        if supported
        else "No branch here looks like a release branch that is still in use. Name yours in "
        "`supported_branches` and under `push`, or the daily audit may find none to audit."
    )
    return [
        f"Wrote {code(_PATH)}. {proposal}",
        "Commit it to the default branch and to each release branch. Its daily audit opens the "
        "backports that labels have already asked for; `backport status` lists them now.",
    ]


def _write(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as out:
            out.write(text)
    except FileExistsError:
        raise _exists(_PATH) from None


def _exists(path: str) -> BackportError:
    return BackportError(
        f"{code(path)} exists already, so nothing was written.",
        "Run `backport init --check` to see whether it will work, or remove it to start afresh.",
    )


def _branch_dates(git: "OwnGit", remote: str | None) -> dict[str, int | None]:
    """When each of the project's branches last got a commit, as far as the clone knows."""
    for prefix in (f"refs/remotes/{remote}/", "refs/heads/"):
        rows = git.run("for-each-ref", "--format=%(refname) %(committerdate:unix)", prefix).text
        if rows:
            pairs = map(str.split, rows.splitlines())
            return {ref.removeprefix(prefix): int(time) for ref, time in pairs}
    return {}


def _default_branch(project: "Project", git: "OwnGit", branches: Mapping[str, object]) -> str:
    prefix = f"refs/remotes/{project.remote}/"
    remotes = git.run("symbolic-ref", "--quiet", f"{prefix}HEAD", check=False).text
    usual = next((name for name in ("main", "master") if name in branches), "")
    current = git.run("branch", "--show-current").text
    return project.repo.default_branch or remotes.removeprefix(prefix) or usual or current or "main"
