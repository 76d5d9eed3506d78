"""A person's resolution on another branch."""

import json

import pytest

from backport.model.picks import Conflicted, Resolved, Sibling
from tests.picking.local import forked
from tests.resolving.picks import picked, reasons
from tests.standin.chat import answer, says
from tests.terminal import backport
from tests.world import numbered

OLD, BY_HAND = numbered(30, l5="size(2)"), numbered(30, l5="size(2, safe)")


@pytest.fixture
def fix(history):
    """It conflicts in the same way with `1.x` and `2.x`."""
    forked(history, {"a": OLD, "b": OLD}, {"1": "x\n"})
    history.branch("2.x")
    history.commit("main", {"a": numbered(30, l5="size(4)")})
    return history.commit("main", {"a": numbered(30, l5="size(4, safe)")}, "Be safe")


def by_hand(history, files, *sources, branch="2.x"):
    lines = "".join(f"\n(cherry picked from commit {source})" for source in sources)
    return history.commit(branch, files, f"By hand\n{lines}")


def on_2x(*commits, **fields):
    return [Sibling("2.x", 57, commits, **fields)]


@pytest.mark.parametrize("named", [True, False])
def test_a_sibling_settles_a_true_overlap(history, fix, named):
    sibling = by_hand(history, {"a": BY_HAND}, *[fix] * named)

    result = picked(history, fix, siblings=on_2x(sibling))

    assert history.read(result.head, "a") == BY_HAND
    (resolution,) = result.resolutions
    assert resolution.sibling.pull == 57 and resolution.clashes[0].result == b"size(2, safe)\n"
    assert fix in history.message(result.head)


def test_the_rules_are_tried_on_top_of_a_sibling(history, fix):
    history.commit("1.x", {"a": numbered(30, l4="own", l5="size(2)")})

    result = picked(history, fix, siblings=on_2x(by_hand(history, {"a": BY_HAND}, fix)))

    assert history.read(result.head, "a") == numbered(30, l4="own", l5="size(2, safe)")
    assert result.resolutions[0].rules == ("touching-edits",)


def test_markers_rule_a_sibling_out_until_a_person_removes_them(history, fix):
    draft = by_hand(
        history, {"a": BY_HAND, "b": "<<<<<<< the target\nx\n>>>>>>> the change\n"}, fix
    )
    finished = history.commit("2.x", {"b": OLD}, "Resolve the conflicts")

    assert "it holds conflict markers" in reasons(picked(history, fix, siblings=on_2x(draft)))
    assert isinstance(picked(history, fix, siblings=on_2x(draft, finished)), Resolved)


@pytest.mark.parametrize("names", ["both", "one", "none"])
def test_only_this_source_is_taken_from_a_squashed_batch(history, fix, names):
    other = history.commit("main", {"b": "other\n"})
    files = {"a": numbered(30, l5="size(2, safe)", l20="other"), "b": "other\n"}
    squash = by_hand(history, files, *{"both": [fix, other], "one": [fix], "none": []}[names])

    result = picked(history, fix, siblings=on_2x(squash))

    assert [history.read(result.head, path) for path in "ab"] == [BY_HAND, OLD]


@pytest.mark.parametrize("known_by", ["message", "caller"])
def test_a_squashed_chain_does_not_bring_its_prerequisite(history, fix, known_by):
    sources = [history.tip(f"{fix}^"), fix] * (known_by == "message")
    squash = by_hand(history, {"a": numbered(30, l5="size(4, safe)")}, *sources)

    result = picked(history, fix, siblings=on_2x(squash, has_other_sources=known_by == "caller"))

    assert "its edit cannot be told from another change's" in reasons(result)


def test_the_commits_of_a_batch_around_it_are_left_alone(history, fix):
    commits = (
        by_hand(history, {"a": numbered(30, l5="size(2)", l20="before")}, "1" * 40),
        by_hand(history, {"a": numbered(30, l5="size(2, safe)", l20="before")}, fix),
        by_hand(history, {"a": numbered(30, l5="size(3, safe)", l20="before")}, "2" * 40),
    )

    assert history.read(picked(history, fix, siblings=on_2x(*commits)).head, "a") == BY_HAND


def test_an_adaptation_elsewhere_in_the_file_comes_along(history, fix):
    adapted = numbered(30, l5="size(2, shim)", l20="define shim")

    result = picked(history, fix, siblings=on_2x(by_hand(history, {"a": adapted}, fix)))

    assert history.read(result.head, "a") == adapted


def test_a_squashed_sibling_serves_several_commits(history, fix):
    second = history.commit("main", {"a": numbered(30, l5="size(4, safer)")})
    wanted = numbered(30, l5="size(2, safer)")

    result = picked(
        history, fix, second, siblings=on_2x(by_hand(history, {"a": wanted}, fix, second))
    )

    assert result.as_one_commit and history.read(result.head, "a") == wanted


def test_a_sibling_that_cannot_be_read_leaves_an_ordinary_conflict(history, fix):
    result = picked(history, fix, siblings=on_2x("1" * 40))

    assert isinstance(result, Conflicted) and "it could not be read" in reasons(result)


def tried(history, fix, *flags):
    code, out, _ = backport(history, "try", fix, "--onto", "1.x", "--json", *flags)
    head = json.loads(out)["head"]
    return code, head and history.read(head, "a")


def test_try_takes_the_nearest_branch_and_no_unmerged_backport(history, fix):
    history.branch("3.x", f"{fix}^")
    for unmerged in ("backport-41-to-2.x", "my-attempt"):
        history.branch(unmerged, "2.x")
        by_hand(history, {"a": BY_HAND}, fix, branch=unmerged)
    history.commit("2.x", {"2": "x\n"})
    assert tried(history, fix) == (1, None)

    history.commit("3.x", {"a": OLD})
    by_hand(history, {"a": numbered(30, l5="size(2, safe, far)")}, fix, branch="3.x")
    by_hand(history, {"a": BY_HAND}, fix)

    assert tried(history, fix) == (0, BY_HAND)
    assert tried(history, fix, "--no-resolve") == (1, None)


def test_try_reuses_the_commits_that_it_is_given(history, fix):
    first = history.commit("2.x", {"a": numbered(30, l5="unfinished")})
    second = history.commit("2.x", {"a": BY_HAND})
    history.branch("2.x", f"{first}^")

    assert tried(history, fix, "--reuse", second, first) == (0, BY_HAND)


def test_try_follows_the_workflows_policy(history, fix):
    step = "{uses: ./, with: {conflict_paths: a -> take-source}}"
    history.write({"backport.yml": f"jobs: {{backport: {{steps: [{step}]}}}}\n"})

    assert tried(history, fix, "--workflow", "./backport.yml") == (0, history.read(fix, "a"))


def test_try_asks_the_model_when_no_sibling_helps(history, fix, chat):
    chat.replies = [says(answer("size(2, safe)"))]

    assert tried(history, fix, "--resolver-url", chat.url, "--resolver-model", "m") == (0, BY_HAND)


def test_try_finds_a_backport_that_was_picked_from_another_backport(history, fix):
    history.branch("3.x", f"{fix}^")
    first = by_hand(history, {"a": history.read(fix, "a")}, fix, branch="3.x")
    history.commit("2.x", {"a": BY_HAND}, f"[2.x] be SAFE\n\n(cherry picked from commit {first})")

    assert tried(history, fix) == (0, BY_HAND)


@pytest.mark.parametrize("onto", ["1.x", "1.x~0"])
def test_try_orders_siblings_by_version_and_not_by_where_they_forked(history, fix, onto):
    history.branch("3.x", "2.x")
    by_hand(history, {"a": numbered(30, l5="size(2, safe, far)")}, fix, branch="3.x")
    history.branch("2.x", f"{fix}^")
    history.commit("2.x", {"a": OLD})
    by_hand(history, {"a": BY_HAND}, fix)

    assert tried(history, fix, "--onto", onto) == (0, BY_HAND)
