"""Git's own commands in between, `backport abort`, and everything that can go wrong halfway."""

import re

import pytest

from tests.cli.people import ADAPTED, BRANCH, Person
from tests.standin.server import LOSE_REPLY
from tests.world import DRIFT, FIX, numbered


@pytest.fixture
def me(world):
    """Someone whose pick will conflict in its second commit of three."""
    world.git.commit("1.x", DRIFT)
    source = world.repo.propose({"first": "1\n"}, labels=["backport 1.x"])
    world.git.commit(source.head, FIX, "Grow the pool\n\n#7 asked for it\n; and so on")
    world.git.commit(source.head, {"last": "1\n"})
    source.sync()
    source.merge("merge")
    return Person(world)


def kept_ref(said):
    return re.search(r"refs/backport/kept/\w+", said)[0]


def assert_whole(world):
    messages = [world.git.message(c) for c in world.git.commits("1.x", world.backport().head)]
    assert len(messages) == 3 and all(m.count("cherry picked from") == 1 for m in messages)
    assert world.git.read(BRANCH, "pool.ini") == ADAPTED["pool.ini"]
    return messages


@pytest.mark.parametrize(
    "command", [("cherry-pick", "--continue"), ("commit", "-m", "My own words"), ("status",)]
)
def test_git_may_make_the_commit_in_between(world, me, command):
    me.run("pick", "41", expect=1)
    me.write(ADAPTED)
    me.git("add", "pool.ini")
    me.git(*command)

    me.run("continue")

    words = "My own words" if "-m" in command else "#7 asked for it\n; and so on"
    assert words in assert_whole(world)[1]


def test_markers_are_refused_even_once_committed(world, me):
    me.run("pick", "41", expect=1)
    me.git("commit", "--all", "--no-edit")
    assert "conflict marker" in me.run("continue", expect=1)
    me.write({"pool.ini": ADAPTED["pool.ini"] + "=======\n"})
    assert "conflict marker" in me.run("continue", expect=1)

    me.write(ADAPTED)
    me.run("continue")

    assert_whole(world)


def test_markers_that_the_change_itself_adds_are_fine(world):
    world.git.commit("1.x", DRIFT)
    world.merged(FIX | {"guide.rst": "Merging\n=======\n\n<<<<<<< HEAD\n"})
    me = Person(world)
    me.run("pick", "41", expect=1)
    me.write(ADAPTED | {"forgotten.py": "\n"})

    assert "left out, as `git add` was not run on them: `forgotten.py`" in me.run("continue")


def test_a_merge_tool_and_rerere_work(world, me, tmp_path):
    (tmp_path / "fixed").write_text(ADAPTED["pool.ini"])
    me.git("config", "rerere.enabled", "true")
    me.git("config", "mergetool.mine.cmd", f'cp {tmp_path}/fixed "$MERGED"')
    me.run("pick", "41", "--no-push", expect=1)
    me.git("mergetool", "--no-prompt", "--tool=mine")
    me.run("continue")
    me.git("branch", "-D", BRANCH)

    me.run("pick", "41", expect=1)
    me.run("continue")

    assert_whole(world)


def test_a_commit_that_git_called_off_is_picked_again_and_not_lost(me):
    me.run("pick", "41", expect=1)
    me.git("cherry-pick", "--abort")

    assert me.targets("continue", expect=1)[0]["conflicts"] == ["pool.ini"]


def test_a_conflict_without_markers_needs_a_decision(world):
    world.git.commit("1.x", {"notes.txt": None})
    world.merged({"notes.txt": numbered(31)})
    me = Person(world)
    before = me.state()

    assert "git rm -- notes.txt" in me.run("pick", "41", expect=1)
    assert "git rm -- notes.txt" in me.run("continue", expect=1)
    me.git("rm", "notes.txt")

    assert me.targets("continue")[0]["status"] == "empty"
    assert (me.state(), world.writes()) == (before, [])


@pytest.mark.parametrize("place", [("-c", "work"), ("--detach",)])
def test_abort_puts_everything_back_and_keeps_the_edits(me, place):
    me.git("switch", *place)
    me.write({"scratch": "mine\n"})
    before = me.state()
    me.run("pick", "41", expect=1)
    me.write(ADAPTED)

    said = me.run("abort")

    assert me.clone.read(kept_ref(said), "pool.ini") == ADAPTED["pool.ini"]
    me.git("update-ref", "-d", kept_ref(said))
    assert me.state() == before


def test_a_worktree_leaves_a_dirty_tree_alone(world, me):
    me.write({"pool.ini": "unsaved\n"})
    before = me.state()
    assert "--worktree" in me.run("pick", "41", expect=2)
    me.run("pick", "41", "--worktree", "../port", expect=1)
    me.run("abort")
    assert me.state() == before

    assert "../port" in me.run("pick", "41", "--worktree", "../port", expect=1)
    me.write({"../port/pool.ini": ADAPTED["pool.ini"]})
    me.run("continue")

    assert_whole(world)
    assert me.read("pool.ini") == "unsaved\n"


def test_work_that_is_in_the_way_is_refused_with_the_way_out(world, me):
    me.clone.run("git", "merge", "--no-commit", "origin/1.x")
    assert "git merge --abort" in me.run("pick", "41", expect=2)
    me.git("merge", "--abort")

    me.git("branch", BRANCH, "main")
    assert f"git branch -m {BRANCH}" in me.run("pick", "41", expect=2)
    me.git("branch", "-D", BRANCH)

    world.git.branch(BRANCH, "1.x")
    world.git.commit(BRANCH, {"theirs": "1\n"})
    assert "with other commits" in me.run("pick", "41", expect=2)

    me.run("pick", "41", "--branch-name", "other", expect=1)
    assert "backport abort" in me.run("pick", "41", expect=2)


def test_a_branch_that_someone_pushed_meanwhile_is_not_replaced(world, me):
    me.run("pick", "41", expect=1)
    world.git.branch(BRANCH, "1.x")
    theirs = world.git.commit(BRANCH, {"theirs": "1\n"})
    me.write(ADAPTED)

    assert "commits that yours lacks" in me.run("continue", expect=2)
    assert world.git.tip(BRANCH) == theirs


def test_a_backport_that_someone_opened_meanwhile_is_not_doubled(world, me):
    me.run("pick", "41", expect=1)
    theirs = world.repo.propose(ADAPTED, base="1.x", title="Backport of #41", author="maintainer")
    me.write(ADAPTED)

    assert me.targets("continue")[0]["pull_number"] == theirs.number
    assert world.writes() == [] and me.clone.read(BRANCH, "pool.ini") == ADAPTED["pool.ini"]


@pytest.mark.parametrize("hook", ["post-checkout", "prepare-commit-msg", "post-commit", "pre-push"])
@pytest.mark.parametrize("way_on", ["continue", "abort"])
def test_ctrl_c_leaves_something_to_finish(world, hook, way_on):
    world.merged(FIX, {"last": "1\n"}, method="rebase")
    me = Person(world)
    before = me.state()
    # The hook's parent is git, and git's is the command.
    file = me.clone.hook(hook, "kill -INT $(cut -d' ' -f4 /proc/$PPID/stat) $PPID; exit 1")

    assert "backport continue" in me.run("pick", "41", expect=130)
    file.unlink()
    me.run(way_on)

    if way_on == "abort":
        assert (me.state(), world.writes()) == (before, [])
    else:
        assert len(world.git.commits("1.x", world.backport().head)) == 2


@pytest.mark.parametrize("hook", ["prepare-commit-msg", "pre-push"])
def test_a_hook_that_refuses_is_quoted_and_continue_tries_again(world, hook):
    world.merged()
    me = Person(world)
    file = me.clone.hook(hook, "echo 'The linter objects' >&2; exit 1")

    said = me.run("pick", "41", expect=2)
    assert "The linter objects" in said and "backport continue" in said
    file.unlink()
    me.run("continue")

    assert len(world.git.commits("1.x", world.backport().head)) == 1


@pytest.mark.parametrize("login", ["maintainer", "contributor"])
def test_a_lost_reply_opens_one_pull_request(world, login):
    world.merged()
    me, faults = Person(world, login), [LOSE_REPLY]

    def intercept(request):
        return (
            faults.pop() if faults and str(request) == "POST /api/v3/repos/acme/app/pulls" else None
        )

    world.hub.intercept = intercept

    assert me.targets("pick", "41")[0]["pull_number"] == world.backport().number
    assert not faults


def test_a_later_targets_branch_that_gained_commits_is_not_reset(me):
    me.run("pick", "41", "--to", "1.x", "2.x", "--no-push", expect=1)
    me.git("branch", "backport-41-to-2.x", "main")
    me.write(ADAPTED)

    assert "has gained commits" in me.run("continue", expect=2)
    me.run("abort")
    assert me.clone.tip("backport-41-to-2.x") == me.clone.tip("main")


def test_it_works_from_a_folder_that_the_target_lacks_and_from_inside_the_worktree(world):
    world.git.commit("main", {"src/new.py": "1\n"})
    world.git.commit("1.x", DRIFT)
    world.merged()
    me = Person(world)
    home = me.clone.path
    me.clone.path = home / "src"
    me.run("pick", "41", expect=1)
    me.run("abort")

    me.run("pick", "41", "--worktree", "../../port", expect=1)
    me.clone.path = home.parent / "port"
    me.run("abort")

    assert not me.clone.path.exists() and (home / "src/new.py").exists()


def test_odd_names_and_bytes_survive_the_stop(world):
    name, message = "-a [b]* é\udcff.txt", "Caf\udce9 [bold]x[/bold] \x1b[2J"
    world.everywhere({name: "start\n"})
    world.git.commit("1.x", {name: "target\n"})
    fix = world.git.commit("main", {name: "fixed\n"}, message)
    me = Person(world)

    assert "\x1b" not in me.run("pick", fix, "--to", "1.x", expect=1)
    me.write({name: "both\n"})
    (made,) = me.targets("continue")

    assert world.git.read(made["branch"], name) == "both\n"
    assert world.git.message(made["branch"]).startswith(world.git.message(fix))


def test_a_prerequisite_that_was_picked_during_the_stop_does_not_pass_for_the_fix(world):
    first = world.merged({"notes.txt": numbered(30, l3="first")}, labels=())
    fix = world.merged({"notes.txt": numbered(30, l3="second")})
    me = Person(world)
    me.run("pick", "42", expect=1)
    me.git("cherry-pick", "--abort")
    me.git("cherry-pick", "-x", first.merge_commit)

    me.run("continue")

    head = world.backport().head
    named = [fix.merge_commit in world.git.message(c) for c in world.git.commits("1.x", head)]
    assert named == [False, True] and "second" in world.git.read(head, "notes.txt")


def test_edits_after_a_called_off_pick_are_not_taken_for_the_fix_unless_we_say_so(world, me):
    me.run("pick", "41", expect=1)
    me.git("cherry-pick", "--abort")
    me.write(ADAPTED)

    said = me.run("continue", expect=2)
    me.git(*re.search(r"run `git (commit .*?)`", said)[1].split())
    me.run("continue")

    assert_whole(world)


@pytest.mark.parametrize("conflicts", [False, True])
@pytest.mark.parametrize(("mine", "added"), [("env", "env"), ("env/a", "env"), ("env", "env/a")])
def test_an_ignored_file_is_not_overwritten(world, conflicts, mine, added):
    world.git.commit("1.x", DRIFT if conflicts else {})
    me = Person(world)
    world.merged(FIX | {added: "theirs\n"})
    me.write({".git/info/exclude": "env\n", mine: "secret\n"})

    assert f"overwrite `{mine}`" in me.run("pick", "41", expect=2)
    me.run("abort")

    assert me.read(mine) == "secret\n"


def test_abort_leaves_hidden_edits_and_keeps_what_was_only_staged(me):
    me.git("update-index", "--assume-unchanged", "notes.txt")
    me.write({"notes.txt": "hidden\n"})
    me.run("pick", "41", expect=1)
    me.write(ADAPTED)
    me.git("add", "pool.ini")
    me.write({"pool.ini": "later\n"})

    kept = kept_ref(me.run("abort"))

    versions = [me.clone.read(commit, "pool.ini") for commit in (f"{kept}^", kept)]
    assert versions == [ADAPTED["pool.ini"], "later\n"] and me.read("notes.txt") == "hidden\n"


def test_abort_keeps_a_worktree_that_holds_an_ignored_file_and_the_persons_commit(me):
    me.run("pick", "41", "--worktree", "../port", expect=1)
    me.write({".git/info/exclude": "env\n", "../port/env": "secret\n", "../port/pool.ini": "1\n"})
    me.git("-C", "../port", "commit", "--all", "-m", "Mine")

    said = me.run("abort")

    assert "is kept, as it holds" in said and me.read("../port/env") == "secret\n"
    assert me.clone.read(kept_ref(said), "pool.ini") == "1\n"


@pytest.mark.parametrize("command", ["continue", "abort"])
def test_a_pick_can_end_when_its_first_branch_is_in_another_worktree(me, command):
    me.run("pick", "41", expect=1)
    me.git("worktree", "add", "../other", "main")
    me.write(ADAPTED)

    assert "on no branch" in me.run(command)
    assert me.clone.tip("HEAD") == me.clone.tip("main") and not me.state()[2]


def test_only_a_fix_by_hand_meets_the_pre_commit_hook_and_no_verify_passes_it(world, me):
    for hook in ("pre-commit", "pre-push"):
        me.clone.hook(hook, "test -f lint.cfg")
    me.run("pick", "41", expect=1)
    me.write(ADAPTED)

    assert "--no-verify" in me.run("continue", expect=2)
    me.run("continue", "--no-verify")

    assert_whole(world)


def test_a_fix_with_a_syntax_error_gets_a_warning(world):
    world.everywhere({"pool.py": "size = int(4)\n"})
    world.git.commit("1.x", {"pool.py": "size = int(2)\n"})
    world.merged({"pool.py": "size = int(8)\n"})
    me = Person(world)
    me.run("pick", "41", expect=1)
    me.write({"pool.py": "size = int(5\n"})

    assert "`pool.py`: the result would have a syntax error" in me.run("continue")
