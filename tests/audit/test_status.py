"""`backport status`: every state, on histories made by us, by hand and by other tools."""

import json

import pytest

from tests.agreement.answers import set_clocks
from tests.terminal import backport, on_github
from tests.world import BOTH, DRIFT, FIX, World, numbered, picked


def status(world, *args, expect=0, repo="acme/app"):
    code, out, err = backport(world.git, "status", "--repo", repo, *args, **on_github(world.hub))
    assert code == expect, out + err
    return out


def rows(world, *args, **options):
    targets = json.loads(status(world, "--json", *args, **options))["targets"]
    return {(t["target"], row["number"]): row for t in targets for row in t["pulls"]}


def states(world, *args, **options):
    return {key: row["state"] for key, row in rows(world, *args, **options).items()}


def new_file(world, name, **fields):
    return world.merged({name: f"{name}\n"}, title=f"Add {name}", **fields)


def test_every_state_with_the_outstanding_first(world):
    arrived, closed, reverted, skipped, opened = sources = [new_file(world, n) for n in "abcde"]
    for source in sources:
        world.on(source)
    backports = world.backports()
    backports[0].merge()
    backports[1].close()
    world.git.switch(backports[2].merge().merge_commit)
    world.git.git("revert", "--no-edit", "HEAD")
    world.git.save("1.x")
    skipped.comment("/backport skip 1.x too risky")
    missing = new_file(world, "f")
    probably = new_file(world, "g")
    world.git.commit("1.x", {"g": "another way\n"}, f"Backport of #{probably.number}")
    needed, waiting = (world.merged({"notes.txt": numbered(30, l5=w)}) for w in ("one", "two"))
    world.on(needed)
    world.on(waiting, expect=1)
    stale = new_file(world, "h")
    world.on(stale)
    world.git.commit("1.x", DRIFT | {"h": "in the way\n"})
    conflicted = world.merged(FIX)
    world.on(conflicted, expect=1)
    new_file(world, "unasked", labels=())
    world.hub.requests.clear()

    found = rows(world, "1.x")

    assert [(number, row["state"]) for (_, number), row in found.items()] == [
        (closed.number, "closed"),
        (reverted.number, "reverted"),
        (opened.number, "open"),
        (missing.number, "missing"),
        (probably.number, "probably-arrived"),
        (needed.number, "open"),
        (waiting.number, "waiting"),
        (stale.number, "stale"),
        (conflicted.number, "conflicted"),
        (arrived.number, "arrived"),
        (skipped.number, "skipped"),
    ]
    assert found["1.x", arrived.number] == {
        "number": arrived.number,
        "title": "Add a",
        "state": "arrived",
        "backport": backports[0].number,
        "evidence": "backport",
    }
    assert world.writes() == []
    shown = status(world, "1.x")
    assert f"Run backport pick {conflicted.number} --to 1.x." in shown and "too risky" in shown
    assert "9 backports are outstanding." in shown and "`" not in shown


def test_check_passes_only_when_all_have_arrived_or_were_skipped(world):
    source, vetoed = new_file(world, "a"), new_file(world, "b", labels=(*BOTH, "backport-skip"))
    world.on(source)
    status(world, "--check", expect=1)

    world.backport().merge()

    assert "Nothing is outstanding" in status(world, "--check")
    assert states(world) == {
        ("1.x", source.number): "arrived",
        ("1.x", vetoed.number): "skipped",
        ("2.x", vetoed.number): "skipped",
    }


def test_commands_milestones_and_settings_ask_too(world):
    workflow = r"""
jobs:
  backport:
    steps:
      - uses: acme/backport@v1
        with:
          target_branches: 2.*
          label_map: "milestone: v1.* -> 1.x"
"""
    commanded, planned, outsiders = (new_file(world, name, labels=()) for name in "abc")
    world.git.commit("main", {".github/workflows/backport.yml": workflow})
    commanded.comment("/backport 1.X please")
    planned.set_milestone("v1.4")
    outsiders.comment("/backport 1.x", by="contributor")

    on_2 = {("2.x", source.number) for source in (commanded, planned, outsiders)}
    assert set(states(world)) == on_2 | {("1.x", commanded.number), ("1.x", planned.number)}


@pytest.mark.parametrize("method", ["rebase", "merge", "fast-forward"])
def test_part_of_a_pull_request_is_not_the_whole(world, method):
    new_file(world, "before", labels=())
    source = world.merged({"a": "a\n"}, {"b": "b\n"}, labels=BOTH, method=method)
    first, second = (source.commits if method == "merge" else source.landed)[:2]
    for branch, commits in (("1.x", [second]), ("2.x", [first, second])):
        world.git.switch(branch)
        world.git.git("cherry-pick", "-x", *commits)
        world.git.save(branch)

    assert states(world) == {("1.x", source.number): "missing", ("2.x", source.number): "arrived"}


def test_the_upper_of_a_stack_is_its_own_change(world):
    lower = world.repo.propose({"a": "a\n"})
    upper = world.repo.propose({"b": "b\n"}, base=lower.head, labels=BOTH)
    world.repo.stack(lower, upper)
    world.repo.merge_stack(upper, "merge")
    world.git.commit("1.x", {"b": "b\n"}, "Take it over")

    assert states(world) == {("1.x", upper.number): "arrived", ("2.x", upper.number): "missing"}


def test_backports_by_hand_are_known_by_their_own_commits(world):
    merged, opened, pretended = (new_file(world, name) for name in "abc")
    squashed = world.by_hand({"a": "a\nadapted\n"}, picked(merged), head="one").merge()
    proposed = world.by_hand({"b": "b\n"}, picked(opened), head="two")
    world.by_hand({"x": "x\n"}, "Other", head="three", title=f"Backport of #{pretended.number}")

    found = rows(world, "1.x")

    assert {number: (row["state"], row["backport"]) for (_, number), row in found.items()} == {
        merged.number: ("arrived", squashed.number),
        opened.number: ("open", proposed.number),
        pretended.number: ("missing", None),
    }


@pytest.mark.parametrize("others", [0, 5], ids=["a few", "in bulk"])
def test_a_writers_word_stands_until_a_later_label(world, others):
    done, pointing, relabelled = sources = [new_file(world, name) for name in "abc"]
    done.comment("/backport done 1.x")
    pointing.comment(f"/backport done 1.x {world.git.tip('2.x')[:9]}")
    for source in (relabelled, *(new_file(world, f"more{n}") for n in range(others))):
        source.comment("/backport skip 1.x")
    relabelled.unlabel("backport 1.x")
    relabelled.label("backport 1.x")

    found = states(world, "1.x")

    assert [found["1.x", source.number] for source in sources] == ["arrived", "missing", "missing"]
    assert list(found.values()).count("skipped") == others
    assert sum(each.path.endswith("/events") for each in world.hub.requests) == (not others) * 3


def test_the_range_starts_at_the_cut_even_if_the_branch_is_merged_back(world):
    new_file(world, "a", labels=["backport 3.x"])
    world.git.branch("3.x")
    after = new_file(world, "b", labels=["backport 3.x"])
    world.git.commit("3.x", {"c": "c\n"})
    world.git.merge("main", "3.x")

    assert states(world, "3.x") == {("3.x", after.number): "missing"}


def test_since_takes_a_tag_or_a_date(world):
    new_file(world, "a")
    world.git.git("tag", "v1", "main")
    later = new_file(world, "b")

    assert list(states(world, "--since", "v1")) == [("1.x", later.number)]
    assert states(world, "--since", "2031-01-01") == {}
    assert len(states(world, "--since", "2001-01-01")) == 2


def test_a_skip_from_before_the_range_stands(world):
    source = world.repo.propose(FIX, labels=["backport 1.x"])
    source.comment("/backport skip 1.x")
    set_clocks(world)
    world.git.git("tag", "v1", world.git.commit("main", {"a": "a\n"}))
    set_clocks(world)
    world.landed(source)

    assert states(world, "1.x", "--since", "v1") == {("1.x", source.number): "skipped"}


def test_ports_to_the_default_branch_are_audited(world):
    source = new_file(world, "a", base="1.x", labels=["backport main"])

    assert states(world) == {("main", source.number): "missing"}


def test_another_repository_with_a_history_of_its_own(world):
    other = World(world.hub, "acme/downstream")
    other.git.commit("lts", {"a": "a\n"}, "Start")
    there, absent = (new_file(world, name, labels=["backport lts"]) for name in "ab")

    assert states(world, "--target-repository", "acme/downstream") == {
        ("lts", there.number): "arrived",
        ("lts", absent.number): "missing",
    }


def test_the_repository_comes_from_the_clone_which_may_be_shallow(world):
    source = new_file(world, "a")
    clone = world.clone()
    clone.git("remote", "set-url", "origin", f"{world.hub.url}/acme/app.git")
    (clone.path / ".git/shallow").write_text(f"{clone.tip('HEAD')}\n")

    code, out, _ = backport(clone, "status", "1.x,", "2.X", "--markdown", **on_github(world.hub))

    assert code == 0 and f"| #{source.number} | Add a | missing |" in out and "`2.x`" in out


def test_a_branch_that_does_not_exist_is_no_all_clear(world):
    answer = json.loads(status(world, "1.y", "--check", "--json", expect=1))

    assert "no branch named `1.y`" in answer["error"]


def test_a_pull_request_that_is_updated_while_we_turn_the_pages_is_seen(world):
    source = new_file(world, "a")
    world.git.commit("other", {"z": "z\n"})
    template = world.repo.open("other")
    for number in range(100, 220):
        fields = {"number": number, "updated_at": f"2030-01-01T00:00:00.{number}Z"}
        world.repo.pulls[number] = type(template)(**vars(template) | fields)

    def update_before_the_second_page(request):
        if request.query.get("page") == "2":
            source.updated_at = "2031-01-01T00:00:00Z"

    world.hub.intercept = update_before_the_second_page

    assert states(world, "1.x") == {("1.x", source.number): "missing"}


def test_an_all_clear_for_no_named_branch_says_which_it_covers(world):
    world.on(world.merged())
    world.backport().merge()

    assert "90 days" in " ".join(status(world, "--check").split())
    assert "90 days" not in " ".join(status(world, "1.x", "--check").split())


def test_a_pick_that_changed_nothing_is_not_credited_to_a_writer(world):
    fixed = numbered(30, l5="five")
    world.git.commit("1.x", {"notes.txt": fixed.replace("\n", "\r\n")})
    world.on(world.merged({"notes.txt": fixed}), cherry_picking_merge_mode="whitespace_tolerant")

    (row,) = json.loads(status(world, "1.x", "--json"))["targets"][0]["pulls"]

    assert (row["state"], row["evidence"]) == ("arrived", "changes-nothing")
