"""A labelled pull request merges, and its backports open."""

import pytest

from benchmarks.scenes import release_branches
from tests.standin.runner import Event, Job, pull_event, push_event
from tests.world import BOTH, DRIFT, FIX, POOL, finished, numbered, report, row


@pytest.mark.parametrize("name", ["pull_request", "pull_request_target"])
def test_a_merge_opens_a_backport_for_each_label(world, name):
    source = world.merged(labels=BOTH)

    job = finished(world.job(world.event(source, name=name)).start())

    for target, number in (("1.x", 42), ("2.x", 43)):
        backport = world.backport(target)
        assert (backport.number, backport.head) == (number, f"backport-41-to-{target}")
        assert backport.title == f"[Backport {target}] Fix the pool"
        assert backport.body.startswith(f"Backport of #41 to `{target}`.")
        assert not backport.draft
        assert world.git.tree(backport.head) == world.git.cherry_picked(target, "main")
        assert row(source, target) == f"✅ #{number} is open."
        assert f"#{number} is open" in job.summary
    assert job.outputs == {
        "created_pull_numbers": "42 43",
        "was_successful": "true",
        "was_successful_by_target": "1.x=true\n2.x=true",
    }
    assert not any((job.folder / "workspace").iterdir())
    assert not any((job.folder / "tmp").iterdir())
    api = [request for request in world.hub.requests if not request.is_git]
    assert {request.headers["x-github-api-version"] for request in api} == {"2022-11-28"}


def test_one_conflict_fails_the_run_but_not_the_other_target(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged(labels=BOTH)

    job = world.on(source, expect=1)

    assert [pull.base for pull in world.backports()] == ["2.x"]
    assert job.outputs["was_successful_by_target"] == "1.x=false\n2.x=true"
    assert job.annotations("error") == ["`1.x`: ❌ Conflicted in 1 file."]
    assert "size = 2" in job.summary
    assert world.on(source, fail_on_error=False).outputs["was_successful"] == "false"


def test_a_change_that_is_wholly_there_is_a_success(world):
    steps = [{"pool.ini": POOL.replace("size = 4", "size = 6")}, FIX]
    world.git.commit("1.x", FIX)
    source = world.merged(*steps, method="rebase")

    job = world.on(source)

    assert "Already present" in row(source, "1.x")
    assert job.outputs["was_successful"] == "true"
    assert not world.backports()


def test_irrelevant_events_make_no_request(world):
    closed = world.repo.propose(FIX, labels=BOTH)
    closed.close()
    unlabelled = world.merged(labels=["bug"])
    push = push_event(world.repo, unlabelled.before_merge).payload
    events = [
        world.event(closed),
        world.event(unlabelled),
        world.event(unlabelled, "labeled", "bug"),
        Event("push", world.repo, push | {"ref": "refs/tags/v1"}),
        Event("push", world.repo, push | {"before": "0" * 40, "created": True}),
        Event("push", world.repo, push | {"after": "0" * 40, "deleted": True}),
        Event("release", world.repo, {"action": "published"}),
    ]

    for event in events:
        assert world.run(event, target_branches="" if event.name != "push" else "1.x").outputs == {
            "created_pull_numbers": "",
            "was_successful": "true",
            "was_successful_by_target": "",
        }

    assert world.hub.requests == []


def test_a_label_after_the_merge_brings_all_labels_up_to_date(world):
    source = world.merged(labels=["backport 1.x"])

    world.label(source, "backport pending")
    assert not source.comments

    world.label(source, "backport 2.x")
    assert {pull.base for pull in world.backports()} == {"1.x", "2.x"}


def test_the_skip_label_vetoes_until_it_is_removed(world):
    source = world.merged(labels=["backport 1.x", "Backport-Skip"])

    world.on(source, target_branches="2.x")
    assert world.writes() == []

    world.unlabel(source, "Backport-Skip", target_branches="2.x")
    assert len(world.backports()) == 2


def test_a_corrected_label_takes_its_error_out_of_the_report(world):
    source = world.merged(labels=["backport 9.x"])
    world.on(source, expect=1)
    assert "no branch named `9.x`" in row(source, "9.x")

    source.unlabel("backport 9.x")
    world.label(source, "backport 1.x")

    assert "9.x" not in report(source)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, {"1.x"}),
        ({"target_branches": "main"}, {"1.x"}),
        ({"target_branches": "main", "source_branches": "[0-9].x"}, {"1.x", "main"}),
        ({"source_branches": "main, release/*"}, set()),
    ],
)
def test_source_branches_decide_what_applies_off_the_default_branch(world, inputs, expected):
    source = world.merged(base="2.x", labels=BOTH)

    world.on(source, **inputs)

    assert {pull.base for pull in world.backports()} == expected


@pytest.mark.parametrize("method", ["squash", "merge", "rebase", "fast-forward"])
def test_a_push_backports_every_pull_request_that_it_merged(world, method):
    before = world.git.tip("main")
    first = world.merged(FIX, {"a": "a\n"}, method=method)
    world.merged({"b": "b\n"}, labels=(), method=method)
    last = world.merged(
        *({f"c{n}": "c\n"} for n in range(21)), labels=["backport 2.x"], method=method
    )

    job = world.run(push_event(world.repo, before))

    assert job.outputs["created_pull_numbers"] == "44 45"
    assert world.backport("1.x").head == f"backport-{first.number}-to-1.x"
    assert world.backport("2.x").head == f"backport-{last.number}-to-2.x"
    assert world.git.read(world.backport("2.x").head, "b") is None


def test_a_push_asks_again_while_github_has_not_linked_the_commit(world):
    source = world.merged()
    world.repo.lookup_lag = 2

    world.run(push_event(world.repo, source.before_merge))

    assert world.backport()


def test_a_push_ignores_pull_requests_merged_into_another_branch(world):
    source = world.merged(labels=["backport 2.x"])
    before = world.git.tip("1.x")
    world.git.branch("1.x", source.merge_commit)

    world.run(push_event(world.repo, before, "1.x"))

    assert world.writes() == []


def test_templates_take_every_placeholder(world):
    body = f"See #7, other/lib#8 and {world.hub.url}/acme/app/issues/9"
    source = world.merged(body=body)

    world.on(
        source,
        branch_name="bp/${target_branch}/${pull_author}-${pull_number}",
        pull_title="${pull_title} (${target_branch}, ${target_branch}) ${unknown}",
        pull_description="${issue_refs}\n${pull_description}",
    )

    backport = world.backport()
    assert backport.head == "bp/1.x/contributor-41"
    assert backport.title == "Fix the pool (1.x, 1.x) ${unknown}"
    assert backport.body.startswith(f"acme/app#9 #7 other/lib#8\n{body}\n")


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
@pytest.mark.parametrize("trigger", ["closed", "push"])
def test_three_targets_take_few_requests(world, method, trigger):
    world.git.branch("3.x", "2.x")
    labels = [*BOTH, "backport 3.x"]
    source = world.repo.propose(FIX, {"notes.txt": numbered(30, l1="one")}, labels=labels)
    for branch in ("main", "1.x", "2.x", "3.x"):
        world.git.commit(branch, {"notes.txt": numbered(30, l30=branch)})
    source.merge(method)
    event = (
        world.event(source) if trigger == "closed" else push_event(world.repo, source.before_merge)
    )
    world.git.commit("main", {"later": "later\n"})

    world.run(event)

    assert len(world.backports()) == 3
    assert sum(request.is_git for request in world.hub.requests) <= 8
    assert sum(not request.is_git for request in world.hub.requests) <= 14


def test_a_large_repository_is_not_downloaded(hub):
    source = release_branches(hub, files=30_000, lines=4)

    job = finished(Job(hub, pull_event(hub, source)).start())

    assert len(job.outputs["created_pull_numbers"].split()) == 3
    assert sum(request.is_git for request in hub.requests) <= 8
    assert sum(request.size for request in hub.requests) < 3_000_000


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("label_pattern", "backport (", "regular expression"),
        ("label_pattern", "backport .*", "needs a group"),
        ("label_map", "v1", "label -> branch"),
        ("label_map", "v(1) -> $2", "Add that group"),
        ("fail_on_error", "perhaps", "`true` or `false`"),
        ("on_conflict", "ignore", "`comment` or `draft`"),
        ("experimental", "{nope", "JSON object"),
        ("merge_commits", "keep", "`fail` or `skip`"),
        ("source_pr_number", "latest", "such as `123`"),
        ("target_repository", "app", "`owner/name`"),
        ("github_token", "two words", "Check the secret"),
        ("signing_key", "ssh-ed25519 AAAA", "private key"),
    ],
)
def test_a_bad_input_gets_one_line_with_the_fix(world, name, value, fix):
    job = world.on(world.merged(), expect=1, **{name: value})

    (line,) = job.log.splitlines()
    assert line.startswith(f"::error::The input `{name}` ") and fix in line
    assert world.writes() == []


def test_a_push_finds_its_pull_request_though_the_look_up_stays_empty(world):
    source = world.merged()
    world.repo.lookup_lag = 1000

    world.run(push_event(world.repo, source.before_merge))

    assert world.backport()
