"""What `backport try` says of a change that the branch has, or had."""

import json
import resource
import signal
import subprocess

from tests.arrivals.scenes import ADAPTED, BEFORE, picked, reverting, start
from tests.standin.history import SEALED
from tests.standin.runner import ROOT
from tests.terminal import COMMAND, backport


def tried(history, fix):
    status, text, _ = backport(history, "try", fix, "--onto", "1.x")
    answer = json.loads(backport(history, "try", fix, "--onto", "1.x", "--json")[1])
    return status, " ".join(text.split()), answer


def test_a_certain_copy_makes_the_change_present(history):
    fix = start(history)
    copy = history.commit("1.x", ADAPTED, picked(fix))

    status, text, answer = tried(history, fix)

    assert (status, answer["status"], answer["head"]) == (0, "present", None)
    assert answer["copy"] == {"commit": copy, "evidence": "named", "certain": True}
    assert f"arrived as {copy[:10]}" in text


def test_a_likely_copy_leaves_the_conflict_standing(history):
    fix = start(history)
    copy = history.commit("1.x", ADAPTED, "Fix the charge (#41) (#57)")

    status, text, answer = tried(history, fix)

    assert (status, answer["status"], answer["copy"]["certain"]) == (1, "conflicted", False)
    assert f"probably arrived as {copy[:10]}" in text


def test_a_copy_that_left_code_out_names_the_files(history):
    start(history)
    fix = history.commit("main", {"a.py": "a = 1\n", "b.py": "b = 1\n"})
    history.commit("1.x", {"a.py": "a = 1\n"}, picked(fix))

    _, text, answer = tried(history, fix)

    assert (answer["status"], answer["copy"]["left_out"]) == ("applied", ["b.py"])
    assert "The edits to b.py seem to be left out." in text


def test_a_reverted_copy_is_told_and_picked_again(history):
    fix = start(history)
    copy = history.commit("1.x", ADAPTED, picked(fix))
    revert = history.commit("1.x", BEFORE, reverting(copy))

    status, text, answer = tried(history, fix)

    assert (status, answer["status"], answer["copy"]) == (0, "applied", None)
    assert f"{revert[:10]} reverted it" in text


def test_a_name_that_is_a_tag_and_a_branch_is_pointed_out(history):
    fix = start(history)
    assert "both a tag" not in tried(history, fix)[1]
    history.git("tag", "1.x", "main~")

    assert "the tag was taken" in tried(history, fix)[1]
    assert "refs/heads/1.x" in backport(history, "try", fix, "--onto", "1.x", "--json")[2]


def test_no_room_for_temporary_files_is_one_clear_error(history):
    def forbid_writing():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    done = subprocess.run(
        [*COMMAND, "try", start(history), "--onto", "1.x"],
        cwd=history.path,
        env=SEALED | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=forbid_writing,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 2
    assert done.stderr.startswith("backport: Could not write temporary files.")
