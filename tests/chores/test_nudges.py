"""The opt-in chores."""

import pytest

from tests.standin.runner import Event, push_event
from tests.standin.state import Pull
from tests.world import FIX, notes, report


def test_default_labels_are_added_explained_and_previewed_once(world):
    source = world.repo.propose(FIX)
    opened = world.event(source, "opened")

    world.run(opened, default_labels="backport 1.x")
    assert source.labels == ["backport 1.x"] and "Would apply" in report(source)
    assert "add `backport-skip` or remove the label" in notes(source)[0]

    source.unlabel("backport 1.x")
    world.run(opened, default_labels="backport 1.x")
    assert source.labels == [] and len(notes(source)) == 1


@pytest.mark.parametrize(
    "fields", [{"labels": ["backport 2.x"]}, {"labels": ["backport-skip"]}, {"base": "2.x"}]
)
def test_default_labels_are_not_for_every_pull_request(world, fields):
    source = world.repo.propose(FIX, **fields)

    world.on(source, "opened", default_labels="backport 1.x")

    assert "backport 1.x" not in source.labels and not notes(source)


def test_a_conflict_is_nudged_once_and_again_only_when_it_is_new(world):
    pull = world.repo.propose(FIX, mergeable=[None, False])
    schedule = Event("schedule", world.repo, {})

    world.on(pull, "synchronize", nudge_conflicts=True)
    world.run(schedule, nudge_conflicts=True)
    (nudge,) = notes(pull)
    assert "@contributor" in nudge and "syncing-a-fork" in nudge
    assert pull.labels == ["needs-rebase"]

    pull.mergeable = [True]
    world.run(schedule, nudge_conflicts=True)
    assert pull.labels == []

    pull.mergeable = [None, False]
    merged = world.merged({"x": "x\n"}, labels=())
    world.run(push_event(world.repo, merged.before_merge), nudge_conflicts=True)
    assert len(notes(pull)) == 2 and pull.labels == ["needs-rebase"]


def test_three_thousand_open_pull_requests_take_few_requests(world):
    for number in range(1, 3001):
        answers = [None, number % 300 != 0]
        world.repo.pulls[number] = Pull(world.repo, number, "x", "main", "t", mergeable=answers)

    world.run(Event("schedule", world.repo, {}), nudge_conflicts=True)

    assert sum(bool(pull.labels) for pull in world.repo.pulls.values()) == 10
    assert len(world.hub.requests) <= 60 + 4 * 10


def failure(world, kind, pull, name="tests", listed=False):
    url = f"https://ci.example.com/{name} (1)"
    if kind == "status":
        payload = {"state": "failure", "context": name, "target_url": url, "sha": pull.head_sha}
        return Event(kind, world.repo, payload)
    run = {"name": name, "conclusion": "failure", "html_url": url, "head_sha": pull.head_sha}
    run["pull_requests"] = [{"number": pull.number}] * listed
    if kind == "workflow_run":
        run |= {"head_branch": pull.head, "head_repository": {"full_name": pull.fork or "acme/app"}}
    return Event(kind, world.repo, {"action": "completed", kind: run})


@pytest.mark.parametrize("kind", ["workflow_run", "check_run", "status"])
def test_failed_checks_are_listed_once_per_commit_even_for_a_fork(world, kind):
    pull = world.repo.propose(FIX, fork="someone/app")
    first, second = failure(world, kind, pull), failure(world, kind, pull, "lint")

    for event in (first, second, first):
        world.run(event, nudge_failed_checks=True)

    (nudge,) = notes(pull)
    assert "@contributor" in nudge and nudge.count("\n- ") == 2
    assert "- `lint` ([details](https://ci.example.com/lint%20%281%29))" in nudge

    outdated = failure(world, kind, pull, "slow")
    world.git.commit(pull.head, {"x": "x\n"})
    pull.sync()
    world.run(outdated, nudge_failed_checks=True)
    assert notes(pull) == [nudge]


def test_a_backports_failed_check_is_told_to_the_sources_author(world):
    world.on(world.merged())
    event = failure(world, "check_run", world.backport(), listed=True)

    world.run(event)
    assert not world.backport().comments

    world.run(event, nudge_failed_checks=True)
    assert "@contributor," in notes(world.backport())[0]


def test_the_docs_link_comes_once_when_docs_change(world):
    pull = world.repo.propose(FIX)
    inputs = {"docs_preview_url": "https://pr-${pull_number}.example.com", "docs_paths": "docs/**"}
    world.on(pull, "opened", **inputs)
    assert not pull.comments

    world.git.commit(pull.head, {"docs/guide/a.md": "x\n"})
    pull.sync()
    for _ in range(2):
        world.on(pull, "synchronize", **inputs)

    (link,) = notes(pull)
    assert "<https://pr-41.example.com>" in link


def test_one_chores_failure_does_not_stop_the_others(world):
    pull = world.repo.propose(FIX, labels=["backport 1.x"])
    inputs = {
        "welcome_comment": "Thanks, @${pull_author}!",
        "docs_preview_url": "https://x.example",
    }
    world.hub.intercept = lambda r: (403, {"message": "No"}, {}) if "/files" in r.path else None

    for _ in range(2):
        world.on(pull, "opened", expect=1, **inputs)

    (welcome,) = notes(pull)
    assert welcome.endswith("Thanks, @contributor!") and "Would apply" in report(pull)
