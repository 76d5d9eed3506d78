"""The result is what `git cherry-pick` would give."""

import os

import pytest

from backport.picking.message import picked_message
from tests.world import FIX, POOL, make_signing_key, numbered, report

ODD_NAMES = [
    "a b",
    "-rf",
    "q\"uo'te",
    "new\nline",
    "é中",
    os.fsdecode(b"\xff\xfe"),
    ":(glob)*",
    "$(x)",
]


def assert_like_git(world, source, **inputs):
    world.on(source, **inputs)
    expected = world.git.cherry_picked("1.x", *source.landed)
    assert expected and world.git.tree(world.backport().head) == expected


def test_every_kind_of_entry_and_name(world):
    world.everywhere({name: numbered(9) for name in ODD_NAMES} | {"tool": "x\n", "kind": "x\n"})
    world.git.commit("1.x", {name: numbered(9, l9="old") for name in ODD_NAMES})

    def change(git):
        git.write({name: numbered(9, l1="new") for name in ODD_NAMES})
        git.write({"blob": bytes(range(256)), "latin": b"caf\xe9\r\n", "empty": "", "kind": None})
        git.write({"kind/inner": "now a folder\n"})
        (git.path / "tool").chmod(0o755)
        (git.path / "link").symlink_to("../nowhere")
        git.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module")

    assert_like_git(world, world.merged(change))
    assert "120000" in world.git.git("ls-tree", world.backport().head, "link")
    assert "160000" in world.git.git("ls-tree", world.backport().head, "module")


def test_edits_and_new_files_follow_moves_on_the_target(world):
    files = {f"lib/m{n}.py": f"module {n}\n" + numbered(20) for n in range(3)}
    world.everywhere(files | {"renamed.py": numbered(40)})
    moved = {path.replace("lib", "src"): text + "tail\n" for path, text in files.items()}
    world.git.commit("1.x", {"lib": None, **moved, "renamed.py": None, "was.py": numbered(41)})
    edits = {"lib/m1.py": "edited\n" + files["lib/m1.py"], "renamed.py": numbered(40, l2="edited")}

    assert_like_git(world, world.merged(edits | {"lib/new.py": "new\n"}))
    assert world.git.read(world.backport().head, "src/new.py") == "new\n"


def test_a_moved_folder_takes_the_targets_own_files_along(world):
    files = {f"lib/m{n}.py": f"module {n}\n" + numbered(20) for n in range(3)}
    world.everywhere(files)
    world.git.commit("1.x", {"lib/own.py": "only here\n"})
    moved = {path.replace("lib", "src"): text for path, text in files.items()}

    assert_like_git(world, world.merged({"lib": None, **moved}))
    assert world.git.read(world.backport().head, "src/own.py") == "only here\n"


def test_the_targets_attributes_decide_how_files_merge(world):
    world.everywhere({"docs/list": "a\n"})
    world.git.commit("1.x", {"docs/.gitattributes": "list merge=union\n", "docs/list": "a\nold\n"})

    assert_like_git(world, world.merged({"docs/list": "a\nnew\n"}))
    assert not world.backport().draft


def test_a_file_marked_binary_conflicts(world):
    world.git.commit("1.x", {".gitattributes": "*.ini binary\n", "pool.ini": POOL + "x\n"})
    source = world.merged()

    world.on(source, expect=1)

    assert "cannot be merged by lines" in report(source)


def test_whitespace_tolerant_mode_matches_git(world):
    world.git.commit("1.x", {"notes.txt": numbered(30, l20="target").replace("\n", " \r\n")})
    source = world.merged({"notes.txt": numbered(30, l3="fixed", l5="line 5  ")})

    world.on(source, cherry_picking_merge_mode="whitespace_tolerant", resolve_conflicts=False)

    expected = world.git.cherry_picked("1.x", "-Xignore-space-at-eol", "main")
    assert world.git.tree(world.backport().head) == expected


def test_author_date_and_message_are_kept(world):
    source = world.repo.propose(labels=["backport 1.x"])
    message = "#12 Fix it\n\n# Heading\nBody é\n\nCo-authored-by: other <other@example.com>"
    world.git.commit(source.head, FIX, message, author="Ünï Code <u@example.com>")
    source.sync()

    world.on(
        source.merge("merge"), signoff=True, git_committer_name="bot", git_committer_email="b@x"
    )

    def show(commit, form):
        return world.git.git("log", "-1", "--date=raw", f"--format={form}", commit)

    head = world.backport().head
    assert show(head, "%an %ae %ad") == show(source.head_sha, "%an %ae %ad")
    assert show(head, "%cn %ce") == "bot b@x"
    assert show(head, "%B").startswith(f"{message}\n(cherry picked from commit {source.head_sha})")
    assert show(head, "%(trailers:only,keyonly)").split() == ["Co-authored-by", "Signed-off-by"]


@pytest.mark.parametrize(
    "message",
    [
        "Fix: only a subject",
        "Subject\n\nA body.",
        "Subject\n\nSigned-off-by: a <a@x>\nprose in the block",
        "Subject\n\nCo-authored-by: a <a@x>\n  continued",
        "Subject\n\nSee: this\nbut mostly prose",
    ],
)
def test_messages_are_those_that_git_writes(history, message):
    base = history.commit("main", {"a": "1\n"})
    commit = history.commit("main", {"a": "2\n"}, message)
    history.cherry_picked(base, "-x", commit)

    assert picked_message(f"{message}\n", commit, None) == history.message("HEAD") + "\n"


def test_commits_are_signed_and_keep_their_author(world, tmp_path):
    key, signers = make_signing_key(tmp_path)

    job = world.on(world.merged(), signing_key=key.strip().replace("\n", "\r\n"))

    head = world.backport().head
    world.git.git("-c", f"gpg.ssh.allowedSignersFile={signers}", "verify-commit", head)
    assert world.git.git("log", "-1", "--format=%an", head) == "author"
    assert key.splitlines()[1] not in job.log


def test_a_key_that_cannot_sign_is_named(world):
    source = world.merged()
    key = "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----"

    world.on(source, expect=1, signing_key=key)

    assert "Could not sign with `signing_key`" in report(source)


CRLF = numbered(30).replace("\n", "\r\n")


@pytest.mark.parametrize("with_a_fix", [False, True])
def test_a_change_of_line_endings_alone_is_not_taken_for_present(world, with_a_fix):
    """With a fix, the target has that already, which leaves only the endings."""
    fix = {"l3": "fixed"} if with_a_fix else {}
    world.everywhere({"dos": CRLF})
    world.git.commit("1.x", {"dos": numbered(30, l20="own", **fix).replace("\n", "\r\n")})
    source = world.merged({"dos": numbered(30, **fix)})

    world.on(source, expect=None, cherry_picking_merge_mode="whitespace_tolerant")

    assert "Already present" not in report(source)
    assert world.git.read(world.backport().head, "dos") == numbered(30, l20="own", **fix)


def test_trailing_space_is_removed_only_where_the_change_removes_it(world):
    world.everywhere({"f": numbered(30, l3="a ", l9="b ")})
    world.git.commit("1.x", {"f": numbered(30, l3="a ", l9="b ", l20="own ")})

    world.on(
        world.merged({"f": numbered(30, l3="a", l9="b ")}),
        cherry_picking_merge_mode="whitespace_tolerant",
    )

    assert world.git.read(world.backport().head, "f") == numbered(30, l3="a", l9="b ", l20="own ")


def test_line_endings_that_the_target_has_changed_too_are_present(world):
    world.everywhere({"dos": CRLF})
    world.git.commit("1.x", {"dos": numbered(30, l20="own")})
    source = world.merged({"dos": numbered(30)})

    world.on(source, cherry_picking_merge_mode="whitespace_tolerant")

    assert "Already present" in report(source)


def test_whitespace_tolerant_mode_on_a_long_repetitive_file(world):
    body = "".join(f"value {n % 150}\n" for n in range(60_000))
    world.everywhere({"long": f"first\n{body}last\n"})
    world.git.commit("1.x", {"long": f"first\n{body}own\n".replace("\n", "\r\n")})
    source = world.merged({"long": f"fixed\n{body}last\n"})

    world.on(source, cherry_picking_merge_mode="whitespace_tolerant", resolve_conflicts=False)

    expected = "fixed\n" + f"{body}own\n".replace("\n", "\r\n")
    assert world.git.read(world.backport().head, "long") == expected
