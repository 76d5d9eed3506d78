"""Any run can be repeated, raced or interrupted, and a person's work is never lost."""

import pytest

from tests.standin.runner import push_event
from tests.standin.state import Account
from tests.world import BOTH, DRIFT, FIX, POOL, bash_blocks, finished, meet, report, row

BRANCH = "backport-41-to-1.x"


def leave_a_branch(world, source):
    """A run that pushes and cannot open the pull request."""
    world.repo.actions_may_open_pulls = False
    world.on(source, expect=1)
    world.repo.actions_may_open_pulls = True
    return world.git.tip(BRANCH)


def test_a_rerun_writes_nothing_and_ends_the_same(world):
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=[*BOTH, "backport 9.x"])
    inputs = {"add_labels": "backport", "failed_label": "failed ${target_branch}"}
    first = world.on(source, expect=1, **inputs)
    world.backport().unlabel("backport")
    world.hub.requests.clear()

    again = world.on(source, expect=1, **inputs)

    assert world.writes() == []
    assert again.outputs == first.outputs | {"created_pull_numbers": ""}


@pytest.mark.parametrize("step", ["git-receive-pack", "/pulls", "/comments"])
def test_two_runs_for_one_merge_leave_one_of_everything(world, step):
    source = world.merged(labels=BOTH)
    met = meet(world.hub, step)
    events = [world.event(source), push_event(world.repo, source.before_merge)]

    jobs = [world.job(event).fork() for event in events]
    for job in jobs:
        finished(job)

    assert met.is_set(), "the runs did not overlap"
    assert sorted(pull.base for pull in world.backports()) == ["1.x", "2.x"]
    assert len(source.comments) == 1
    assert "is open" in row(source, "1.x") and "is open" in row(source, "2.x")
    assert sorted(" ".join(job.outputs["created_pull_numbers"] for job in jobs).split()) == [
        "42",
        "43",
    ]


def test_a_slow_run_puts_back_the_row_that_its_edit_replaced(world):
    source = world.merged(labels=["backport 9.x"])
    world.on(source, expect=1)
    source.unlabel("backport 9.x")

    def run_another_first(request):
        if request.method == "PATCH":
            world.hub.intercept = lambda request: None
            world.label(source, "backport 2.x")

    world.hub.intercept = run_another_first
    world.label(source, "backport 1.x")

    assert "is open" in row(source, "1.x") and "is open" in row(source, "2.x")


def test_a_target_that_moves_before_the_push_is_picked_again(world):
    source = world.merged()

    def move_the_target(request):
        if request.query.get("service") == "git-receive-pack":
            world.hub.intercept = lambda request: None
            world.git.commit("1.x", {"meanwhile": "x\n"})

    world.hub.intercept = move_the_target
    world.on(source)

    assert world.git.tip(f"{BRANCH}^") == world.git.tip("1.x")


def test_our_leftover_branch_is_reused(world):
    source = world.merged()
    left = leave_a_branch(world, source)

    world.on(source)

    assert world.backport().head_sha == left


def test_our_leftover_branch_is_replaced_when_the_target_moved(world):
    source = world.merged()
    leave_a_branch(world, source)
    for number in range(3):
        world.git.commit("1.x", {"later": f"{number}\n"})

    world.on(source)

    assert world.git.tip(f"{BRANCH}^") == world.git.tip("1.x")


def test_a_commit_pushed_while_we_replace_the_branch_survives(world):
    source = world.merged()
    leave_a_branch(world, source)
    world.git.commit("1.x", {"later": "x\n"})

    def push_first(request):
        if request.path.endswith("git-receive-pack"):
            world.hub.intercept = lambda request: None
            world.git.commit(BRANCH, {"mine": "x\n"})

    world.hub.intercept = push_first
    world.on(source)

    assert world.git.read(world.backport().head_sha, "mine") == "x\n"


def test_the_commands_replace_our_leftover_once_the_target_conflicts(world):
    source = world.merged()
    leave_a_branch(world, source)
    world.git.commit("1.x", DRIFT)
    world.on(source, expect=1)
    clone = world.clone()
    reproduce, finish = bash_blocks(report(source))

    world.paste(clone, reproduce)
    clone.write(FIX)

    assert world.paste(clone, finish).returncode == 0


@pytest.mark.parametrize("how", ["unrelated", "reverted", "forged"])
def test_a_persons_branch_that_lacks_the_change_is_left_alone(world, how):
    source = world.merged()
    if how == "reverted":
        leave_a_branch(world, source)
        tip = world.git.commit(BRANCH, {"pool.ini": POOL})
    else:
        world.git.branch(BRANCH, "1.x")
        claim = f"\n\n(cherry picked from commit {source.merge_commit})" * (how == "forged")
        tip = world.git.commit(BRANCH, {"mine": "x\n"}, f"Mine{claim}")

    world.on(source, expect=1)

    assert world.git.tip(BRANCH) == tip
    assert not world.backports()
    assert "left alone" in row(source, "1.x")


def test_a_hand_made_pull_request_is_the_backport_and_its_merge_is_reported(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    inputs = {"failed_label": "failed ${target_branch}", "done_label": "in ${target_branch}"}
    world.on(source, expect=1, **inputs)
    assert source.labels == ["backport 1.x", "failed 1.x"]
    world.git.branch(BRANCH, "1.x")
    world.git.commit(BRANCH, FIX)
    by_hand = world.repo.open(BRANCH, "1.x", author="maintainer").merge()

    world.on(by_hand, **inputs)

    assert row(source, "1.x") == "✅ Arrived. Merged in #42."
    assert source.labels == ["backport 1.x", "in 1.x"]
    assert "bash" not in report(source)


def test_a_forks_pull_request_is_never_taken_for_the_backport(world):
    source = world.merged()
    world.git.branch(BRANCH, "1.x")
    world.git.commit(BRANCH, {"x": "x\n"})
    world.repo.open(BRANCH, "1.x", fork="acme/app-fork")
    world.git.git("branch", "-D", BRANCH)

    assert world.on(source).outputs["created_pull_numbers"] == "43"


def test_a_closed_backport_stays_closed_until_its_label_is_added_again(world):
    source = world.merged()
    world.on(source)
    world.backport().close()

    world.on(source)
    world.label(source, "backport 2.x")
    assert "closed without merging" in row(source, "1.x")

    source.unlabel("backport 1.x")
    source.label("backport 1.x")
    asked = world.event(source, "labeled", "backport 1.x")
    world.run(asked)
    assert [pull.state for pull in world.backports("1.x")] == ["closed", "open"]

    world.backports("1.x")[1].close()
    world.run(asked)
    assert len(world.backports("1.x")) == 2


def test_a_merged_backport_is_done_whatever_the_target_did_since(world):
    source = world.merged()
    world.on(source)
    world.backport().merge()
    world.git.commit("1.x", DRIFT)

    world.on(source)

    assert row(source, "1.x") == "✅ Arrived. Merged in #42."


def test_a_changed_branch_template_does_not_double_a_backport(world):
    source = world.merged()
    world.on(source)
    source.comments.clear()

    world.on(source, branch_name="bp/${pull_number}/${target_branch}")

    assert len(world.backports()) == 1


def test_merging_a_backport_starts_another_only_for_a_persons_label(world):
    inputs = {"add_labels": "backport 2.x", "source_branches": "main *.x", "target_branches": "1.x"}
    world.on(world.merged(labels=()), **inputs)
    backport = world.backport().merge()

    world.on(backport, **inputs | {"target_branches": "2.x"})
    assert not world.backports("2.x")

    backport.unlabel("backport 2.x")
    world.label(backport, "backport 2.x", **inputs)
    assert world.backport("2.x")


@pytest.mark.parametrize("login", ["github-actions[bot]", "release-app[bot]", "maintainer"])
def test_our_comment_is_found_on_any_page_and_a_copy_is_left_alone(world, login):
    world.hub.tokens["other-token"] = Account(login)
    source = world.merged()
    for number in range(120):
        source.comment(f"Remark {number}", by="contributor")
    world.on(source, github_token="other-token")
    ours = source.comments[-1]
    copy = source.comments[0].body = ours.body

    world.label(source, "backport 2.x", github_token="other-token")

    assert len(source.comments) == 121 and source.comments[0].body == copy
    assert "`2.x`" in ours.body
    assert ours.body.count("Checks will not start") == (login == "github-actions[bot]")


def test_a_conflict_after_asking_anew_replaces_the_old_row(world):
    source = world.merged()
    world.on(source)
    world.backport().close()
    world.git.commit("1.x", DRIFT)

    source.unlabel("backport 1.x")
    world.label(source, "backport 1.x", expect=1)

    assert "Conflicted" in row(source, "1.x")


def test_a_backport_whose_base_was_changed_is_still_the_backport(world):
    source = world.merged()
    world.on(source)
    world.backport().base = "2.x"
    tip = world.git.tip(BRANCH)
    world.git.commit("1.x", {"later": "x\n"})

    world.on(source)

    assert world.git.tip(BRANCH) == tip and len(world.backports()) == 1


def test_a_fix_by_the_person_whose_name_we_commit_under_is_kept(world):
    inputs = {"git_committer_name": "committer", "git_committer_email": "committer@example.com"}
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.git.branch(BRANCH, "1.x")
    tip = world.git.commit(BRANCH, FIX, f"Fix\n\n(cherry picked from commit {source.merge_commit})")

    world.on(source, on_conflict="draft", **inputs)

    assert world.backport().head_sha == tip and not world.backport().draft


def test_a_shared_failed_label_stays_while_any_target_fails(world):
    inputs = {"failed_label": "backport-failed", "done_label": "backported"}
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    world.on(source, expect=1, **inputs)

    world.on(world.backport().merge(), **inputs)

    assert "Merged" in row(source, "1.x") and source.labels == [*BOTH, "backport-failed"]
