"""The benchmarks count what they say."""

import subprocess
import sys

from tests.standin.runner import ROOT
from tests.world import DRIFT, FIX, numbered


def benchmark(*args):
    command = [sys.executable, "-m", *map(str, args)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_the_replay_finds_and_judges_backports(world):
    def backported(change, as_made):
        source = world.git.commit("main", change)
        world.git.commit("1.x", as_made, f"Fix\n\n(cherry picked from commit {source})")

    backported({"a": "x\n"}, {"a": "x\n"})
    world.git.commit("main", {"notes.txt": numbered(30, l2="feature")})
    backported(
        {"notes.txt": numbered(30, l2="feature", l3="fix")}, {"notes.txt": numbered(30, l3="fix")}
    )
    world.git.commit("1.x", DRIFT)
    backported(FIX, FIX)

    assert benchmark("benchmarks.replay", world.git.path).splitlines() == [
        "Clean picks equal to plain git's: 1 of 1 (100.0%)",
        "Conflicts resolved: 1 of 2 (50.0%)",
        "Resolutions that agree with the maintainers': 1 of 1 (100.0%)",
        "  by rules: 1 of 1 (100.0%)",
        "  rule touching-edits: 1 of 1 (100.0%)",
        "Conflicts with prerequisites found, and confirmed by plain git: 1 of 2 (50.0%)",
        "Wrong: 0. Skipped, as the clone lacks an object: 0.",
    ]


def test_the_replay_counts_a_file_that_was_edited_elsewhere(world):
    old = "".join(f"The sentence numbered {n}.\n" for n in range(9))
    world.everywhere({"old.txt": old, "also.txt": "x\n"})
    world.git.commit("main", {"old.txt": None, "new.txt": old + numbered(90)})
    fixed = old.replace("numbered 4", "mended")
    source = world.git.commit("main", {"new.txt": fixed + numbered(90)})
    by_hand = {"old.txt": fixed, "also.txt": "y\n"}
    world.git.commit("1.x", by_hand, f"Fix\n\n(cherry picked from commit {source})")

    lines = benchmark("benchmarks.replay", world.git.path, "--moves-only", "--quick").splitlines()

    assert "Resolutions that agree with the maintainers': 0 of 1 (0.0%)" in lines
    assert "Edits made in another file, which we name: 1 of 1 (100.0%)" in lines


def test_the_speed_benchmark_compares_with_plain_git():
    rows = benchmark("benchmarks.speed", "--scenes", "300", "--rounds", "1").splitlines()[2:]

    assert [row.split(" | ")[1] for row in rows] == ["backport", "plain git"]


def test_try_is_timed_apart_for_clean_and_conflicting_picks(world):
    for change in ({"a": "x\n"}, FIX):
        world.git.commit("1.x", DRIFT)
        source = world.git.commit("main", change)
        world.git.commit("1.x", change, f"Fix\n\n(cherry picked from commit {source})")

    rows = benchmark("benchmarks.try_speed", world.git.path).splitlines()[2:]

    assert [row.split(" | ")[:2] for row in rows] == [["| applied", "1"], ["| conflicted", "1"]]


def test_the_audit_and_the_refresh_check_their_results():
    sizes = ("--audit", "40", "--refresh", "2", "--rounds", "1")

    rows = benchmark("benchmarks.following", *sizes).splitlines()[2:]

    assert [row.split(" | ")[0] for row in rows] == ["| audit of 40", "| refresh of 2"]
