"""`backport pick` and `backport continue`, from a conflict to a pull request."""

import json

import pytest

from backport.model.markers import read_stamp
from tests.cli.people import ADAPTED, BRANCH, Person
from tests.standin.chat import answer, says
from tests.world import BOTH, DRIFT, FIX, make_signing_key, numbered, row


def test_a_conflict_is_fixed_in_an_editor_and_the_report_follows(world):
    world.git.commit("1.x", DRIFT)
    me = Person(world)  # the clone is older than the merge
    source = world.merged()
    world.on(source, expect=1)

    said = me.run("pick", "41", expect=1)
    assert "pool.ini" in said and "backport continue" in said and "**" not in said
    assert me.git("status", "--short", "--branch") == f"## {BRANCH}\nUU pool.ini"
    assert f"cherry-picking commit {source.merge_commit[:7]}" in me.git("status")
    assert "pool.ini still has a conflict marker, on line 2" in me.run("continue", expect=1)
    me.write(ADAPTED)
    said = me.run("continue")

    made = world.backport()
    assert "You are back on main." in said
    assert f"/pull/{made.number}" in said and me.git("branch", "--show-current") == "main"
    assert (made.title, made.head, made.draft) == ("[Backport 1.x] Fix the pool", BRANCH, False)
    assert "resolved by hand: `pool.ini`" in made.body and "Backport of #41" in made.body
    assert world.git.read(BRANCH, "pool.ini") == ADAPTED["pool.ini"]
    show = ("log", "-1", "--format=%an %ad %s")
    assert world.git.git(*show, BRANCH) == world.git.git(*show, source.merge_commit)
    assert world.git.message(BRANCH).endswith(f"(cherry picked from commit {source.merge_commit})")
    assert world.git.git("log", "-1", "--format=%cn", BRANCH) == "maintainer"
    assert "#42 is open" in row(source, "1.x")
    assert "No backport is under way" in me.run("continue", expect=2)
    assert me.targets("pick", "41")[0]["status"] == "open" and len(world.backports()) == 1


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
def test_it_makes_the_commits_that_the_action_makes(world, method):
    source = world.merged(FIX, {"new": "1\n"}, method=method)
    me = Person(world)

    (mine,) = me.targets("pick", f"{world.hub.url}/acme/app/pull/41/files", "--no-push")
    assert (mine["status"], world.writes()) == ("applied", [])
    world.on(source)

    log = ("log", "--format=%T %an %ad %B")
    assert me.git(*log, mine["head"]) == world.git.git(*log, BRANCH)


def test_it_goes_on_through_the_remaining_commits_and_targets(world):
    for branch in ("1.x", "2.x"):
        world.git.commit(branch, DRIFT)
    world.git.commit("1.x", {"notes.txt": numbered(30, l3="target")})
    changes = ({"a": "1\n"}, FIX, {"notes.txt": numbered(30, l3="fixed")}, {"z": "1\n"})
    world.merged(*changes, labels=BOTH, method="rebase")
    me = Person(world)

    def stops(*args):
        return [(t["status"], t["conflicts"]) for t in me.targets(*args, expect=1)]

    assert stops("pick", "#41") == [("conflicted", ["pool.ini"]), ("planned", [])]
    me.write(ADAPTED)
    assert stops("continue") == [("conflicted", ["notes.txt"]), ("planned", [])]
    me.write({"notes.txt": numbered(30, l3="both")})
    assert stops("continue") == [("open", []), ("resolved", [])]
    me.run("continue")

    for branch in ("1.x", "2.x"):
        assert len(world.git.commits(branch, world.backport(branch).head)) == 4


def test_a_proposal_stops_for_review_and_only_the_hard_file_keeps_markers(world):
    world.git.commit("1.x", {"notes.txt": numbered(30, l2="target")})
    world.git.commit("2.x", {"notes.txt": numbered(30, l2="target")} | DRIFT)
    world.merged({"notes.txt": numbered(30, l3="fixed")} | FIX, labels=BOTH)
    me = Person(world)

    first, _ = me.targets("pick", "41", expect=1)
    assert (first["status"], first["proposed"], world.writes()) == ("resolved", ["notes.txt"], [])
    assert me.read("notes.txt") == numbered(30, l2="target", l3="fixed")

    _, second = me.targets("continue", expect=1)
    assert (second["conflicts"], second["proposed"]) == (["pool.ini"], ["notes.txt"])
    assert me.git("status", "--short") == "M  notes.txt\nUU pool.ini"
    assert "`notes.txt` conflicted" in world.backport().body


def test_the_model_is_asked_only_through_the_flags_and_is_named(world, chat):
    world.git.commit("1.x", DRIFT)
    world.merged()
    me, chat.replies = Person(world), [says(answer("size = 6"))]
    flags = ("--resolver-url", chat.url, "--resolver-model", "small")

    assert me.targets("pick", "41", *flags, expect=1)[0]["status"] == "resolved"
    me.run("continue")

    assert "size = 6" in world.git.read(BRANCH, "pool.ini")
    assert "The model `small`" in world.backport().body


def test_a_merged_sibling_lends_its_resolution(world):
    for branch in ("1.x", "2.x"):
        world.git.commit(branch, DRIFT)
    world.merged(labels=BOTH)
    me = Person(world)
    me.run("pick", "41", "--to", "2.x", expect=1)
    me.write(ADAPTED)
    me.run("continue")
    world.backport("2.x").merge()

    proposed, done = me.targets("pick", "41", expect=1)

    assert (proposed["status"], done["status"]) == ("resolved", "arrived")
    assert me.read("pool.ini") == ADAPTED["pool.ini"]


def test_one_pr_carries_several_sources_in_the_order_they_merged(world):
    late = world.repo.propose({"late": "1\n"}, title="Late")
    first = world.merged(labels=())
    loose = world.git.commit("main", {"loose": "1\n"}, "Pushed directly")
    late.merge()
    me = Person(world)

    (made,) = me.targets("pick", "41,", loose[:9], "42", "--to", "1.x", "--one-pr", "--draft")

    backport = world.backport()
    commits = [source["commit"] for source in made["sources"]]
    assert commits == [first.merge_commit, loose, late.merge_commit]
    picked = world.git.commits("1.x", backport.head)
    assert all(oid in world.git.message(c) for oid, c in zip(commits, picked, strict=True))
    stamp = read_stamp(backport.body)
    assert (stamp.source_number, stamp.also, backport.draft) == (41, (42,), True)
    assert me.targets("pick", "42", "--to", "1.x")[0]["pull_number"] == backport.number


def test_prerequisites_are_offered_and_carried_in_a_draft(world):
    for word in ("first", "second"):
        world.merged({"notes.txt": numbered(30, l3=word)}, labels=())
    me = Person(world)
    before = me.state()

    said = me.run("pick", "42", "--to", "1.x", "--dry-run", expect=1)
    assert "once #41 is backported" in said
    assert "Or run the same pick with --with-prerequisites" in said
    assert (me.state(), world.writes()) == (before, [])
    assert "run backport abort, and the same pick" in me.run("pick", "42", "--to", "1.x", expect=1)
    me.run("abort")
    me.run("pick", "42", "--to", "1.x", "--with-prerequisites")

    made = world.backport()
    assert made.draft and read_stamp(made.body).also == (41,) and "more than was asked" in made.body
    assert len(world.git.commits("1.x", made.head)) == 2


def test_a_commit_needs_no_token_or_network_with_no_push(world):
    fix = world.git.commit("main", FIX, "Grow the pool")
    me = Person(world)
    me.git("config", "--unset", "credential.helper")

    (made,) = me.targets("pick", "--to", "origin/1.x", "main", "--no-push", GH_TOKEN="")
    assert me.clone.read(made["branch"], "pool.ini") == FIX["pool.ini"]
    assert "There is no token" in me.run("pick", fix, "--to", "1.x", GH_TOKEN="", expect=2)

    (opened,) = me.targets("pick", fix, "--to", "1.x")  # the token stands in for a helper
    assert opened["head"] == made["head"] == world.git.tip(made["branch"])
    assert f"Backport of {fix} to" in world.repo.pulls[opened["pull_number"]].body
    assert not me.targets("pick", fix, "--to", "1.x")[0]["created"]


def test_what_has_arrived_is_not_picked_and_what_probably_has_is_flagged(world):
    source = world.merged(labels=BOTH)
    world.git.commit("1.x", ADAPTED, f"Adapt\n\n(cherry picked from commit {source.merge_commit})")
    world.git.commit("2.x", ADAPTED, "Backport of #41")
    me = Person(world)

    certain, likely = me.targets("pick", "41", expect=1)

    assert (certain["status"], likely["status"]) == ("arrived", "conflicted")
    assert "probably arrived" in likely["notes"][0]


@pytest.mark.parametrize("touched", [False, True])
def test_our_conflict_draft_is_finished_in_place(world, touched):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    world.on(source, expect=1, on_conflict="draft")
    draft = world.backport()
    draft.body = f"Wait for Friday.\n\n{draft.body}\n\nA reviewer's note."
    if touched:
        world.git.commit(BRANCH, {"theirs": "1\n"})
        draft.sync()
    me = Person(world)

    assert me.targets("pick", "41", expect=1)[0]["conflicts"] == ["pool.ini"]
    me.write(ADAPTED)
    me.run("continue")

    assert world.backports() == [draft] and not draft.draft and not draft.labels
    assert "Do not merge" not in draft.body and draft.body.endswith("A reviewer's note.")
    assert draft.body.startswith("Wait for Friday.")
    assert world.git.read(BRANCH, "pool.ini") == ADAPTED["pool.ini"]
    assert (world.git.read(BRANCH, "theirs") is not None) == touched
    assert "✅" in row(source, "1.x")


def test_commits_get_the_persons_hooks_and_signature(world, tmp_path):
    world.merged()
    me = Person(world)
    _, signers = make_signing_key(tmp_path)
    settings = {"commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": tmp_path / "key"}
    for name, value in (settings | {"gpg.ssh.allowedSignersFile": signers}).items():
        me.git("config", name, str(value))
    me.clone.hook("prepare-commit-msg", 'echo "Checked-by: a hook" >> "$1"')

    me.run("pick", "41", "--signoff")

    me.git("verify-commit", world.git.tip(BRANCH))
    assert world.git.message(BRANCH).endswith("<maintainer@example.com>\nChecked-by: a hook")


@pytest.mark.parametrize("options", [("--depth=1",), ("--filter=blob:none",)])
def test_a_shallow_or_partial_clone_gets_what_it_needs(world, options):
    world.git.commit("1.x", {"notes.txt": None, "moved.txt": numbered(30, l20="target")})
    world.merged({"notes.txt": numbered(30, l3="fixed")}, {"new": "1\n"}, method="rebase")
    me = Person(world, clone_options=options)

    me.run("pick", "41")

    assert world.git.read(BRANCH, "moved.txt") == numbered(30, l3="fixed", l20="target")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("7",), "no pull request #7"),
        (("42",), "is not merged"),
        (("41",), "has no backport label"),
        (("41", "--to", "1.y"), "no branch named `1.y`"),
        (("--to", "1.x"), "takes `#41` for a comment"),
        (("https://example.com/acme/app/pull/41",), "GITHUB_SERVER_URL"),
        (("nothing", "--to", "1.x"), "no commit named `nothing`"),
        (("41", "1.x", "2.x"), "Write `backport pick 41 --to 1.x 2.x`"),
        (("PR#41", "to", "1.x"), "Write `backport pick 'PR#41' --to 1.x`"),
        (("--skip",), "Run `backport continue --skip`"),
        (("gh-7",), "no pull request #7"),
        (("--continue",), "Run `backport continue`"),
        (("41", "--remote", "nowhere"), "no remote named `nowhere`"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(world, args, words):
    world.merged(labels=())
    world.repo.propose({"open": "1\n"})
    me = Person(world)
    before = me.state()

    assert words in json.loads(me.run("pick", *args, "--json", expect=2))["error"]
    assert (me.state(), world.writes()) == (before, [])


def test_a_branch_made_with_no_push_is_published_as_it_is(world):
    world.git.commit("1.x", DRIFT)
    words = ("pick", world.merged().merge_commit, "--to", "1.x")
    me = Person(world)
    me.run(*words, "--no-push", expect=1)
    me.write(ADAPTED)
    (made,) = me.targets("continue")

    me.run(*words)

    assert world.backport().head_sha == made["head"]
    assert "conflicted in `pool.ini`, and was finished by hand" in world.backport().body


def test_a_commit_beyond_a_shallow_clones_edge_still_counts_as_its_pull_request(world):
    source = world.merged()
    for name in "ab":
        world.git.commit("main", {name: "1\n"})
    me = Person(world, clone_options=("--depth=1",))

    (tried,) = me.targets("pick", source.merge_commit, "--to", "1.x", "--dry-run")

    assert tried["sources"][0]["pull"] == 41


def test_a_branch_after_a_commit_is_named_even_with_no_token(world):
    assert "--to 2.x" in Person(world).run("pick", "HEAD", "2.x", GH_TOKEN="", expect=2)


def test_an_embargoed_fix_goes_to_a_branch_that_only_the_clone_has(world):
    me = Person(world)
    me.git("branch", "sec", "origin/1.x")
    me.write(FIX)
    me.git("commit", "--all", "-m", "Close the hole")

    (made,) = me.targets("pick", "HEAD", "--to", "sec", "--no-push")

    assert me.clone.tip(f"{made['head']}^") == me.clone.tip("sec")
    assert not any(me.clone.tip("HEAD") in str(request) for request in world.hub.requests)


@pytest.mark.parametrize("how", ["merge", "merge with an edit", "squash"])
def test_an_advisorys_fix_keeps_its_real_subject_and_author(world, how):
    git, author = world.git, "--author=Finder <finder@example.com>"
    git.switch("main")
    git.git("switch", "--detach")
    git.write(FIX)
    git.git("commit", "--all", author, "-m", "Bound the pool")
    fix = git.tip("HEAD")
    git.git("switch", "--detach", "main")
    git.git("merge", "--no-commit", "--squash" if how == "squash" else "--no-ff", fix)
    git.write({"notes.txt": numbered(31)} if "edit" in how else {})
    squashed = (author, "-m", "* Bound the pool") if how == "squash" else ()
    git.git("commit", "--all", "-m", "Merge commit from fork", *squashed)
    merge, me = git.save("main"), Person(world)

    (made,) = me.targets("pick", merge, "--to", "1.x")

    pull = world.repo.pulls[made["pull_number"]]
    assert git.git("log", "--format=%an: %s", f"1.x..{pull.head}") == "Finder: Bound the pool"
    assert pull.title == "[Backport 1.x] Bound the pool"
    assert git.read(pull.head, "notes.txt") == git.read(merge, "notes.txt")
    pull.merge("merge")
    assert me.targets("pick", merge, "--to", "1.x")[0]["status"] == "arrived"


def test_a_fix_for_one_branch_is_proposed_for_the_next(world):
    for branch in ("1.x", "2.x"):
        world.git.commit(branch, DRIFT)
    world.merged({"first": "1\n"}, labels=BOTH)
    world.merged(labels=BOTH)
    me = Person(world)
    me.run("pick", "41", "42", "--one-pr", expect=1)
    me.write(ADAPTED)

    _, second = me.targets("continue", expect=1)

    assert (second["status"], me.read("pool.ini")) == ("resolved", ADAPTED["pool.ini"])
    me.run("continue")
    assert "the resolution from #43 on `1.x`" in world.backport("2.x").body


def test_a_command_that_fails_holds_the_push_until_it_passes(world):
    world.merged()
    me = Person(world)

    (held,) = me.targets("pick", "41", "--exec", "echo noise; grep 8 pool.ini && ls ok", expect=1)
    assert (held["status"], world.writes(), world.git.tip(BRANCH)) == ("applied", [], None)
    assert "exited with 2" in me.run("continue", expect=1)
    assert "none to skip" in me.run("continue", "--skip", expect=2)
    me.write({"ok": "\n"})
    me.git("add", "ok")
    me.git("commit", "-m", "Make it pass")
    me.run("continue")

    assert world.git.read(world.backport().head, "ok") == "\n"


def test_hooks_get_the_persons_locale(world, tmp_path):
    world.merged()
    me = Person(world)
    me.clone.hook("post-commit", f'echo "$LC_ALL,$LANGUAGE" > {tmp_path}/locale')

    me.run("pick", "41", "--no-push", LC_ALL="C.UTF-8", LANGUAGE="de")

    assert (tmp_path / "locale").read_text() == "C.UTF-8,de\n"
