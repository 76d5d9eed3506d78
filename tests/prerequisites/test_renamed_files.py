"""The shortcuts among trials lose no prerequisite when a file goes by two names."""

import pytest

from backport.model.commits import Landed
from backport.model.options import PickOptions
from backport.picking.replay import pick
from backport.prerequisites.trials import Trials
from tests.picking.local import forked, opened
from tests.world import numbered


def enough_for(history, fix, onto, newest_first):
    with opened(history) as repo:
        landed = Landed.of(repo.objects.commit(fix))
        conflict = pick(repo, landed, onto, PickOptions(resolve=False)).conflict
        trials = Trials(repo, landed, onto, conflict)
        candidates = trials.admit([repo.objects.commit(oid) for oid in newest_first])
        return [commit.id for commit in trials.search(candidates, candidates, lambda _: True)]


@pytest.mark.parametrize("rewritten", [1, 25], ids=["git sees the rename", "too unlike"])
def test_a_prerequisite_edited_the_file_under_its_old_name(history, rewritten):
    lines = {f"l{n}": f"rewritten {n}" for n in range(1, rewritten + 1)}
    onto = forked(history, {"old": numbered(30)}, {"v": "1\n"})
    needed = history.commit("main", {"old": numbered(30, **lines)})
    other = history.commit("main", {"other": "x\n"})
    history.commit("main", {"old": None, "new": numbered(30, **lines)})
    fix = history.commit("main", {"new": numbered(30, **lines | {"l1": "fixed"})})

    assert enough_for(history, fix, onto, [other, needed]) == [needed]


def test_the_change_renames_the_file(history):
    onto = forked(history, {"old": numbered(30)}, {"v": "1\n"})
    needed = history.commit("main", {"old": numbered(30, l5="first")})
    other = history.commit("main", {"old": numbered(30, l5="first", l20="far")})
    fix = history.commit("main", {"old": None, "new": numbered(30, l5="fixed", l20="far")})

    assert enough_for(history, fix, onto, [other, needed]) == [needed]
