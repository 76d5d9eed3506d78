"""`backport try`: one commit on one branch of a clone."""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from backport.cli.answers import CONFLICT, OK, Answer, Commands
from backport.model.commits import Identity
from backport.model.options import PickOptions
from backport.model.picks import Applied, Resolved
from backport.text.blocks import Code
from backport.text.findings import copy_as_json, sentences_on
from backport.text.summaries import as_blocks, pick_as_json
from backport.text.view import View

log = logging.getLogger(__name__)


def add_to(commands: Commands) -> None:
    about = "try one commit on a branch of this clone, changing no ref or file"
    parser = commands.add_parser("try", help=about, description=about)
    parser.add_argument("commit", metavar="COMMIT", help="the commit to pick")
    parser.add_argument(
        "--onto", required=True, metavar="REF", help="the branch or commit to pick onto"
    )
    parser.add_argument("--no-resolve", action="store_true", help="propose no resolutions")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(command=_try)


def _try(args: argparse.Namespace) -> Answer:
    from backport.git.clone import Clone
    from backport.pipeline.local_trial import try_unless_there

    clone = Clone(Path.cwd())
    (_, commit), (name, onto) = clone.find(args.commit.strip()), clone.find(args.onto.strip())
    options = PickOptions(resolve=not args.no_resolve)
    committer = Identity(clone.setting("user.name"), clone.setting("user.email"))
    if committer.name and committer.email:
        options = replace(options, committer=committer)
    with clone.open() as repo:
        outcome, finding = try_unless_there(repo, commit, onto, name, options)
    outcome = replace(outcome, notes=(*sentences_on(finding, name, onto), *outcome.notes))
    text = as_blocks([outcome], View())
    if ambiguity := clone.ambiguity(name):
        text.insert(0, ambiguity)
        if args.json:
            log.warning("%s", ambiguity)
    if isinstance(outcome.pick, Applied | Resolved):
        switch = f"git switch -c {outcome.branch} {outcome.pick.head}"
        text += ["To use the result:", Code("bash", switch)]
    data = pick_as_json(outcome) | {"copy": copy_as_json(finding.copy)}
    return Answer(OK if outcome.succeeded else CONFLICT, text, data)
