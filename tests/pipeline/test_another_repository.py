"""Backports to a downstream repository that shares no commit with the source."""

import pytest

from tests.audit.test_in_the_action import audit
from tests.standin.server import TOKEN
from tests.standin.state import Account
from tests.world import DRIFT, FIX, POOL, bash_blocks, picked, report, row

INPUTS = {"target_repository": "corp/copy", "target_token": "downstream-token"}


@pytest.fixture
def downstream(world):
    repo = world.hub.add_repo("corp/copy")
    repo.git.commit("1.x", {"pool.ini": POOL + "downstream = true\n"}, "Import")
    world.hub.tokens["downstream-token"] = Account("sync[bot]", repos=("corp/copy",))
    world.hub.tokens[TOKEN].repos = ("acme/app",)
    return repo


def test_the_change_arrives_with_links_that_work_from_both_sides(world, downstream):
    source = world.merged(FIX | {"new/file": "new\n"}, body="Follows #7")
    template = "Backport of #${pull_number}. ${pull_description}"

    world.on(source, pull_description=template, **INPUTS)
    world.on(source, **INPUTS)

    (backport,) = downstream.pulls.values()
    assert backport.body.startswith("Backport of acme/app#41. Follows acme/app#7")
    assert downstream.git.read(backport.head, "pool.ini") == FIX["pool.ini"] + "downstream = true\n"
    assert downstream.git.read(backport.head, "new/file") == "new\n"
    assert row(source, "1.x") == "✅ corp/copy#41 is open."
    for request in world.hub.requests:
        if "/graphql" not in request.path:
            assert ("corp/copy" in request.path) == (request.account.login == "sync[bot]")


def test_the_audit_suggests_a_repair_though_no_commit_is_shared(world, downstream):
    world.on(world.merged(), **INPUTS)
    downstream.pulls[41].merge()
    world.merged({"guard": "on\n"}, labels=(), title="Guard it", body="Regression from #41.")

    assert audit(world, audit_branches="1.x", **INPUTS).outputs["suggested"] == "1"


def test_auto_merge_goes_off_when_a_push_backs_the_source_out(world, downstream):
    world.on(world.merged(), auto_merge_enabled=True, **INPUTS)

    world.pushed("main", {"pool.ini": POOL}, "Tidy up", auto_merge_enabled=True, **INPUTS)

    assert not downstream.pulls[41].auto_merge


def test_the_commands_work_in_a_clone_that_lacks_the_source(world, downstream):
    downstream.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(
        source, expect=1, experimental='{"downstream_owner": "corp", "downstream_repo": "copy"}'
    )
    clone = type(world.git)(world.hub.folder / "clone", clone_of=downstream.git.path)
    reproduce, finish = bash_blocks(report(source))

    world.paste(clone, reproduce)
    clone.write(FIX)
    world.paste(clone, finish)

    assert source.merge_commit in downstream.git.message("backport-41-to-1.x")


@pytest.mark.parametrize("trouble", ["conflict", "refusal", "no branch"])
def test_a_private_target_shows_only_its_status(world, downstream, trouble):
    downstream.private = True
    downstream.git.branch("1.secret", "1.x")
    if trouble == "conflict":
        downstream.git.commit("1.x", {"pool.ini": POOL.replace("4", "secret")}, "A secret plan")
    downstream.git.hook("update", "echo 'secret pool.ini'; exit 1")
    source = world.repo.propose(
        FIX, labels=["backport 1.secre1" if trouble == "no branch" else "backport 1.x"]
    )

    world.on(source, "opened", **INPUTS)
    assert not source.comments
    job = world.on(source.merge(), expect=1, **INPUTS)

    shown = report(source) + job.log + job.summary
    assert "❌" in shown and "secret" not in shown and "pool.ini" not in shown


def test_a_private_source_reaches_a_public_target_only_if_allowed(world, downstream):
    world.repo.private = True
    source = world.merged()

    world.on(source, expect=1, **INPUTS)
    assert "`allow_public_target: true`" in row(source, "1.x")
    assert not downstream.git.tip("backport-41-to-1.x")

    world.on(source, allow_public_target=True, **INPUTS)
    assert downstream.pulls


def test_the_targets_own_backport_of_the_same_number_is_not_ours(world, downstream):
    downstream.git.branch("backport-41-to-1.x", "1.x")
    downstream.git.commit("backport-41-to-1.x", {"own": "x\n"})
    downstream.open("backport-41-to-1.x", "1.x").merge()

    assert world.on(world.merged(), **INPUTS).outputs["created_pull_numbers"] == "42"


def test_a_private_targets_own_pull_requests_are_counted_but_not_named(world, downstream):
    downstream.private = True
    source = world.merged()
    elsewhere = f"Tune\n\n(cherry picked from commit {'a' * 40})"
    ported = {"pool.ini": FIX["pool.ini"] + "downstream = true\n"}
    for head, files, message in (
        ("hush", {"a": "a\n"}, elsewhere),
        ("hush-2", ported, picked(source)),
    ):
        downstream.git.branch(head, "1.x")
        downstream.git.commit(head, files, message)
        downstream.open(head, "1.x", title=head, author="maintainer")

    world.on(source, **INPUTS)
    job = audit(world, audit_branches="1.x", **INPUTS)

    assert job.outputs["outstanding"] == "2" and "#41 Fix the pool" in job.summary
    assert "hush" not in report(source) + job.log + job.summary


PICK_THERE = "--to 1.x --repo acme/app --target-repository corp/copy`"


def test_the_audits_pick_goes_to_the_other_repository(world, downstream):
    world.merged()

    job = audit(world, audit_branches="1.x", **INPUTS)

    assert f"`backport pick 41 {PICK_THERE}" in job.summary


def test_the_pick_of_a_repair_goes_to_the_other_repository(world, downstream):
    source = world.merged()
    repair = world.git.commit("main", {"guard.py": "guard()\n"}, "Guard it\n\nFollow-up to #41.")

    world.on(source, **INPUTS)

    assert f"`backport pick {repair[:10]} {PICK_THERE}" in report(source)
