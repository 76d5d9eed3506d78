"""A release branch moves: what was waiting is retried, and what conflicts is refreshed."""

import pytest

from tests.audit.test_status import states
from tests.standin.runner import push_event
from tests.standin.state import BOT, Pull
from tests.world import DRIFT, FIX, POOL, mentions, notes, numbered, report, row

NEIGHBOUR = {"pool.ini": POOL.replace("size = 4", "size = 4\nlegacy = yes")}


def changelog(*entries):
    lines = "".join(f"- {entry}\n" for entry in entries)
    return {"CHANGELOG.md": f"# Changelog\n\n## Unreleased\n\n{lines}\n## 1.0\n\n- First\n"}


def test_five_backports_that_each_add_to_one_changelog_all_merge(world):
    world.everywhere(changelog("Shared"))
    entries = [f"Fix {number}" for number in range(5)]
    sources = [world.merged(changelog("Shared", *entries[: n + 1])) for n in range(5)]
    for source in sources:
        world.on(source)
    backports = world.backports()

    for backport in backports:
        world.landed(backport)

    assert world.backports() == backports and len(backports) == 5
    assert world.git.read("1.x", "CHANGELOG.md") == changelog("Shared", *entries)["CHANGELOG.md"]
    assert all("Arrived" in row(source, "1.x") and not mentions(source) for source in sources)


def test_a_refresh_that_needs_a_resolution_makes_a_draft_and_says_so(world):
    source = world.merged()
    world.on(source, auto_merge_enabled=True)
    backport = world.backport()
    backport.body += "\nAdded by another bot."

    job = world.pushed("1.x", NEIGHBOUR, auto_merge_enabled=True)

    assert world.git.tip(f"{backport.head}^") == world.git.tip("1.x")
    assert (
        backport.draft and not backport.auto_merge and "That took a conflict" in notes(backport)[0]
    )
    assert "Review before merging" in backport.body and backport.body.endswith("another bot.")
    assert "proposed conflict resolution" in row(source, "1.x")
    assert job.outputs["was_successful_by_target"] == ""


@pytest.mark.parametrize(
    ("files", "inputs"), [({"other": "x\n"}, {}), (NEIGHBOUR, {"follow_up": False})]
)
def test_nothing_is_pushed_to_one_that_is_merely_behind_or_without_follow_up(world, files, inputs):
    world.on(world.merged())
    world.hub.requests.clear()

    world.pushed("1.x", files, **inputs)

    assert world.writes() == []


@pytest.mark.parametrize("why", ["a true conflict", "a person's commit"])
def test_one_that_cannot_be_refreshed_is_stale(world, why):
    source = world.merged()
    world.on(source)
    backport = world.backport()
    if why == "a person's commit":
        world.git.commit(backport.head, {"mine": "x\n"})
        backport.sync()
    head = backport.head_sha

    world.pushed("1.x", DRIFT if why == "a true conflict" else NEIGHBOUR)
    world.pushed("1.x", {"other": "x\n"})

    assert world.git.tip(backport.head) == head and len(mentions(source)) == 1
    assert "Stale" in row(source, "1.x") and "conflicts with `1.x` in `pool.ini`" in report(source)


def test_a_command_on_a_backport_refreshes_it_or_says_why_not(world):
    world.on(world.merged())
    backport = world.backport()
    world.say(backport, "/backport")
    assert "It is up to date with `1.x`" in notes(backport)[0]
    world.git.commit("1.x", NEIGHBOUR)

    world.say(backport, "/backport", follow_up=False)

    assert world.git.tip(f"{backport.head}^") == world.git.tip("1.x")


def test_a_draft_with_markers_is_left_alone_until_a_writer_rebuilds_it(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1, on_conflict="draft")
    draft = world.backport()
    head = draft.head_sha

    world.pushed("1.x", {"pool.ini": POOL}, on_conflict="draft")
    assert draft.head_sha == head and "here to rebuild it" in notes(draft)[0]

    world.say(draft, "/backport", on_conflict="draft")
    assert world.git.read(draft.head, "pool.ini") == FIX["pool.ini"]
    assert (draft.draft, draft.labels, row(source, "1.x")) == (False, [], "✅ #42 is open.")


@pytest.mark.parametrize(("asker", "auto_merge"), [("maintainer", "merge"), ("triager", None)])
def test_a_retry_merges_itself_only_if_a_writer_first_asked(world, asker, auto_merge):
    world.git.commit("1.x", DRIFT)
    source = world.merged(labels=())
    world.label(source, "backport 1.x", by=asker, expect=1, auto_merge_enabled=True)

    world.pushed("1.x", {"pool.ini": POOL}, auto_merge_enabled=True)

    assert world.backport().auto_merge == auto_merge


def test_a_retry_completes_only_what_is_still_asked_for(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1)
    source.unlabel("backport 1.x")

    world.pushed("1.x", {"pool.ini": POOL})

    assert not world.backports() and "1.x" not in report(source)


def test_a_closed_backport_stays_closed(world):
    world.on(world.merged())
    world.backport().close()

    world.pushed("1.x", NEIGHBOUR)

    assert world.backport().state == "closed"


@pytest.mark.parametrize("how", ["push", "merge", "merge seen by its push"])
def test_a_move_with_nothing_to_follow_takes_four_calls_and_no_fetch(world, how):
    change, before = {"notes.txt": numbered(31)}, world.git.tip("1.x")
    if how == "push":
        world.pushed("1.x", change)
    else:
        pull = world.by_hand(change, "Tidy").merge("merge")
        world.run(world.event(pull) if how == "merge" else push_event(world.repo, before, "1.x"))

    assert 0 < len(world.hub.requests) <= 4 and not any(r.is_git for r in world.hub.requests)


def test_work_past_the_limit_is_left_for_the_next_run(world):
    body = (
        '<!-- backport:report v1 -->\n| `1.x` | ❌ |\n\n<!-- backport:target v1 {"repo":"acme/app",'
        '"target":"1.x","state":"failed","by_label":true,"failed":true} -->'
    )
    merged = world.merged(labels=())
    for number in range(100, 132):
        fields = {
            "state": "closed",
            "merge_commit": merged.merge_commit,
            "closed_at": merged.closed_at,
        }
        pull = Pull(world.repo, number, "x", "main", "t", head_sha=merged.head_sha, **fields)
        pull.commits, pull.base_sha = merged.commits, merged.base_sha
        world.repo.pulls[number] = pull
        pull.comment(body, by=BOT)

    first, second = (world.pushed("1.x", {name: "x\n"}) for name in "ab")

    assert "left for the next run" in first.log and "left for the next run" not in second.log
    assert all("❌" not in report(world.repo.pulls[number]) for number in range(100, 132))


def test_the_rebase_nudge_passes_over_a_backport_that_we_refresh(world):
    world.on(world.merged())
    backport = world.backport()
    backport.mergeable = [False]

    world.on(backport, "synchronize", nudge_conflicts=True)
    assert not backport.comments

    world.on(backport, "synchronize", nudge_conflicts=True, follow_up=False)
    assert "Please rebase it" in notes(backport)[0]


def test_follow_up_leaves_the_last_requests_for_new_merges(world):
    world.everywhere(changelog("Shared"))
    for count in range(1, 5):
        world.on(world.merged(changelog("Shared", *(f"Fix {n}" for n in range(count)))))
    world.hub.requests.clear()
    world.hub.intercept = lambda request: request.reply_headers.update(
        {"X-RateLimit-Remaining": "30"}
    )

    world.landed(world.backports()[0])

    assert sum("/api/v3/" in request.path for request in world.hub.requests) <= 30


@pytest.mark.parametrize("edit", ["at the top", "inside our warning"])
def test_a_refresh_keeps_what_a_person_wrote_in_the_description(world, edit):
    world.git.commit("1.x", NEIGHBOUR)
    world.on(world.merged())
    pull, words = world.backport(), "DO NOT MERGE before the migration has run."
    where = "**Review before" if edit == "at the top" else "This conflicted"
    pull.body = pull.body.replace(where, f"{words}\r\n\r\n{where}")
    world.git.commit("1.x", {"pool.ini": POOL})

    world.say(pull, "/backport")

    visible = pull.body.partition("<details>")[0]
    assert words in pull.body and "Review before merging" not in visible and not pull.draft
    assert visible.startswith(words) == (edit == "at the top")


def test_only_the_next_two_are_refreshed_and_the_others_wait_their_turn(world):
    world.everywhere(changelog("Shared"))
    entries = [f"Fix {number}" for number in range(5)]
    sources = [world.merged(changelog("Shared", *entries[: n + 1])) for n in range(5)]
    for source in sources:
        world.on(source)
    backports = world.backports()
    backports[3].set_auto_merge("merge", by="maintainer")

    def fresh():
        tip = world.git.tip("1.x")
        return [n for n, pull in enumerate(backports) if world.git.tip(f"{pull.head}^") == tip]

    world.pushed("1.x", changelog("Shared", "Theirs"))
    assert fresh() == [0, 3] and not any(map(mentions, sources))
    assert "is open, and is queued" in row(sources[4], "1.x")
    assert set(states(world).values()) == {"open"}

    world.say(backports[4], "/backport")
    assert fresh() == [0, 3, 4] and "queued" not in row(sources[4], "1.x")

    world.say(sources[1], "/backport skip 1.x")  # it stays open, and must not take a turn
    world.pushed("1.x", changelog("Shared", "Theirs", "More"))
    assert fresh() == [0, 2] and len(notes(backports[0])) == 1
