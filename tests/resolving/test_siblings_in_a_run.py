"""Which of a source's other backports the Action takes a resolution from."""

import pytest

from tests.world import numbered, picked, report


def line(text):
    return {"notes.txt": numbered(30, l5=text)}


@pytest.fixture
def source(world):
    """It conflicts on every release branch, as none has #41."""
    world.everywhere(line("size(2)"))
    world.git.branch("3.x", "2.x")
    world.merged(line("size(4)"), labels=())
    return world.merged(line("size(4, safe)"), labels=())


def port(world, source, branch, text):
    title = f"[Backport {branch}] {source.title} (#{source.number})"
    return world.by_hand(line(text), picked(source), branch, f"port-{branch}", title=title)


def test_the_nearest_merged_backport_is_taken_and_named(world, source):
    source.label("backport 2.x")
    source.label("backport 3.x")
    near = port(world, source, "2.x", "size(2, safe)").merge("rebase")
    port(world, source, "3.x", "size(2, safe, far)").merge("rebase")

    world.say(source, "/backport 1.x")

    backport = world.backport()
    assert backport.draft and f"resolution from #{near.number} on `2.x`" in backport.body
    assert world.git.read(backport.head, "notes.txt") == line("size(2, safe)")["notes.txt"]


def test_a_backport_that_is_still_open_is_not_taken(world, source):
    source.label("backport 2.x")
    port(world, source, "2.x", "size(2, safe)")

    world.say(source, "/backport 1.x", expect=1)

    assert not world.backports() and "resolution from" not in report(source)


@pytest.mark.parametrize("method", ["squash", "rebase", "merge"])
def test_a_chain_does_not_lend_its_prerequisite(world, source, method):
    world.say(source, "/backport 2.x --with-prerequisites")
    world.backport("2.x").merge(method)

    world.say(source, "/backport 1.x", expect=1)

    assert not world.backports("1.x") and "was not used" in report(source)


@pytest.mark.parametrize(
    ("title", "subject", "is_batch"),
    [
        ("Backport #42 and #43", "Add a feature", True),
        ("Backport #42", "Add a feature (#43)", True),
        ("Backport #42", "Adapt it (#42)", False),
    ],
)
def test_a_batch_does_not_lend_a_commit_that_names_no_original(
    world, source, title, subject, is_batch
):
    both = {"notes.txt": numbered(30, l5="size(2, safe)", l6="feature")}
    world.merged({"feature": "x\n"}, labels=())
    source.label("backport 2.x")
    world.git.branch("port", "2.x")
    world.git.commit("port", line("size(2, safe)"), picked(source))
    world.git.commit("port", both, subject)
    world.repo.open("port", "2.x", title=title, author="maintainer").merge("rebase")

    world.say(source, "/backport 1.x", expect=int(is_batch))

    assert ("cannot be told from another change's" in report(source)) == is_batch
