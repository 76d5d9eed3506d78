"""The product runs over comments, bodies and branches as format version 1 wrote them.

Add to these samples; never change them. These tests use only the entry point.
"""

from tests.standin.state import BOT
from tests.world import BOTH, DRIFT, FIX, notes, report, row

BRANCH = "backport-41-to-1.x"
AS_THE_BOT = {"GIT_COMMITTER_NAME": BOT, "GIT_COMMITTER_EMAIL": f"{BOT}@users.noreply.github.com"}
BODY = (
    "Backport of #41 to `1.x`.\n\n"
    '<!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app",'
    '"target":"1.x","kind":"%s","onto":"%s","head":"%s"} -->'
)
REPORT = """<!-- backport:report v1 -->
### Backports

| Target | Result |
|---|---|
| `1.x` | ✅ #42 is open. |
| `2.x` | ❌ Conflicts in 1 file. |

<!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open",\
"branch":"backport-41-to-1.x","pull":42,%s"no_checks":true} -->

<!-- backport:target v1 {"repo":"acme/app","target":"2.x","state":"failed","by_label":true,\
"failed":true} -->

#### `2.x`

The details as they were.

<!-- backport:end v1 -->"""
MARKED = "<<<<<<< the target\nsize = 2\n=======\nsize = 8\n>>>>>>> the change\n"


def old_branch(world, source, files=FIX, name=BRANCH):
    git = world.git
    git.switch("1.x")
    git.write(files)
    message = f"Fix the pool (#41)\n\n(cherry picked from commit {source.merge_commit})"
    git.git("commit", "-am", message, env=AS_THE_BOT)
    return git.save(name)


def old_backport(world, source, kind="clean", files=FIX, name=BRANCH):
    body = BODY % (kind, world.git.tip("1.x"), old_branch(world, source, files, name))
    title, draft = "[Backport 1.x] Fix the pool", kind == "conflicts"
    return world.repo.open(name, "1.x", title, body=body, author=BOT, draft=draft)


def test_a_backport_is_known_by_its_marker_under_any_branch_name(world):
    source = world.merged()
    backport = old_backport(world, source, name="old/41/1.x")

    job = world.on(source)

    assert world.backports() == [backport] and "#42" in row(source, "1.x")
    assert job.outputs["created_pull_numbers"] == ""


def test_a_leftover_branch_is_known_as_ours_and_replaced(world):
    source = world.merged()
    old_branch(world, source)
    moved = world.git.commit("1.x", {"later": "x\n"})

    world.on(source)

    assert world.git.tip(f"{world.backport().head}^") == moved


def test_a_draft_with_markers_still_counts_as_failed_and_is_left_alone(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged()
    draft = old_backport(world, source, "conflicts", {"pool.ini": MARKED})
    head = draft.head_sha

    world.on(source, expect=1, on_conflict="draft", auto_merge_enabled=True)

    assert world.git.tip(BRANCH) == head and not draft.auto_merge


def test_a_report_is_edited_in_place_and_keeps_its_other_rows(world):
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    backport = old_backport(world, source)
    comment = source.comment(REPORT % "", by=BOT)

    world.on(backport.merge())

    assert report(source) == comment.body and "is open" not in row(source, "1.x")
    assert "Conflicts" in row(source, "2.x") and "The details as they were." in comment.body


def test_only_the_steps_that_a_report_lists_as_pending_are_tried_again(world):
    source = world.merged()
    backport = old_backport(world, source)
    source.comment(REPORT % '"pending":["labels"],', by=BOT)

    world.on(source, add_labels="ported", auto_merge_enabled=True)

    assert (backport.labels, backport.auto_merge) == (["ported"], None)


def test_a_note_is_not_said_again(world):
    pull = world.repo.propose(FIX)
    pull.comment("<!-- backport:note v1 welcome -->\nHello", by=BOT)

    world.on(pull, "opened", welcome_comment="Hello again")

    assert len(notes(pull)) == 1
