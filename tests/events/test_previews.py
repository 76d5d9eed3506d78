"""An open pull request learns whether it would apply."""

from tests.standin.server import TOKEN
from tests.world import BOTH, DRIFT, FIX, POOL, numbered, report, row


def test_a_preview_follows_the_pull_request_and_becomes_the_result(world):
    world.git.commit("1.x", DRIFT)
    source = world.repo.propose(FIX, {"more": "x\n"}, labels=BOTH, fork="someone/app")
    branches = world.git.branches()

    job = world.on(source, "opened", on_conflict="draft")
    assert "Would conflict" in row(source, "1.x") and "Would apply" in row(source, "2.x")
    assert "size = 2" in report(source) and "git push" not in report(source)
    assert world.git.branches() == branches and not job.annotations("error")

    world.git.commit(source.head, DRIFT)
    source.sync()
    world.on(source, "synchronize")
    assert "Would apply" in row(source, "1.x")

    world.unlabel(source, "backport 2.x")
    assert "2.x" not in report(source)
    world.label(source, "backport-skip")
    assert "No backport is planned" in report(source)
    world.unlabel(source, "backport-skip")

    world.on(source.merge())
    assert row(source, "1.x") == "✅ #42 is open." and len(source.comments) == 1


def test_a_preview_names_prerequisites_and_ignores_merges_of_the_base(world):
    source = world.repo.propose({"first": "x\n"}, labels=["backport 1.x"])
    world.merged({"notes.txt": numbered(30, l5="first")}, labels=())
    world.git.merge(source.head, "main")
    world.git.commit(source.head, {"notes.txt": numbered(30, l5="second")})
    source.sync()

    world.on(source, "synchronize")

    assert "applies once #42 is backported" in report(source)


def test_a_late_preview_leaves_the_result_standing(world):
    source = world.repo.propose(FIX, labels=["backport 1.x"])
    world.on(source, "opened")

    def merge_first(request):
        if request.method == "PATCH":
            world.hub.intercept = lambda request: None
            world.on(source.merge())

    world.hub.intercept = merge_first
    world.label(source, "backport 2.x")

    assert row(source, "1.x") == "✅ #42 is open." and row(source, "2.x") == "✅ #43 is open."


def test_a_preview_never_fails_the_run(world):
    world.hub.tokens[TOKEN].writes = ()
    source = world.repo.propose(FIX, labels=["backport 9.x"], fork="someone/app")

    job = world.run(world.event(source, "opened", name="pull_request"))
    assert "read-only" in job.log and "9.x" in job.summary

    world.hub.intercept = lambda request: (403, {"message": "No"}, {})
    assert world.on(source, "opened").annotations("warning")


def test_previews_can_be_turned_off(world):
    world.on(world.repo.propose(FIX, labels=BOTH), "opened", preview=False)

    assert world.hub.requests == []


def test_the_preview_and_the_merge_agree_when_a_later_commit_undoes_a_conflict(world):
    world.git.commit("1.x", DRIFT)
    source = world.repo.propose(FIX, {"pool.ini": POOL, "new": "1\n"}, labels=["backport 1.x"])

    world.on(source, "opened")
    assert "Would apply cleanly" in row(source, "1.x")
    world.landed(source, "rebase")

    assert world.git.git("diff", "--name-only", "1.x", world.backport().head) == "new"
