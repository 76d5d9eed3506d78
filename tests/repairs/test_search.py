"""`repairs` in `backport try` and `backport missing`, which must agree."""

import json

import pytest

from tests.arrivals.scenes import BEFORE, merge_pull, picked, reverting
from tests.audit.test_missing import missing
from tests.project.test_benchmarks import benchmark
from tests.terminal import backport
from tests.world import numbered

CHARGED = {"app.py": numbered(30, l5="charge(card, amount, retries=3)")}
MENDED = {"app.py": numbered(30, l5="charge(card, amount, retries=0)")}
ELSEWHERE = {"guard.py": "guard()\n"}
DAY = 86400


@pytest.fixture
def git(history):
    history.old = history.commit("main", BEFORE, "Start (#7)")
    history.branch("1.x")
    history.commit("1.x", {"VERSION": "1\n"}, "Open 1.x")
    history.fix = history.commit("main", CHARGED, "Charge again (#41)")
    history.copy = history.commit("1.x", CHARGED, picked(history.fix, "Charge again (#57)"))
    return history


def repairs(git, commit, *flags):
    tried = json.loads(backport(git, "try", commit, "--onto", "1.x", "--json")[1])["repairs"]
    listed = {each["commit"]: each["repairs"] for each in missing(git, *flags)["missing"]}
    assert listed.get(commit, []) == tried
    return [(each["commit"], each["evidence"]) for each in tried]


@pytest.mark.parametrize(
    ("files", "message", "evidence"),
    [
        (ELSEWHERE, "Guard it\n\nFixes: {fix:.9}", "names"),
        (ELSEWHERE, "Guard it\n\nFixes #41", "names"),
        (ELSEWHERE, "Guard it\n\nA regression from #57.", "names"),
        (MENDED, "Charge once\n\nFollow-up to #41", "names"),
        (MENDED, "Fix the double charge", "rewrites"),
        (BEFORE, reverting("{fix}"), "reverts"),
        (BEFORE, 'Revert "Charge again"', "reverts"),
        (BEFORE, "Roll back the second charge", "reverts"),
        (MENDED, "Charge once, as #41 discussed", None),
        (ELSEWHERE, "Fix something else", None),
    ],
)
def test_the_evidence(git, files, message, evidence):
    later = git.commit("main", files, message.format(fix=git.fix))

    assert repairs(git, later) == [(git.fix, evidence)] * bool(evidence)


def test_a_rewrite_counts_only_soon_afterwards(git):
    git.clock += 31 * DAY

    assert repairs(git, git.commit("main", MENDED, "Fix the double charge")) == []


def test_a_limit_on_the_list_does_not_hide_what_was_repaired(git):
    later = git.commit("main", MENDED, "Fix the double charge")

    assert repairs(git, later, "--since", git.fix) == [(git.fix, "rewrites")]


def test_what_the_branch_does_not_have_needs_no_repair(git):
    git.commit("1.x", BEFORE, reverting(git.copy))

    assert repairs(git, git.commit("main", MENDED, "Fix it\n\nFollow-up to #41")) == []


def test_a_merged_pull_request_is_known_by_its_merge(git):
    own, merge = merge_pull(git, "main", 42, "Add a", ({"a.py": "a\n"}, "A"))
    git.commit("1.x", {"a.py": "a\n"}, picked(own))
    later = git.commit("main", ELSEWHERE, "Follow-up to #42")

    assert repairs(git, later) == [(merge, "names")]


@pytest.mark.parametrize("words", ["Fixes: {old:.9}", "A regression from #7"])
def test_a_commit_from_before_the_cut_counts_for_code_until_the_branch_reverts_it(git, words):
    message = f"Mend it\n\n{words.format(old=git.old)}"
    later = git.commit("main", ELSEWHERE, message)
    assert repairs(git, later) == [(git.old, "names")]
    assert repairs(git, git.commit("main", {"tests/a.py": "a\n"}, message)) == []

    git.commit("1.x", {"app.py": None}, reverting(git.old))
    assert repairs(git, later) == []


def test_the_benchmark_counts_what_it_says(git, tmp_path):
    other = git.commit("main", ELSEWHERE, "Add a guard")
    later = git.commit("main", MENDED, "Fix the double charge")
    (tmp_path / "cases").write_text(f"{other} {git.copy} left\n{later} {git.copy} rewrites\n")

    assert benchmark("benchmarks.repairs", git.path, tmp_path / "cases").splitlines()[2:] == [
        "| left | 1 | 0 | 0 | 0 | 1 | 0 |",
        "| rewrites | 1 | 0 | 0 | 1 | 0 | 0 |",
    ]


def test_a_bot_that_quotes_another_projects_fixes_repairs_nothing(git):
    message = "Bump charge\n\nRelease notes: fix a regression from #41."

    assert repairs(git, git.commit("main", MENDED, message, author="robot[bot] <r@b>")) == []
