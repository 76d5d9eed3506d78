"""The benchmarks count what they say."""

from tests.arrivals.scenes import ADAPTED, picked, start
from tests.project.test_benchmarks import benchmark


def test_each_backport_is_tried_in_five_scenes(history):
    history.commit("1.x", ADAPTED, picked(start(history), "Fix the charge (#41) (#57)"))

    assert benchmark("benchmarks.arrivals", history.path).splitlines()[2:7] == [
        "| The backport | 1 | 0 | 0 |",
        "| Without its cherry-pick line | 0 | 1 | 0 |",
        "| Reverted | 0 | 0 | 1 |",
        "| Backed out by hand | 0 | 0 | 1 |",
        "| Its parent | 0 | 0 | 1 |",
    ]


def test_missing_is_compared_with_git(history):
    history.commit("1.x", ADAPTED, picked(start(history)))
    history.commit("main", {"b": "b\n"})

    lines = benchmark("benchmarks.missing", history.path, "main", "1.x", "--rounds=1").splitlines()

    assert [line.rpartition(" ")[2] for line in lines[:4]] == ["2", "1", "0", "0"]
