"""The benchmarks of `missing` and of arrivals count what they say."""

from tests.arrivals.scenes import ADAPTED, picked, reverting, start
from tests.project.test_benchmarks import benchmark


def test_missing_is_compared_with_git(history):
    history.commit("1.x", ADAPTED, picked(start(history)))
    for name in "abcd":
        history.commit("main", {name: f"{name}\n"}, f"Add {name} (#{ord(name)})")
    history.commit("1.x", {"a": "adapted\n"}, "Backport of #97")
    history.commit("1.x", {"b": None}, reverting(history.commit("1.x", {"b": "b\n"})))

    table = benchmark("benchmarks.missing_speed", history.path, "main:1.x", "--rounds", "1")

    assert table.splitlines()[2].startswith("| main to 1.x | 4 | 1 | 1 | 1 | ")


def test_each_backport_is_tried_in_every_scene(history):
    start(history)
    fix = history.commit("main", {"a.py": "a = 1\n", "b.py": "b = 1\n"}, "Fix (#42)")
    history.commit("1.x", {"a.py": "a = 2\n", "b.py": "b = 2\n"}, picked(fix, "Fix (#42) (#57)"))

    assert benchmark("benchmarks.arrivals", history.path).splitlines()[2:9] == [
        "| The backport | 1 | 0 | 0 |",
        "| Without its cherry-pick line | 0 | 1 | 0 |",
        "| Reverted | 0 | 0 | 1 |",
        "| Backed out by hand | 0 | 0 | 1 |",
        "| Its parent | 0 | 0 | 1 |",
        "| With one code file taken out | 0 | 1 | 0 |",
        "| With one code file backed out later | 0 | 1 | 0 |",
    ]
