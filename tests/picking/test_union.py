"""`merge=union` may keep both sides' additions. It may not hide a true clash."""

import pytest

from backport.model.picks import Applied, Conflicted
from backport.text.recipes import Places, reproduce
from tests.picking.local import forked
from tests.resolving.picks import picked

UNION = {".gitattributes": "* merge=union\n"}


@pytest.mark.parametrize(
    ("before", "on_target", "after"),
    [
        ("size = 4\n", "size = 2\n", "size = 8\n"),
        ("size = 4\n", "size = 2\n", ""),
        ("", "size = 2\n", "size = 8\n"),
        ("size: 4\n", "size: 2\n", "size: 4\nlimit: 3\n"),
        ("- typo\n", "- tipo\n", "- mended\n"),
    ],
)
def test_a_clash_that_a_union_would_hide_is_a_conflict(history, before, on_target, after):
    old, own, new = (f"a\n{lines}b\n" for lines in (before, on_target, after))
    forked(history, UNION | {"list": old, "log": "a\n"}, {"list": own, "log": "a\nown\n"})
    fix = history.commit("main", {"list": new, "log": "a\nfix\n"})

    result = picked(history, fix, resolve=False)

    assert isinstance(result, Conflicted) and [file.path for file in result.files] == ["list"]
    recipe = reproduce(result.conflict, Places("", "", "1.x", "trial"), ignore_line_ends=False)
    history.run("bash", "-c", recipe)
    assert "list" in history.git("diff", "--name-only", "--diff-filter=U").split()


@pytest.mark.parametrize(("own", "new"), [("- own", "- fix"), ("Fixed: a leak", "Fixed: a crash")])
def test_entries_that_both_sides_add_are_both_kept(history, own, new):
    forked(history, UNION | {"list": "a\n"}, {"list": f"a\n{own}\n"})

    result = picked(history, history.commit("main", {"list": f"a\n{new}\n"}))

    assert isinstance(result, Applied) and history.read(result.head, "list") == f"a\n{own}\n{new}\n"
