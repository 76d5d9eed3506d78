"""Hints never say that a branch lacks what it has."""

import pytest

from backport.git.repo import Clone
from backport.model.options import PickOptions
from backport.pipeline.in_a_clone import try_commit
from tests.arrivals.scenes import ADAPTED, EDITED, FIXED, picked, reverting, start
from tests.world import numbered


def lacked(history):
    later = history.commit("main", {"app.py": numbered(30, l5="refund(money)")}, "Later")
    with Clone(history.path).open() as repo:
        hints = try_commit(repo, later, history.tip("1.x"), "1.x", PickOptions()).hints
    return [origin.commit.id for file in hints.files for origin in file.missing]


@pytest.mark.parametrize(
    "message", ["[PR #41/{fix:.8} backport][1.x] Fix (#57)", "Fix (#41) (#57)"]
)
def test_a_backport_by_another_tool_is_not_lacking(history, message):
    history.commit("1.x", ADAPTED, message.format(fix=start(history)))

    assert lacked(history) == []


def test_a_reverted_backport_is_lacking(history):
    fix = start(history)
    copy = history.commit("1.x", ADAPTED, picked(fix))
    history.commit("1.x", EDITED, reverting(copy))

    assert lacked(history) == [fix]


def test_a_backport_that_was_merged_back_into_main_is_not_lacking(history):
    history.commit("1.x", ADAPTED, picked(start(history)))
    history.merge("main", "1.x", FIXED)
    history.commit("1.x", {"VERSION": "1.1\n"})

    assert lacked(history) == []
