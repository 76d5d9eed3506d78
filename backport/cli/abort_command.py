"""`backport abort`: puts the clone back as it was before `backport pick`."""

import argparse
from pathlib import Path

from backport.cli.answers import OK, Answer, Commands
from backport.text.blocks import bullets


def add_to(commands: Commands) -> None:
    about = "give up the backport that is under way, and put everything back"
    parser = commands.add_parser("abort", help=about, description=about)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(command=_abort)


def _abort(args: argparse.Namespace) -> Answer:
    from backport.cli.pick.journal import Journal
    from backport.cli.pick.undoing import undo
    from backport.git.own_tree import WorkingTree

    here = WorkingTree.around(Path.cwd())
    notes = undo(Journal.read(here.shared_folder()), here)
    text = ["The backport is called off, and the clone is as it was.", bullets(notes)]
    return Answer(OK, text, {"status": "aborted", "notes": notes})
