"""A pull request of a stack carries its own change, and not that of those below or above it."""

import pytest

from tests.picking.local import selected
from tests.standin.runner import push_event
from tests.world import report

LEVELS = ["lower", "middle", "upper"]


def stack_of_three(world):
    pulls = []
    for name in LEVELS:
        changes = ({f"{name}-{step}": "x\n"} for step in (1, 2))
        pulls.append(world.repo.propose(*changes, base=pulls[-1].head if pulls else "main"))
    world.git.commit("main", {"neighbour": "n\n"})
    return world.repo.stack(*pulls)


def files_of(world, landed):
    return world.git.git("diff", "--name-only", landed.whole.base, landed.whole.tip).split()


@pytest.mark.parametrize("method", ["merge", "squash", "rebase"])
@pytest.mark.parametrize("level", LEVELS)
def test_only_the_labelled_one_is_carried(world, method, level):
    pulls = stack_of_three(world)
    source = pulls[LEVELS.index(level)]
    source.label("backport 1.x")
    world.repo.merge_stack(pulls[-1], method)

    world.on(source)

    carried = world.git.git("diff", "--name-only", "1.x", world.backport().head).split()
    assert carried == [f"{level}-1", f"{level}-2"]
    assert ("part of a stack" in report(source)) == (level != "lower")


@pytest.mark.parametrize("listed", [False, True])
def test_an_upper_one_whose_base_commit_is_the_trunks(world, listed):
    *_, upper = stack_of_three(world)
    world.repo.merge_stack(upper, "merge")
    upper.base_sha = upper.before_merge

    assert files_of(world, selected(world, upper, listed)) == ["upper-1", "upper-2"]


def test_a_lower_one_whose_base_commit_is_out_of_date(world):
    stale = world.git.tip("main")
    world.git.commit("main", {"earlier": "n\n"})
    lower, _, upper = stack_of_three(world)
    world.repo.merge_stack(upper, "merge")
    lower.base_sha = stale

    assert files_of(world, selected(world, lower, listed=True)) == ["lower-1", "lower-2"]


def test_an_upper_commit_with_the_same_author_date_and_subject_is_not_the_lower_one(world):
    lower = world.repo.propose({"lower": "x\n"})
    upper = world.repo.propose({"upper": "x\n"}, base=lower.head)
    world.git.git("commit", "--amend", "--reuse-message", lower.head_sha)
    world.git.save(upper.head)
    upper.sync()
    world.repo.stack(lower, upper)
    world.repo.merge_stack(upper, "merge")

    assert files_of(world, selected(world, lower)) == ["lower"]


def test_a_push_that_lands_a_squashed_stack_backports_each_one(world):
    lower, middle, upper = stack_of_three(world)
    world.repo.merge_stack(middle, "squash")

    world.run(push_event(world.repo, lower.before_merge), target_branches="1.x")

    diffs = [world.git.git("diff", "--name-only", "1.x", pull.head) for pull in world.backports()]
    assert diffs == ["lower-1\nlower-2", "middle-1\nmiddle-2"] and upper.state == "open"
