"""A failure reaches a person, once."""

from tests.world import BOTH, DRIFT, FIX, mentions


def test_a_conflict_after_a_clean_preview_gets_a_new_comment_once(world):
    source = world.repo.propose(FIX, labels=BOTH)
    world.on(source, "opened")
    world.git.commit("1.x", DRIFT)

    world.landed(source, expect=1)
    del source.comments[0]
    world.on(source, expect=1)

    (alert,) = mentions(source)
    assert "@maintainer, the backport to `1.x` needs a person" in alert


def test_whoever_asked_is_told(world):
    world.repo.roles["releaser"] = "write"
    world.git.commit("1.x", DRIFT)
    source = world.merged(labels=())

    world.say(source, "/backport 1.x", by="releaser", expect=1)

    assert "@releaser," in mentions(source)[0]


def test_success_and_previews_mention_nobody(world):
    world.git.commit("1.x", DRIFT)
    source = world.repo.propose(FIX, labels=BOTH)
    world.on(source, "opened")
    source.unlabel("backport 1.x")

    world.landed(source)

    assert len(source.comments) == 1 and "@" not in source.comments[0].body


def test_the_alert_for_an_error_goes_when_the_error_does(world):
    world.repo.actions_may_open_pulls = False
    source = world.merged()
    world.on(source, expect=1)
    assert "failed" in mentions(source)[0]

    world.repo.actions_may_open_pulls = True
    world.on(source)

    assert mentions(source) == []
