"""A clean pick is compared with the change that it came from."""

import pytest

from backport.model.commits import Landed
from backport.model.options import PickOptions
from backport.model.picks import Applied, ChangedLines, Comparison, PathPair
from backport.picking.compare import compare
from backport.picking.replay import pick
from backport.text.conflicts import comparison_warnings
from tests.picking.local import forked, opened, started_commands
from tests.world import numbered

FAITHFUL = Comparison(shares_files=True)
UNION = {".gitattributes": "NEWS merge=union\n"}
MODULES = {f"lib/m{n}.py": f"module {n}\n" * 20 + numbered(9) for n in range(3)}
MOVED = {"lib": None} | {path.replace("lib", "src"): text for path, text in MODULES.items()}


def compared(history, change, by_hand=None, **options):
    onto, commit = history.tip("1.x"), history.commit("main", change)
    head = by_hand and history.commit("1.x", by_hand)
    with opened(history) as repo:
        landed = Landed.of(repo.objects.commit(commit))
        if not head:
            picked = pick(repo, landed, onto, PickOptions(resolve=False, **options))
            assert isinstance(picked, Applied)
            head = picked.head
        return compare(repo, landed, onto, head)


def test_a_union_merge_that_brings_a_neighbouring_line_is_named(history):
    forked(history, UNION | {"NEWS": "- old\n"}, {"v": "1\n"}, {"NEWS": "- old\n- feature\n"})

    found = compared(history, {"NEWS": "- old\n- feature\n- fix\n"})

    assert found.foreign == (ChangedLines("NEWS", added=("- feature",)),) and not found.lacking
    assert comparison_warnings(found) == [
        "⚠️ In `NEWS`, the backport adds 1 line (`- feature`), which the original change did not. "
        "Check this before you merge."
    ]


def test_a_foreign_line_is_found_in_a_file_that_the_source_renames(history):
    old = numbered(20)
    union = {".gitattributes": "NEWS* merge=union\n"}
    forked(history, union | {"NEWS": old}, {"v": "1\n"}, {"NEWS": old + "- feature\n"})

    found = compared(history, {"NEWS": None, "NEWS.md": old + "- feature\n- fix\n"})

    assert found.foreign == (ChangedLines("NEWS.md", added=("- feature",)),)


def test_a_backport_that_keeps_a_deleted_line_is_named(history):
    forked(history, {"NEWS": "a\nwrong\n"}, {"NEWS": "a\nwrong\nown\n"})

    found = compared(history, {"NEWS": "a\n", "other": "x\n"}, by_hand={"other": "x\n"})

    assert found.lacking == (ChangedLines("NEWS", removed=("wrong",)),) and not found.foreign
    assert "removed 1 line (`wrong`), which the backport does not" in comparison_warnings(found)[0]


@pytest.mark.parametrize(
    ("on_target", "change"),
    [
        ({"f": numbered(30, l20="own")}, {"f": numbered(30, l3="fix")}),
        ({"f": numbered(30, l20="half")}, {"f": numbered(30, l3="fix", l20="half")}),
        ({"f": numbered(30, l20="own")}, {"f": None, "g": numbered(30, l3="fix")}),
        ({"g": "had it\n"}, {"g": "had it\n", "f": numbered(30, l3="fix")}),
        # The source moves a line, and the target has already taken it out.
        (
            {"f": numbered(30).replace("line 3\n", "")},
            {"f": numbered(30).replace("line 3\n", "") + "line 3\n"},
        ),
    ],
    ids=["drift", "partly there", "source renames", "one file there", "half a move"],
)
def test_an_ordinary_pick_has_no_warning(history, on_target, change):
    forked(history, {"f": numbered(30)}, on_target)

    assert compared(history, change) == FAITHFUL


def test_following_the_targets_line_endings_is_no_difference(history):
    forked(history, {"f": numbered(30)}, {"f": numbered(30).replace("\n", "\r\n")})

    assert compared(history, {"f": numbered(30, l3="fix")}, ignore_line_ends=True) == FAITHFUL


def test_both_names_of_a_file_or_folder_are_given(history):
    renamed = {"a.py": None, "b.py": numbered(41)}
    forked(history, MODULES | {"a.py": numbered(40)}, MOVED | renamed)
    edits = {path: text + "the same edit\n" for path, text in MODULES.items()}

    found = compared(history, edits | {"a.py": numbered(40, l2="fix"), "lib/new.py": ""})

    names = ["m0.py", "m1.py", "m2.py", "new.py"]
    in_folder = (PathPair(f"lib/{name}", f"src/{name}") for name in names)
    assert found.renamed == (PathPair("a.py", "b.py"), *in_folder)
    assert not found.foreign and not found.lacking
    assert "`a.py` was made in `b.py`" in comparison_warnings(found)[0]


def test_the_targets_own_file_that_follows_a_moved_folder_is_named(history):
    forked(history, MODULES, {"lib/own.py": "only here\n"})

    found = compared(history, MOVED)

    assert found.also_moved == (PathPair("lib/own.py", "src/own.py"),) and not found.foreign


@pytest.mark.parametrize(
    ("by_hand", "files", "content"),
    [
        ({"unrelated": "x\n"}, False, False),
        ({"unrelated": "size = 8\n"}, False, False),
        ({"pool": "size = 2\n# later\n"}, True, False),
        ({"pool": "size = 8\n"}, True, True),
    ],
)
def test_a_persons_branch_is_judged_by_what_it_holds(history, by_hand, files, content):
    forked(history, {"pool": "size = 4\n"}, {"pool": "size = 2\n"})

    found = compared(history, {"pool": "size = 8\n"}, by_hand)

    assert found.shares_files == files
    assert bool(found.lacking) != content


def test_another_binary_file_is_foreign(history):
    forked(history, {"logo": b"\0old"}, {"v": "1\n"})

    found = compared(history, {"logo": b"\0new"}, by_hand={"logo": b"\0other"})

    assert found.foreign[0].path == "logo" and found.foreign[0].added[0].startswith("(not text")


def test_many_files_take_few_processes_and_few_sentences(history):
    def files(text):
        return {f"d{n}/NEWS": f"{n}\n{text}" for n in range(40)}

    forked(history, UNION | files(""), {"v": "1\n"}, files("`@all`\n"))

    with started_commands() as commands:
        warnings = comparison_warnings(compared(history, files("`@all`\nfix\n")))

    assert len(commands) < 15
    assert len(warnings) == 6 and "35 more files" in warnings[-1] and "`` `@all` ``" in warnings[0]
