"""`backport try`: one commit on one branch of a clone."""

import argparse
from dataclasses import replace
from pathlib import Path

from backport.cli.answers import CONFLICT, OK, Answer, Commands
from backport.model.commits import Identity
from backport.model.options import PickOptions
from backport.model.picks import Applied, Resolved
from backport.text.summaries import for_terminal, pick_as_json
from backport.text.target_rows import View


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
    from backport.pipeline.local_trial import try_commit

    clone = Clone(Path.cwd())
    (_, commit), (name, onto) = clone.find(args.commit.strip()), clone.find(args.onto.strip())
    options = PickOptions(resolve=not args.no_resolve)
    committer = Identity(clone.setting("user.name"), clone.setting("user.email"))
    if committer.name and committer.email:
        options = replace(options, committer=committer)
    with clone.open() as repo:
        outcome = try_commit(repo, commit, onto, name, options)
    text = for_terminal([outcome], View())
    if isinstance(outcome.pick, Applied | Resolved):
        text += f"\n\nTo use the result:\n\n    git switch -c {outcome.branch} {outcome.pick.head}"
    return Answer(OK if outcome.succeeded else CONFLICT, text, pick_as_json(outcome))
