"""Requests that are easy to overlook, and histories that make a change look as if it were there."""

import json
from datetime import datetime

import pytest

from tests.audit.test_in_the_action import audit
from tests.audit.test_status import new_file, states, status
from tests.pipeline.test_chains import change, three_in_a_row
from tests.standin.runner import Event
from tests.standin.server import TOKEN
from tests.standin.state import Account, now
from tests.world import DRIFT, FIX, World, numbered, picked

WEEK = 7 * 24 * 3600


def a_week_later(*histories):
    """Commits from now on are dated well after all that has happened on GitHub."""
    for history in histories:
        history.clock = int(datetime.fromisoformat(now()).timestamp()) + WEEK


def label_later(pull, label):
    pull.label(label)
    pull.updated_at = "2030-01-01T00:00:00Z"


@pytest.mark.parametrize("how", ["reverted", "discarded"])
def test_a_merge_of_main_that_left_nothing_does_not_move_the_cut(world, how):
    source, git = new_file(world, "a"), world.git
    if how == "reverted":
        git.merge("1.x", "main", {"VERSION": "1.x\n"})
        git.git("revert", "--no-edit", "-m1", "HEAD")
    else:
        git.switch("1.x")
        git.git("merge", "-s", "ours", "-m", "Merge", "main")
    git.save("1.x")

    assert states(world, "1.x") == {("1.x", source.number): how.replace("discarded", "missing")}


def test_a_merge_of_main_that_stands_delivers_what_it_brought(world):
    earlier = new_file(world, "a")
    world.git.merge("1.x", "main", {"VERSION": "1.x\n"})
    later = new_file(world, "b")

    assert states(world, "1.x") == {
        ("1.x", later.number): "missing",
        ("1.x", earlier.number): "arrived",
    }


def test_a_merge_up_that_was_made_from_the_branchs_side_does_not_move_the_cut(world):
    source, ported, git = new_file(world, "a"), new_file(world, "b"), world.git
    git.commit("1.x", {"b": "b\nadapted\n"}, picked(ported))
    a_week_later(git)
    git.commit("1.x", {"c": "c\n"})
    git.branch("up", "1.x")
    git.branch("main", git.merge("up", "main", {"VERSION": "next\n", "b": "b\n"}))

    assert states(world, "1.x") == {
        ("1.x", source.number): "missing",
        ("1.x", ported.number): "arrived",
    }


def test_a_fix_on_an_older_branch_is_listed_although_it_merged_before_the_cut(world):
    source = new_file(world, "a", base="1.x", labels=())
    on_main = new_file(world, "b", labels=())
    a_week_later(world.git)
    world.git.branch("3.x", world.git.commit("main", {"c": "c\n"}))
    for pull in (source, on_main):
        label_later(pull, "backport 3.x")

    assert states(world, "3.x") == {("3.x", source.number): "missing"}
    assert states(world, "3.x", "--since", "2029-01-01") == {}


def test_an_old_fix_is_listed_for_a_repository_that_began_after_it(world):
    source = new_file(world, "a", labels=())
    other = World(world.hub, "acme/downstream")
    a_week_later(other.git)
    other.git.commit("lts", {"z": "z\n"}, "Import the last release")
    label_later(source, "backport lts")

    found = states(world, "--target-repository", "acme/downstream")

    assert found == {("lts", source.number): "missing"}


def test_a_pushed_head_that_ends_in_a_merge_of_main_is_its_own_commits(world):
    source = world.repo.propose({"a": "a\n"}, labels=["backport 1.x"])
    other = new_file(world, "b", labels=())
    world.git.commit("1.x", {"b": "b\n"}, picked(other))
    world.git.merge(source.head, "main")
    source.sync()
    source.merge("fast-forward")

    assert states(world, "1.x") == {("1.x", source.number): "missing"}
    world.git.switch("1.x")
    world.git.git("cherry-pick", "-x", source.commits[0])
    world.git.save("1.x")
    assert states(world, "1.x") == {("1.x", source.number): "arrived"}


def test_only_a_writers_command_asks_for_a_branch(world):
    source = new_file(world, "a", labels=())
    source.comment("/backport 2.x")
    source.comment("/backport 1.x", by="contributor")

    assert states(world, "*.x", "--check", expect=1) == {("2.x", source.number): "missing"}


def test_a_command_before_the_merge_counts_unless_its_label_was_taken_off(world):
    unheard, withdrawn = pulls = [world.repo.propose({name: "x\n"}) for name in "ab"]
    for pull in pulls:
        pull.comment("/backport 1.x")
    withdrawn.label("backport 1.x")
    withdrawn.unlabel("backport 1.x")
    for pull in pulls:
        pull.merge()

    assert states(world, "1.x") == {("1.x", unheard.number): "missing"}
    # The main job does not act on such a command, so a try would take a turn in every run.
    job = audit(world, audit_branches="1.x", catch_up=True, dry_run=True)
    assert job.outputs["outstanding"] == "1" and job.annotations("notice") == []


@pytest.mark.parametrize("account", ["maintainer", "acme-app[bot]"])
def test_reports_are_read_whichever_token_wrote_them(world, account):
    world.git.commit("1.x", DRIFT)
    source, forged = world.merged(FIX, labels=()), new_file(world, "a", labels=())
    world.hub.tokens["other"] = Account(account)
    dispatch = Event("workflow_dispatch", world.repo, {})
    inputs = {"source_pr_number": source.number, "target_branches": "1.x"}
    world.run(dispatch, 1, github_token="other", **inputs)
    forged.comment(source.comments[0].body, by="contributor")
    assert world.hub.tokens[TOKEN].login != account

    assert states(world, "1.x") == {("1.x", source.number): "conflicted"}


def test_names_that_leave_no_branch_are_no_all_clear(world):
    new_file(world, "a")

    answer = json.loads(status(world, "1.*", "!*.x", "--check", "--json", expect=1))

    assert "leave no branch" in answer["error"]


def test_an_audit_that_found_no_request_does_not_say_that_all_has_arrived(world):
    new_file(world, "a", labels=["cherry-pick/1.x"])

    shown = " ".join(status(world, "1.x").split())

    assert "has arrived" not in shown and "label settings" in shown


def test_done_may_name_a_pull_request_that_came_through_another_branch(world):
    source = new_file(world, "a", labels=["backport 2.x"])
    other_way = world.by_hand({"z": "z\n"}, "Fix it another way").merge()
    world.git.merge("2.x", "1.x", {"VERSION": "2.x\n"})
    source.comment(f"/backport done 2.x #{other_way.number}")

    assert states(world, "2.x") == {("2.x", source.number): "arrived"}


def test_a_branch_cut_from_a_release_branch_has_what_that_had(world):
    before, on_the_branch = new_file(world, "a"), new_file(world, "b", base="1.x", labels=())
    world.on(before)
    world.backport().merge()
    world.git.branch("1.2.x", "1.x")
    after = new_file(world, "c", base="1.x", labels=())
    for pull in (before, on_the_branch, after):
        pull.label("backport 1.2.x")

    assert list(states(world, "1.2.x").items()) == [
        (("1.2.x", after.number), "missing"),
        (("1.2.x", before.number), "arrived"),
        (("1.2.x", on_the_branch.number), "arrived"),
    ]


def test_a_merge_up_right_after_the_cut_does_not_move_it(world):
    git = world.git
    git.branch("3.x", git.commit("main", {"c": "c\n"}))
    source = new_file(world, "a", base="1.x", labels=["backport 3.x"])
    git.commit("3.x", {"a": "a\n"}, picked(source))
    git.merge("main", "3.x")

    assert states(world, "3.x") == {("3.x", source.number): "arrived"}
    assert (
        json.loads(status(world, "3.x", "--json"))["targets"][0]["pulls"][0]["evidence"] == "named"
    )


@pytest.mark.parametrize("state", ["arrived", "probably-arrived"])
def test_a_squashed_chain_that_a_person_pushed_to_is_known_by_its_commits(world, state):
    first, _, fix = three_in_a_row(world, labels=["backport 1.x"])
    world.say(fix, "/backport 1.x --with-prerequisites")
    chain = world.backport()
    if state == "arrived":
        world.git.commit(chain.head, {"mine": "x\n"})
    else:
        world.git.branch(chain.head, "1.x")
        world.git.commit(chain.head, change("three"), picked(fix))
    chain.sync()
    chain.merge()

    assert states(world, "1.x")["1.x", first.number] == state


def test_one_shared_word_does_not_make_a_named_commit_certain(world):
    source = world.merged({"notes.txt": numbered(30, l5="if not user.is_admin: raise Denied")})
    world.git.commit("1.x", {"notes.txt": numbered(30, l25="# not for 1.x")}, picked(source))

    assert states(world, "1.x")["1.x", source.number] == "probably-arrived"


def test_a_back_out_that_also_edits_the_next_line_cancels(world):
    source = world.merged({"notes.txt": numbered(30, l5="line 5\ncharge()")})
    world.on(source)
    world.landed(world.backport())

    world.git.commit("1.x", {"notes.txt": numbered(30, l6="line six")}, "Stop charging")

    assert states(world, "1.x")["1.x", source.number] == "reverted"


def test_comments_from_before_the_last_90_days_count_in_their_order(world):
    skipped, asked_again = new_file(world, "a"), new_file(world, "b")
    for source in (skipped, asked_again):
        source.comment("/backport skip 1.x")
    asked_again.comment("/backport 1.x")
    late = asked_again.comments[-1]
    late.created_at = late.updated_at = asked_again.updated_at = "2030-01-01T00:00:00Z"

    found = states(world)

    assert (found["1.x", 41], found["1.x", 42]) == ("skipped", "missing")
