"""Picks between the branches of a test's own repository."""

from backport.model.commits import Change, Landed
from backport.model.options import PickOptions
from backport.picking.replay import pick
from tests.picking.local import opened


def picked(history, *commits, siblings=(), model=None, **options):
    """What becomes of these commits of `main` on `1.x`."""
    with opened(history) as repo:
        changes = tuple(Change.of(repo.objects.commit(commit)) for commit in commits)
        landed = Landed(changes, Change(changes[0].base, changes[-1].tip, changes[-1].commit))
        onto, aids = history.tip("1.x"), {"siblings": lambda: siblings, "model": model}
        return pick(repo, landed, onto, PickOptions(**options), **aids)


def reasons(result):
    return [decline.reason for file in result.files for decline in file.declines]
