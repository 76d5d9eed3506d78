"""A fix that depends on others takes no manual step but review."""

import pytest

from tests.cli.people import Person
from tests.standin.state import Account
from tests.world import DRIFT, FIX, mentions, notes, numbered, picked, report, row

COMMAND = "/backport 1.x --with-prerequisites"


def change(word):
    return {"notes.txt": numbered(30, l5=word)}


def three_in_a_row(world, labels=()):
    first = world.merged(
        change("one") | {"feature": "a\nb\n"}, labels=labels, title="Add a feature"
    )
    second = world.merged(change("two"), labels=labels, method="merge")
    return first, second, world.merged(change("three"))


def test_one_command_opens_one_draft_and_all_of_it_arrives_when_squashed(world):
    first, second, fix = three_in_a_row(world)
    world.on(fix, expect=1)
    assert f"`{COMMAND}`" in report(fix)

    world.say(fix, COMMAND, auto_merge_enabled=True)

    chain = world.backport()
    assert chain.draft and not chain.auto_merge
    originals = [first.merge_commit, second.head_sha, fix.merge_commit]
    for commit, original in zip(world.git.commits("1.x", chain.head), originals, strict=True):
        assert f"(cherry picked from commit {original})" in world.git.message(commit)
    described = "#41, `Add a feature` (2 files, +3 -1 lines), settles the conflict in `notes.txt`."
    assert described in chain.body
    assert all("#44 is open" in row(pull, "1.x") for pull in (first, second, fix))
    world.label(first, "backport 1.x")
    assert world.backports() == [chain]

    world.landed(chain, "squash")
    assert {row(pull, "1.x") for pull in (first, second, fix)} == {"✅ Arrived. Merged in #44."}


def test_the_setting_carries_them_at_the_merge(world):
    *_, fix = three_in_a_row(world)

    job = world.on(fix, prerequisites="carry")

    assert job.outputs["created_pull_numbers"] == "44" and "also carries #41, #42" in report(fix)


@pytest.mark.parametrize(
    ("why", "words"),
    [
        ("label", "has the skip label"),
        ("skip", "was skipped"),
        ("revert", "has since been reverted"),
    ],
)
def test_what_was_turned_down_is_never_carried(world, why, words):
    first, _, fix = three_in_a_row(world)
    if why == "label":
        first.label("backport-skip")
    elif why == "skip":
        first.comment("/backport skip 1.x")
    else:
        world.git.commit(
            "main", {"feature": None}, f"Undo\n\nThis reverts commit {first.merge_commit}."
        )

    world.say(fix, COMMAND, expect=1)

    assert not world.backports() and f"No prerequisite was carried, as #41 {words}" in report(fix)


def test_nothing_is_carried_along_from_a_private_repository_to_a_public_one(world):
    public = world.hub.add_repo("corp/public")
    public.git.commit("1.x", {"notes.txt": numbered(30)})
    world.repo.private, world.hub.tokens["theirs"] = True, Account("sync[bot]")
    *_, fix = three_in_a_row(world)
    inputs = {"target_repository": "corp/public", "target_token": "theirs"}

    world.say(fix, COMMAND, expect=1, allow_public_target=True, **inputs)

    assert not public.pulls and "from a private repository to a public one" in report(fix)


def test_labelled_prerequisites_open_one_after_another_by_themselves(world):
    first, second, fix = three_in_a_row(world, labels=["backport 1.x"])
    world.on(first, auto_merge_enabled=True)
    for pull in (second, fix):
        world.on(pull, expect=1, auto_merge_enabled=True)
    assert row(fix, "1.x") == "⏳ Waiting for #44, the backport of #41, and then #42."
    assert "Nobody needs to do anything" in report(fix) and not mentions(fix)
    assert "Merge #44 (the open backport of #41), then merge the backport of #42" in report(fix)

    job = world.landed(world.repo.pulls[44], auto_merge_enabled=True)
    assert "#45 is open" in row(second, "1.x") and "Waiting for #45" in row(fix, "1.x")
    assert (job.outputs["created_pull_numbers"], job.outputs["was_successful"]) == ("", "true")
    world.landed(world.repo.pulls[45], auto_merge_enabled=True)

    assert "#46 is open" in row(fix, "1.x") and world.repo.pulls[46].auto_merge


def test_a_waiting_source_is_found_without_its_report_in_a_busy_repository(world):
    needed = world.merged(change("one"))
    fix = world.merged(change("two"), labels=())
    world.say(fix, "/backport 1.x", expect=1)
    world.on(needed)
    assert "Waiting for #43" in row(fix, "1.x")
    del fix.comments[1:]

    world.landed(world.repo.pulls[43])

    assert "#44 is open" in row(fix, "1.x")


def test_a_source_stops_waiting_when_its_prerequisite_is_closed(world):
    world.on(world.merged(change("one")))
    fix = world.merged(change("two"))
    world.on(fix, expect=1)

    world.backport().close()
    world.on(world.backport())

    assert "Conflicted" in row(fix, "1.x") and len(mentions(fix)) == 1


def test_a_chain_loses_what_has_arrived_when_it_is_refreshed(world):
    first, _, fix = three_in_a_row(world)
    world.say(fix, COMMAND)
    message = f"Port\n\n(cherry picked from commit {first.merge_commit})"

    world.pushed("1.x", change("one") | {"feature": "a\nb\n"}, message)

    chain = world.backport()
    assert len(world.git.commits("1.x", chain.head)) == 2 and "#41" not in chain.body
    assert chain.draft and "Arrived" in row(first, "1.x")


def test_a_prerequisite_that_a_person_took_out_has_not_arrived(world):
    first, _, fix = three_in_a_row(world)
    world.say(fix, COMMAND)
    chain = world.backport()
    world.git.branch(chain.head, "1.x")
    world.git.commit(chain.head, change("three"), picked(fix))
    chain.sync()

    world.landed(chain, "squash")

    assert "✅ Arrived" in row(fix, "1.x") and "✅" not in report(first)


def test_all_of_a_chain_arrives_after_a_person_has_added_to_it(world):
    pulls = three_in_a_row(world)
    world.say(pulls[-1], COMMAND)
    chain = world.backport()
    world.git.commit(chain.head, {"mine": "x\n"})
    chain.sync()

    world.landed(chain, "squash")

    assert all("✅ Arrived" in row(pull, "1.x") for pull in pulls)


def test_they_open_one_after_another_when_asked_for_after_the_chain_was_closed(world):
    first, second, fix = three_in_a_row(world)
    world.say(fix, COMMAND)
    world.backport().close()
    world.on(world.backport())
    world.label(first, "backport 1.x")
    world.label(second, "backport 1.x", expect=1)
    world.say(fix, "/backport 1.x", expect=1)

    world.landed(world.repo.pulls[45])
    assert "#46 is open" in row(second, "1.x")
    world.landed(world.repo.pulls[46])

    assert "#47 is open" in row(fix, "1.x")


def test_a_backport_that_was_closed_after_the_last_request_stays_closed(world):
    world.on(world.merged(change("one")))
    fix = world.merged(change("two"))
    world.say(fix, "/backport 1.x", expect=1)
    world.by_hand(change("two"), picked(fix), head="backport-43-to-1.x").close()
    world.git.git("update-ref", "-d", "refs/heads/backport-43-to-1.x")

    world.landed(world.repo.pulls[42])

    assert len(world.backports()) == 1 and "#44 was closed" in row(fix, "1.x")


@pytest.mark.parametrize("command", ["/backport 1.x", COMMAND])
def test_a_command_on_a_backport_may_name_its_own_branch(world, command):
    *_, fix = three_in_a_row(world)
    world.on(fix, expect=1, on_conflict="draft")
    draft = world.backport()

    world.say(draft, command, expect=None, on_conflict="draft")

    (answer,) = notes(draft)
    assert ("It carries prerequisites" if command == COMMAND else "not refreshed") in answer


def test_a_stale_chain_calls_for_a_person_once(world):
    pulls = three_in_a_row(world)
    world.say(pulls[-1], COMMAND)

    world.pushed("1.x", {"feature": "other\n"})

    assert [len(mentions(pull)) for pull in pulls] == [0, 0, 1]


def test_a_chain_that_was_pushed_but_not_opened_is_still_a_draft(world):
    inputs = {"git_committer_name": "robot", "git_committer_email": "robot@example.com"}
    *_, fix = three_in_a_row(world)
    world.repo.actions_may_open_pulls = False
    world.say(fix, COMMAND, expect=1, **inputs)
    world.repo.actions_may_open_pulls = True

    world.say(fix, COMMAND, **inputs)

    assert world.backport().draft and "also carries #41, #42" in row(fix, "1.x")


def test_a_chain_that_does_not_apply_says_why(world):
    world.git.commit("1.x", DRIFT)
    needed = world.merged(change("one") | FIX, labels=())
    fix = world.merged(change("two"))
    world.by_hand(change("one") | FIX, picked(needed))

    world.say(fix, COMMAND, expect=1)

    assert "No prerequisite was carried, as picking #41 first meets a conflict too" in report(fix)


def test_a_stale_chain_shows_its_own_conflict(world):
    *_, fix = three_in_a_row(world)
    world.say(fix, COMMAND)

    world.pushed("1.x", {"feature": "other\n"})

    assert "Add a feature (#41)`) conflicts" in report(fix) and "notes.txt" not in report(fix)


@pytest.mark.parametrize("has_draft", [True, False])
def test_a_chain_is_never_pushed_over_a_persons_commit_and_says_so(world, has_draft):
    *_, fix = three_in_a_row(world)
    if has_draft:
        world.on(fix, expect=1, on_conflict="draft")
    else:
        world.git.branch("backport-43-to-1.x", "1.x")
    files = {"mine": "x\n"} if has_draft else change("three")
    head = world.git.commit("backport-43-to-1.x", files, picked(fix))
    world.repo.after_push()

    world.say(fix, COMMAND, expect=None)

    assert world.backport().head_sha == head
    assert "No prerequisite was carried, as the backport's branch has a person's" in report(fix)


def test_skipping_what_an_open_chain_carries_is_not_passed_over(world):
    first, _, fix = three_in_a_row(world)
    world.say(fix, COMMAND)
    chain = world.backport()

    world.say(first, "/backport skip 1.x")
    assert "#44 is still open, and carries this" in report(first)

    world.say(chain, "/backport")
    assert "leave out #41, which was skipped on this branch" in notes(chain)[0]


def test_a_persons_batch_is_not_spoken_of_as_our_own_pick(world):
    first, last = (world.merged({name: "new\n"}, title=f"Add {name}") for name in "ab")
    Person(world).run("pick", "--outstanding", "--to", "1.x", "--one-pr")
    first.label("backport-skip")
    world.git.commit("1.x", {"b": "other\n"})

    world.say(batch := world.backport(), "/backport", auto_merge_enabled=True)

    assert "It holds a person's commits" in notes(batch)[0]
    assert "A refresh" not in report(last) and "not clean" not in report(last)
