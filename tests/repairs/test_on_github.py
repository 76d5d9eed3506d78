"""Repairs in the Action and in the audit."""

import json

import pytest

from tests.audit.test_status import status
from tests.standin.runner import Event
from tests.world import BOTH, notes, numbered, picked, report

CHARGED = {"notes.txt": numbered(30, l5="charge(card, amount, retries=3)")}
MENDED = {"notes.txt": numbered(30, l5="charge(card, amount, retries=0)")}
GUARD = {"guard.py": "guard()\n"}
FOLLOWS = "Follow-up to #41."


def arrived(world, labels=("backport 1.x",)):
    source = world.merged(CHARGED, labels=labels, title="Charge again")
    world.on(source)
    for backport in world.backports():
        backport.merge()
    return source


def suggested(world, *args):
    targets = json.loads(status(world, "--json", *args))["targets"]
    return {t["target"]: [(s["number"], s["reason"]) for s in t["suggestions"]] for t in targets}


@pytest.mark.parametrize(
    ("files", "fields", "words", "merges_itself"),
    [
        (GUARD, {"body": FOLLOWS}, "repairs this change", False),
        (MENDED, {"title": "Fix the double charge"}, "probably repairs this change", True),
        (GUARD, {"body": "Like #41."}, None, True),
    ],
)
def test_a_backport_tells_of_a_repair_that_its_target_lacks(
    world, files, fields, words, merges_itself
):
    source = world.merged(CHARGED)
    world.merged(files, labels=(), **fields)

    world.on(source, auto_merge_enabled=True)

    backport = world.backport()
    assert bool(backport.auto_merge) == merges_itself
    for text in (backport.body, report(source)):
        assert ("add the label `backport 1.x` to #42" in text) == bool(words)
        assert words is None or f") {words}, and `1.x` lacks it" in text


def test_a_repair_that_was_skipped_reverted_or_carried_is_not_told_of(world):
    source = world.merged(CHARGED)
    skipped, reverted, carried = (
        world.merged({name: "x\n"}, labels=(), body=FOLLOWS, title=name) for name in "abc"
    )
    world.say(skipped, "/backport skip 1.x")
    world.git.commit("main", {"b": None}, f"Undo\n\nThis reverts commit {reverted.merge_commit}.")
    world.git.commit("1.x", {"c": "x\n"}, picked(carried))

    world.on(source, auto_merge_enabled=True)

    assert world.backport().auto_merge and "repairs" not in world.backport().body


def test_a_repair_that_nobody_asked_for_gets_one_comment(world):
    source = arrived(world, BOTH)
    body = f"Fixes: {source.merge_commit[:10]}"
    repair = world.repo.propose(GUARD, labels=("backport 2.x",), body=body)

    world.on(repair, "opened")
    (previewed,) = notes(repair)
    world.on(repair.merge())

    assert notes(repair) == [previewed] and "`2.x`" not in previewed
    assert "`1.x` has #41 through #42. To backport this too, add the label" in previewed
    assert "`/backport skip 1.x`" in previewed


def test_a_label_takes_the_previews_comment_down(world):
    arrived(world)
    repair = world.repo.propose(GUARD, labels=(), body=FOLLOWS)
    world.on(repair, "opened")
    assert notes(repair)

    world.label(repair, "backport 1.x")

    assert not notes(repair)


@pytest.mark.parametrize(
    ("body", "inputs"), [("Fixes #41. See #41.", {}), (FOLLOWS, {"suggest_repairs": False})]
)
def test_other_merges_make_no_request(world, body, inputs):
    arrived(world)
    event = world.event(world.merged(GUARD, labels=(), body=body))
    world.hub.requests.clear()

    world.run(event, **inputs)

    assert not world.hub.requests


def test_every_reason_and_how_each_leaves_the_list(world):
    source = arrived(world)
    probable = world.merged(MENDED, labels=(), title="Fix the double charge")
    named = world.merged(GUARD, {"more.py": "x\n"}, labels=(), body=FOLLOWS, method="rebase")
    unmerged = world.repo.propose({"c": "c\n"}, labels=("backport 1.x",))
    world.merged({"d": "d\n"}, labels=(), body="See #41.")

    assert suggested(world, "1.x", "2.x") == {
        "1.x": [
            (named.number, "repairs"),
            (unmerged.number, "not-merged"),
            (probable.number, "probably-repairs"),
        ],
        "2.x": [(source.number, "skips-this-branch")],
    }
    assert "3 suggestions" in status(world, "1.x", "--check")
    status(world, "1.x", "--check", "--strict", expect=1)
    job = world.run(Event("schedule", world.repo, {}), audit=True, audit_branches="1.x")
    assert (job.outputs["outstanding"], job.outputs["suggested"]) == ("0", "3")
    assert f"| `1.x` | #{named.number} | {named.title} | repairs #41 |" in job.summary

    world.say(named, "/backport skip 1.x")
    unmerged.unlabel("backport 1.x")
    status(world, "1.x", "--check", "--strict")
    probable.label("backport 1.x")
    assert suggested(world, "1.x") == {"1.x": []}


@pytest.mark.parametrize("message", ["Undo\n\nThis reverts commit {}.", "Better not"])
def test_a_pushed_revert_is_suggested_unless_the_range_starts_later(world, message):
    source = arrived(world)
    revert = world.git.commit(
        "main", {"notes.txt": numbered(30)}, message.format(source.merge_commit)
    )

    assert suggested(world, "1.x") == {"1.x": [(None, "reverts")]}
    assert suggested(world, "1.x", "--since", revert) == {"1.x": []}


def test_a_preview_does_not_ask_for_a_repair_that_target_branches_will_carry(world):
    arrived(world)
    repair = world.repo.propose(GUARD, body=FOLLOWS)

    world.on(repair, "opened", target_branches="1.x")

    assert notes(repair) == []


def test_the_number_of_a_squashed_backport_stands_for_its_source_on_every_branch(world):
    arrived(world, BOTH)
    world.merged(GUARD, labels=(), title="Guard it", body="Regression from #42.")

    assert suggested(world, "1.x", "2.x") == {"1.x": [(44, "repairs")], "2.x": [(44, "repairs")]}
