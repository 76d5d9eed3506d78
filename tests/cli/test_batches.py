"""A patch release: `--outstanding`, the checklist, leaving sources out, and adding to a batch."""

import json
import re

import pexpect
import pytest

from backport.model.markers import read_stamp
from tests.cli.people import ADAPTED, WORKFLOW, Person, workflow
from tests.standin.runner import ROOT
from tests.terminal import COMMAND
from tests.world import DRIFT, FIX

BATCH = ("pick", "--outstanding", "--to", "1.x", "--one-pr")


def add(world, name, **fields):
    return world.merged({name: f"{name}1\n{name}2\n{name}3\n"}, title=f"Add {name}", **fields)


def states(me, expect=0):
    (target,) = json.loads(me.run("status", "1.x", "--json", expect=expect))["targets"]
    return {pull["number"]: pull["state"] for pull in target["pulls"]}


def files_added(world, pull):
    return world.git.git("diff", "--name-only", f"1.x...{pull.head_sha}").split()


def patch_release(world, me, method):
    """The whole story. The check of the installed command plays it too."""
    world.git.git("tag", "v1.4.0", "1.x")
    world.git.commit("1.x", DRIFT)
    first, hard, last = (
        add(world, "a"),
        world.merged({"half": "1\n"}, FIX, method="rebase"),
        add(world, "c"),
    )
    add(world, "unwanted", labels=())

    assert "backport continue --skip" in me.run(*BATCH, "--title", "Fixes for 1.4.1", expect=1)
    assert f"Left out, and still to do: #{hard.number}" in me.run("continue", "--skip")
    batch = world.backport()
    assert (batch.title, files_added(world, batch)) == ("Fixes for 1.4.1", ["a", "c"])
    assert f"still to do: #{hard.number}" in batch.body
    assert states(me) == {first.number: "open", hard.number: "missing", last.number: "open"}

    pushed, late = batch.head_sha, add(world, "d")
    batch.body = f"DO NOT MERGE before Friday\r\n\r\n{batch.body}\r\n\r\nChecked on staging."
    me.run(*BATCH, expect=1)
    me.write(ADAPTED)
    me.run("continue")
    batch.sync()
    assert world.backports() == [batch] and world.git.tip(f"{batch.head_sha}~3") == pushed
    assert batch.body.startswith("DO NOT MERGE") and batch.body.endswith("Checked on staging.")
    assert "still to do" not in batch.body and batch.title == "Fixes for 1.4.1"
    numbers = [each.number for each in (first, hard, last, late)]
    assert states(me) == dict.fromkeys(numbers, "open")
    assert "nothing to pick" in me.run(*BATCH)
    me.run("status", "1.x", "--check", expect=1)

    batch.merge(method)
    assert states(me) == dict.fromkeys(numbers, "arrived")
    me.run("status", "1.x", "--check")
    me.git("fetch", "--all", "--tags")
    notes = me.run("notes", "v1.4.0..1.x", "--markdown")
    assert all(f"#{number}" in notes for number in numbers) and "unwanted" not in notes


@pytest.mark.parametrize(
    ("login", "method"),
    [
        ("maintainer", "squash"),
        ("maintainer", "rebase"),
        ("contributor", "merge"),
        ("contributor", "squash"),
    ],
)
def test_a_patch_release(world, login, method):
    patch_release(world, Person(world, login), method)


def test_skip_conflicts_does_not_stop_and_the_branch_is_not_named_after_what_it_lacks(world):
    world.git.commit("1.x", DRIFT)
    add(world, "a"), world.merged()
    me, words = Person(world), ("pick", "41", "42", "--one-pr", "--skip-conflicts")
    (tried,) = me.targets(*words, "--dry-run")

    (made,) = me.targets(*words)

    for each in (tried, made):
        assert [[s["pull"] for s in each[key]] for key in ("sources", "left_out")] == [[41], [42]]
    assert "-42-" not in made["branch"] and world.backport().head == made["branch"]
    assert states(me) == {41: "open", 42: "missing"}
    world.merged({"pool.ini": FIX["pool.ini"].replace("8", "9")})
    (again,) = me.targets(*BATCH, "--skip-conflicts")
    assert (again["status"], len(again["left_out"])) == ("open", 2)
    assert re.findall(r"still to do: #(\d+)", world.backport().body) == ["42", "44"]


def test_nothing_is_taken_from_an_audit_that_could_not_read_the_labels(world):
    world.git.commit("main", {WORKFLOW: workflow(label_map="${{ vars.MAP }}")})
    add(world, "a", labels=["ship"])

    assert "label_map" in Person(world).run(*BATCH, expect=2)


def test_skipping_a_backports_only_source_keeps_the_edits_and_goes_on(world):
    world.git.commit("1.x", DRIFT)
    world.merged(), add(world, "b")
    me = Person(world)
    assert "Add `--one-pr`" in me.run("pick", "41", "42", "--title", "Fixes", expect=2)
    me.run("pick", "--outstanding", "--to", "1.x", expect=1)
    me.write(ADAPTED)

    said = me.run("continue", "--skip")

    assert re.search(r"#41 +1.x +skipped", said) and world.backport().head == "backport-42-to-1.x"
    kept = re.search(r"refs/backport/kept/\w+", said)[0]
    assert me.clone.read(kept, "pool.ini") == ADAPTED["pool.ini"]
    assert not me.clone.tip("backport-41-to-1.x")


def test_a_branch_with_another_sources_pull_request_is_refused_or_added_to(world):
    add(world, "a"), add(world, "b")
    me = Person(world)
    me.run("pick", "41", "--branch-name", "batch")

    assert "does not carry this" in me.run("pick", "42", "--branch-name", "batch", expect=2)
    me.run("pick", "42", "--branch-name", "batch", "--one-pr")

    stamp = read_stamp(world.backport().body)
    assert (stamp.also, stamp.source_number, stamp.head) == ((41,), 42, world.git.tip("batch"))
    assert world.git.read("batch", "a") and world.git.read("batch", "b")


def test_what_someone_pushed_to_a_batch_stays_and_is_not_vouched_for(world):
    add(world, "a")
    me = Person(world)
    me.run(*BATCH)
    batch = world.backport()
    ours, theirs = batch.head_sha, world.git.commit(batch.head, {"theirs": "1\n"})
    batch.sync()
    add(world, "b")

    me.run(*BATCH)

    assert world.git.tip(f"{batch.head}^") == theirs and read_stamp(batch.body).head == ours


def test_a_batch_that_merged_during_a_stop_is_not_added_to(world):
    add(world, "a")
    me = Person(world)
    world.git.commit("1.x", DRIFT)
    me.run(*BATCH)
    world.merged()
    me.run(*BATCH, expect=1)
    batch = world.backport().merge()
    me.write(ADAPTED)

    assert "was merged meanwhile" in me.run("continue", expect=2)
    assert not world.git.tip(batch.head)


def test_a_batch_does_not_take_over_the_draft_of_its_last_source(world):
    world.git.commit("1.x", DRIFT)
    add(world, "a")
    world.on(world.merged(), expect=1, on_conflict="draft")
    me, marked = Person(world), world.backport().head_sha
    me.run(*BATCH, expect=1)
    me.write(ADAPTED)

    me.run("continue")

    draft, batch = world.backports()
    assert world.git.tip(draft.head) == marked and "place of the draft #43" in batch.body


def test_a_local_batch_is_published_as_it_is_with_what_has_come_since(world):
    add(world, "a")
    me = Person(world)
    (local,) = me.targets(*BATCH, "--no-push")
    mine = me.clone.commit(local["branch"], {"a": "adapted\n"}, "Adapt it")
    add(world, "b"), world.git.commit("1.x", DRIFT)

    (made,) = me.targets(*BATCH)

    assert world.git.tip(f"{made['head']}^") == mine


@pytest.mark.parametrize("named", [False, True])
def test_a_long_batch_shows_progress_and_asks_in_bulk(world, named):
    numbers = [str(add(world, f"file{n}").number) for n in range(20)]
    me = Person(world)
    world.hub.requests.clear()

    said = me.run("pick", *(numbers if named else ["--outstanding"]), "--to", "1.x", "--one-pr")

    asked = [str(request) for request in world.hub.requests if not request.is_git]
    fetches = [request for request in world.hub.requests if request.is_git]
    assert "Picking #50 onto 1.x (10 of 20)" in said and len(asked) < 20, "\n".join(asked)
    assert len(fetches) < 60 and len(files_added(world, world.backport())) == 20


def in_a_terminal(me, *args):
    path = str(ROOT) * (me.command == COMMAND)
    env = me.clone.environment(me.env | {"PYTHONPATH": path, "TERM": "xterm"})
    env = {name: str(value) for name, value in env.items()} | {"PROMPT_TOOLKIT_NO_CPR": "1"}
    program, *words = me.command
    return pexpect.spawn(program, [*words, *args], cwd=me.clone.path, env=env, timeout=120)


@pytest.mark.parametrize(("keys", "code", "picked"), [("j \r", 0, ["a", "c"]), ("\x03", 130, None)])
def test_the_checklist_in_a_real_terminal(world, keys, code, picked):
    add(world, "a"), add(world, "b"), add(world, "c")
    terminal = in_a_terminal(Person(world), "pick", "--to", "1.x", "--one-pr")

    terminal.expect_exact("#43 Add c (missing)")
    terminal.send(keys)
    terminal.expect(pexpect.EOF)

    assert terminal.wait() == code
    assert [files_added(world, each) for each in world.backports()] == [picked] * bool(picked)


def test_a_repair_is_warned_of_and_then_offered_unticked(world):
    add(world, "a")
    world.merged({"a": "mended\n"}, title="Mend a", body="Fixes a regression from #41.", labels=())
    me = Person(world)
    assert "#42" in " ".join(me.targets("pick", "41")[0]["notes"])
    world.backport().merge()
    terminal = in_a_terminal(me, "pick", "--to", "1.x")

    terminal.expect_exact("#42 Mend a (suggested: repairs)")
    terminal.send(" \r")
    terminal.expect(pexpect.EOF)

    assert world.git.read("backport-42-to-1.x", "a") == "mended\n"


def test_outstanding_leaves_out_what_main_has_reverted_unless_it_is_named(world):
    undone, _ = add(world, "a"), add(world, "b")
    world.git.commit("main", {"a": None}, f"Undo\n\nThis reverts commit {undone.merge_commit}.")
    me = Person(world)

    assert "#41 is left out, as `main` has reverted it" in me.run(*BATCH)
    assert files_added(world, world.backport()) == ["b"]

    assert "is left out" not in me.run("pick", "41", *BATCH[1:])
    world.backport().sync()
    assert files_added(world, world.backport()) == ["a", "b"]


@pytest.mark.parametrize("undo", ["rebase --onto HEAD~2 HEAD~1", "revert --no-edit HEAD~1"])
def test_a_source_that_was_taken_off_the_branch_is_not_said_to_be_carried(world, undo):
    add(world, "a"), add(world, "b"), add(world, "c")
    me = Person(world)
    me.run(*BATCH, "--exec", "test ! -e b", expect=1)
    me.git(*undo.split())

    assert "Left out, and still to do: #42" in me.run("continue")
    stamp = read_stamp(world.backport().body)
    assert (stamp.also, stamp.source_number) == ((41,), 43)


def test_a_batch_that_was_squashed_by_hand_still_carries_what_was_adapted(world):
    world.git.commit("1.x", DRIFT)
    add(world, "a"), world.merged()
    me = Person(world)
    me.run(*BATCH, "--exec", "git log -1 | grep -q Fixes", expect=1)
    me.write(ADAPTED)
    me.run("continue", expect=1)
    me.git("reset", "--soft", "origin/1.x")
    me.git("commit", "-m", "Fixes")

    assert me.targets("continue")[0]["left_out"] == []


def test_what_was_backported_or_skipped_during_a_stop_is_not_pushed_unawares(world):
    world.git.commit("1.x", DRIFT)
    first, _, last = add(world, "a"), world.merged(), add(world, "c")
    me = Person(world)
    me.run(*BATCH, expect=1)
    world.on(first)
    last.comment("/backport skip 1.x")
    me.write(ADAPTED)

    (problem,) = json.loads(me.run("continue", "--json", expect=1))["problems"]
    me.git(*re.search(r"`git (rebase .*?)`", problem)[1].split())
    me.run("continue")

    _, batch = world.backports()
    assert files_added(world, batch) == ["c", "pool.ini"] and "still to do" not in batch.body
    assert "#43: A writer said to skip" in batch.body


def test_a_batch_warns_of_the_repairs_that_it_does_not_hold(world):
    add(world, "a"), add(world, "b")
    world.merged({"c": "1\n"}, title="Mend a", body="Fixes a regression from #41.")
    world.merged({"d": "1\n"}, title="Mend b", body="Fixes a regression from #42.", labels=())

    (made,) = Person(world).targets(*BATCH)

    (warning,) = made["notes"]
    assert warning.startswith("#42: ⚠️ #44 (`Mend b`) repairs") and warning in world.backport().body


def test_an_older_release_branch_is_never_taken_for_the_backports(world):
    add(world, "a")
    world.git.branch("0.x", "1.x~1")
    before = world.git.tip("0.x")

    assert "--to" in Person(world).run("pick", "41", "--branch-name", "0.x", expect=2)
    assert world.git.tip("0.x") == before
