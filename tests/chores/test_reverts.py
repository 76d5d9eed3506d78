"""Backports of a change that was taken back."""

import pytest

from backport.formats.reverts import reverted_pulls
from tests.standin.runner import push_event
from tests.world import BOTH, FIX, POOL, notes, report


def revert(world, source, title="Revert it", body="", message="Take it back"):
    world.git.branch("undo")
    world.git.commit("undo", {"pool.ini": POOL}, message.format(source.merge_commit))
    return world.repo.open("undo", title=title, body=body).merge("rebase")


@pytest.mark.parametrize(
    "how",
    [
        {"body": "Reverts acme/app#41"},
        {"message": "Undo\n\nThis reverts commit {}."},
        {"title": "Revert #7 #41"},
    ],
)
@pytest.mark.parametrize("trigger", ["closed", "push"])
def test_a_revert_warns_open_backports_and_names_the_branches(world, how, trigger):
    source = world.merged(labels=BOTH)
    world.on(source, auto_merge_enabled=True)
    world.backport("2.x").merge()
    undo = revert(world, source, **how)
    event = world.event(undo) if trigger == "closed" else push_event(world.repo, undo.before_merge)

    world.run(event)
    world.run(event)

    (warning,) = notes(world.backport("1.x"))
    assert "was reverted by #44" in warning and not world.backport("1.x").auto_merge
    assert not world.backport("2.x").comments
    (advice,) = notes(undo)
    assert "`1.x` is about to get #41, in #42" in advice
    assert "`2.x` has #41, from #43. To revert it there too, add the label `backport 2.x`" in advice


def test_reverting_what_was_never_backported_says_nothing(world):
    world.on(revert(world, world.merged(labels=()), body="Reverts acme/app#41"))

    assert world.writes() == []


@pytest.mark.parametrize("restored", [False, True])
def test_a_late_backport_says_that_the_base_reverted_it(world, restored):
    source = world.merged(labels=())
    undo = world.git.commit(
        "main", {"pool.ini": POOL}, f"Undo\n\nThis reverts commit {source.merge_commit}."
    )
    if restored:
        world.git.commit("main", FIX, f"Reapply\n\nThis reverts commit {undo}.")

    world.label(source, "backport 1.x", auto_merge_enabled=True)

    for text in (report(source), world.backport().body):
        assert (f"has since reverted this change, in {undo[:10]}" in text) != restored
    assert bool(world.backport().auto_merge) == restored


@pytest.mark.parametrize(
    ("title", "body", "numbers"),
    [
        ("Revert #7509 #7887", "", [7509, 7887]),
        ("[core] revert PR #1, #2 and #3 because of #4", "", [1, 2, 3]),
        ('Revert "Fix #12 crash (#41)"', "", [41]),
        ('Revert "Revert "Fix (#41)" (#50)"', "", [50]),
        ("Do not revert #4", "Reverts other/repo#5", []),
        ("x", "\r\nreverts Acme/App#5\r\n", [5]),
    ],
)
def test_what_a_title_or_body_reverts(title, body, numbers):
    assert reverted_pulls(title, body, "acme/app") == numbers
