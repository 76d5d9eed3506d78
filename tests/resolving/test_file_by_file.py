"""What is kept, and what is shown, when only part of a change can be settled."""

import pytest

from backport.model.picks import Applied, Conflicted, Resolved
from backport.picking.message import picked_from
from backport.resolving.llm.resolver import ModelProposal
from tests.picking.local import forked
from tests.resolving.picks import picked, reasons
from tests.world import numbered

SHARED = {"easy": numbered(9), "hard.py": "A = 0\n\n\nsize = 4\n"}
ON_TARGET = {"easy": numbered(9, l2="own"), "hard.py": "import os\nA = 0\n\n\nsize = 2\n"}
EASY, HARD = {"easy": numbered(9, l3="fix")}, {"hard.py": "A = 0\n\n\nsize = 8\n"}


@pytest.fixture(autouse=True)
def branches(history):
    forked(history, SHARED, ON_TARGET)


def test_a_hard_file_leaves_the_others_settled(history):
    fix = history.commit("main", EASY | HARD)

    result, draft = picked(history, fix), picked(history, fix, commit_markers=True)

    for each in (result, draft):
        assert [file.path for file in each.files] == ["hard.py"]
        assert [resolution.path for resolution in each.resolutions] == ["easy"]
    assert reasons(result) == ["both sides changed the same lines"]
    assert history.read(draft.head, "easy") == numbered(9, l2="own", l3="fix")
    assert "<<<<<<< the target\nsize = 2\n" in history.read(draft.head, "hard.py")
    (clash,) = result.files[0].clashes
    assert (clash.ours_line, clash.base_line, clash.theirs_line) == (5, 4, 4)


def test_the_commit_that_blocks_is_the_one_shown(history):
    first, second = history.commit("main", EASY), history.commit("main", HARD)

    result = picked(history, first, second)

    assert (result.first.change.tip, result.conflict.change.tip) == (first, second)
    assert [file.path for file in result.files] == ["hard.py"]


def test_a_conflicting_edit_that_a_later_commit_undoes_is_no_conflict(history):
    first = history.commit("main", HARD | {"new": "x\n"}, "Add new")
    second = history.commit("main", SHARED, "Undo the size", author="other <other@example.com>")

    result = picked(history, first, second, resolve=False)

    assert isinstance(result, Applied) and result.as_one_commit
    assert history.git("diff", "--name-only", "1.x", result.head) == "new"
    message = history.message(result.head)
    assert message.startswith("Add new\n") and picked_from(message) == {first, second}
    assert "Co-authored-by: other <other@example.com>" in message


def test_commits_that_do_not_add_up_to_the_whole_are_not_carried_as_it(history):
    first = history.commit("main", HARD)
    history.commit("main", {"skipped": "x\n"})
    last = history.commit("main", SHARED | {"new": "x\n"})

    assert isinstance(picked(history, first, last), Conflicted)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"easy": None}, None),
        ({"easy": None, "moved/easy": "rewritten\n"}, "the change may have moved the file"),
    ],
)
def test_a_deleted_file_goes_unless_it_may_have_moved(history, change, reason):
    result = picked(history, history.commit("main", change))

    if reason:
        assert reasons(result) == [reason]
    else:
        assert history.read(result.head, "easy") is None
        assert result.resolutions[0].rules == ("deleted-file",)


def test_a_deleted_file_stays_if_the_target_defines_more_in_it(history):
    history.commit("1.x", {"hard.py": SHARED["hard.py"] + "def own(): ...\n"})

    result = picked(history, history.commit("main", {"hard.py": None}))

    assert reasons(result) == ["only the target's version defines"]


@pytest.mark.parametrize(("line", "kind"), [(b"size = 6\n", Resolved), (b"size = (\n", Conflicted)])
def test_the_model_comes_last_and_passes_the_same_checks(history, line, kind):
    asked = []

    def model(question):
        asked.extend(file.path for file in question.files)
        content = question.files[0].ours.replace(b"size = 2\n", line)
        return {"hard.py": ModelProposal("small", content, (line,))}

    result = picked(history, history.commit("main", EASY | HARD), model=model)

    assert asked == ["hard.py"] and isinstance(result, kind)
    if kind is Conflicted:
        assert reasons(result)[-1] == "the result would have a syntax error"
    else:
        assert [each.model for each in result.resolutions] == ["", "small"]
