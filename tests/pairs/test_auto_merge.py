"""Auto-merge is a standing condition: it goes off as soon as a visit sees a reason against it."""

import pytest

from tests.audit.test_in_the_action import audit
from tests.pairs.scenes import AUTO, CHARGE, outstanding, rewrite, undoing
from tests.standin.runner import comment_event
from tests.world import DRIFT, FIX, POOL, numbered, picked, report, row


@pytest.mark.parametrize("then", ["push", "rerun", "catch-up"])
def test_a_plain_revert_of_the_source_stops_auto_merge(world, then):
    source = world.merged()
    world.on(source, **AUTO)

    world.pushed("main", {"pool.ini": POOL}, undoing(source.merge_commit), **AUTO)
    if then == "rerun":
        world.on(source, **AUTO)
        assert "has since reverted" in report(source)
    elif then == "catch-up":
        audit(world, catch_up=True, **AUTO)

    assert not world.backport().auto_merge


@pytest.mark.parametrize("veto", ["label", "command"])
def test_a_skip_during_the_push_leaves_no_auto_merge(world, veto):
    source, events = world.merged(), []

    def intercept(request):
        if request.path.endswith("git-receive-pack") and not events:
            if veto == "label":
                source.label("backport-skip")
                events.append(world.event(source, "labeled", "backport-skip"))
            else:
                events.append(comment_event(world.hub, source, "/backport skip 1.x"))

    world.hub.intercept = intercept
    world.on(source, **AUTO)
    world.run(events[0], **AUTO)  # the veto's own run

    assert not any(pull.auto_merge for pull in world.backports()), row(source, "1.x")


@pytest.mark.parametrize("what", ["a hand backport", "a skip"])
def test_the_catch_up_stops_auto_merge_after_an_unheard(world, what):
    source = world.merged(CHARGE)
    world.on(source, **AUTO)
    if what == "a skip":
        source.comment("/backport skip 1.x")
    else:
        world.git.commit(
            "1.x", {"notes.txt": numbered(30, l18="line 18\ncharge()")}, picked(source)
        )

    assert outstanding(world, catch_up=True, **AUTO) == "0"

    assert not world.backport().auto_merge


def test_a_skip_outlives_its_writers_permission(world):
    world.repo.roles["alumna"] = "write"
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1, **AUTO)
    world.say(source, "/backport skip 1.x breaks the ABI", by="alumna", **AUTO)
    world.git.commit("1.x", {"pool.ini": POOL})
    world.repo.roles["alumna"] = "read"

    audit(world, catch_up=True, **AUTO)

    assert [(pull.number, pull.auto_merge) for pull in world.backports()] == []


def push_to(world, pull):
    world.git.commit(pull.head, {"mine": "x\n"})
    pull.sync()
    world.on(pull, "synchronize", **AUTO)


REASONS = {
    "has since been reverted": lambda w, s: w.pushed("main", {"pool.ini": POOL}, "Shrink", **AUTO),
    "is skipped": lambda w, s: w.label(s, "backport-skip", **AUTO),
    "no longer asked for": lambda w, s: w.unlabel(s, "backport 1.x", **AUTO),
    "has arrived another way": lambda w, s: w.pushed("1.x", FIX, picked(s), **AUTO),
    "a commit that we did not push": lambda w, s: push_to(w, w.backport()),
}


@pytest.mark.parametrize("reason", REASONS)
def test_it_goes_off_with_the_reason_and_a_person_may_turn_it_on_again(world, reason):
    source = world.merged()
    world.on(source, **AUTO)
    backport = world.backport()

    REASONS[reason](world, source)
    assert not backport.auto_merge and reason in report(source).partition("Auto-merge is off")[2]

    backport.set_auto_merge("squash", by="maintainer")
    world.say(source, "/backport done 2.x", **AUTO)
    audit(world, catch_up=True, **AUTO)
    world.on(source, **AUTO)
    assert backport.auto_merge == "squash"


def test_a_veto_whose_own_run_came_too_early_is_still_heard(world):
    source = world.merged()

    def veto(request):
        if request.path.endswith("git-receive-pack"):
            source.label("backport-skip")

    world.hub.intercept = veto
    world.on(source, **AUTO)

    assert not world.backport().auto_merge


@pytest.mark.parametrize("files", [{"other": "x\n"}, {"pool.ini": POOL + "more\n"}])
def test_a_backport_that_was_force_pushed_to_other_content_says_so(world, files):
    source = world.merged()
    world.on(source, **AUTO)
    rewrite(world, world.backport(), "1.x", files)

    world.on(world.backport(), "synchronize", **AUTO)

    assert "lacks the source's edits to `pool.ini`" in row(source, "1.x")
    assert not world.backport().auto_merge


def test_a_skip_label_of_the_projects_own_stops_it(world):
    source = world.merged(labels=())
    world.say(source, "/backport 1.x", skip_label="Hold", **AUTO)

    world.label(source, "hold", skip_label="Hold", **AUTO)

    assert not world.backport().auto_merge


def test_a_copy_that_names_nothing_stops_it_before_the_change_is_made_twice(world):
    world.on(world.merged(CHARGE), **AUTO)

    world.pushed(
        "1.x", {"notes.txt": numbered(30, l18="line 18\ncharge()")}, "Fix the pool", **AUTO
    )

    assert not world.backport().auto_merge


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize("reason", ["skip", "unlabel", "push"])
def test_a_backport_whose_description_was_replaced_is_stopped_too(world, reason, heard):
    source = world.merged()
    world.on(source, **AUTO)
    backport = world.backport()
    backport.body, enabled = "In my own words.", backport.auto_merge

    if reason == "skip":
        event = comment_event(world.hub, source, "/backport skip 1.x")
    elif reason == "push":
        world.git.commit(backport.head, {"more.txt": "more\n"})
        backport.sync()
        event = world.event(backport, "synchronize")
    else:
        source.unlabel("backport 1.x")
        event = world.event(source, "unlabeled", "backport 1.x")
    world.run(event, **AUTO) if heard else audit(world, catch_up=True, **AUTO)

    assert enabled and not backport.auto_merge and backport.body == "In my own words."
    assert "Auto-merge is off, as" in report(source)

    backport.auto_merge = enabled  # a person's choice
    audit(world, catch_up=True, **AUTO)
    assert backport.auto_merge and len(backport.comments) == 1


def test_a_backport_that_was_moved_to_another_base_is_stopped_once(world):
    world.git.branch("2.x", "1.x")
    source = world.merged()
    world.on(source, **AUTO)
    backport = world.backport()
    backport.base, enabled = "2.x", backport.auto_merge
    backport.sync()

    audit(world, catch_up=True, **AUTO)
    assert not backport.auto_merge and "changed its base" in row(source, "1.x")

    backport.auto_merge = enabled  # a person's choice
    audit(world, catch_up=True, **AUTO)
    assert backport.auto_merge
