"""`backport missing`."""

import json
from copy import copy as duplicate

import pytest

from tests.arrivals.scenes import (
    ADAPTED,
    BEFORE,
    EDITED,
    FIXED,
    merge_pull,
    picked,
    reverting,
    start,
)
from tests.standin.history import History
from tests.terminal import backport, on_github
from tests.world import numbered


def missing(git, *flags, source="main", target="1.x", **env):
    args = ("missing", "--from", source, "--to", target, "--json", *flags)
    status, out, err = backport(git, *args, **env)
    assert status == 0, err
    return json.loads(out)


def ids(answer):
    return [[each["commit"] for each in answer[key]] for key in ("missing", "probably")]


def test_adapted_copies_are_not_missing_and_likely_ones_are_set_apart(history):
    fix = start(history)
    likely = history.commit("main", {"b": "b\n"}, "Add b (#42)")
    lacked = history.commit("main", {"c": "c\n"}, "Add c (#43)")
    history.commit("1.x", ADAPTED, picked(fix))
    copy = history.commit("1.x", {"b": "adapted\n"}, "Add b (#42) (#58)")

    assert missing(history) == {
        "missing": [{"commit": lacked, "subject": "Add c (#43)", "pull": 43, "repairs": []}],
        "probably": [
            {
                "commit": likely,
                "subject": "Add b (#42)",
                "pull": 42,
                "repairs": [],
                "copy": {
                    "commit": copy,
                    "evidence": "claimed",
                    "certain": False,
                    "left_out": ["b"],
                },
            }
        ],
    }


def test_two_backports_of_one_source_are_the_same_change(history):
    fix = start(history)
    other = history.commit("main", {"b": "b\n"}, "Add b (#42)")
    history.branch("2.x", "1.x")
    history.commit("1.x", ADAPTED, picked(fix))
    history.commit("2.x", EDITED, picked(fix, "In other words"))
    only = history.commit("1.x", {"b": "b\n"}, picked(other, "[1.x] Add b (#58)"))

    answer = missing(history, source="1.x", target="2.x")

    assert ids(answer) == [[only], []]
    assert answer["missing"][0]["pull"] == 42


def test_a_reverted_pair_is_missing_only_as_a_revert_of_what_the_branch_has(history):
    fix = start(history)
    revert = history.commit("main", BEFORE, reverting(fix))
    assert ids(missing(history)) == [[], []]

    copy = history.commit("1.x", ADAPTED, picked(fix))
    assert ids(missing(history)) == [[revert], []]

    history.commit("1.x", BEFORE, reverting(copy))
    assert ids(missing(history)) == [[], []]

    history.commit("main", FIXED, reverting(revert))
    assert ids(missing(history)) == [[fix], []]


def test_a_revert_that_does_more_or_less_than_revert_stays_listed(history):
    fix = start(history)
    more = history.commit("main", BEFORE | {"new.py": "x\n"}, reverting(fix))
    two = history.commit("main", {"a.py": "a\n", "b.py": "b\n"}, "Add two")
    less = history.commit("main", {"a.py": None}, reverting(two))

    assert ids(missing(history)) == [[more, two, less], []]


def test_the_commits_of_a_merged_pull_request_go_together(history):
    history.commit("1.x", FIXED, picked(start(history)))
    *own, merge = merge_pull(history, "main", 42, "Two", ({"a": "a\n"}, "A"), ({"b": "b\n"}, "B"))

    assert [(each["commit"], each["pull"]) for each in missing(history)["missing"]] == [
        (commit, 42) for commit in own
    ]
    text = backport(history, "missing", "--from", "main", "--to", "1.x", "--markdown")[1]
    assert text.endswith(f":\n\n- #42 Two ({own[0][:10]} and 1 more, by author)\n")

    history.commit("1.x", {"a": "a, adapted\n", "b": "b, adapted\n"}, picked(merge))
    assert ids(missing(history)) == [[], []]


def test_a_change_inside_a_larger_commit_is_not_missing(history):
    start(history)
    history.commit("1.x", FIXED | {"other": "x\n"}, "Many things")

    assert "has every change" in backport(history, "missing", "--from", "main", "--to", "1.x")[1]


def test_a_copy_that_was_merged_back_still_counts(history):
    history.commit("1.x", ADAPTED, picked(start(history)))
    history.merge("main", "1.x", FIXED)

    assert ids(missing(history)) == [[], []]


def test_since_takes_a_ref_or_a_date(history):
    fix = start(history)
    history.clock += 3 * 86400
    later = history.commit("main", {"b": "b\n"})

    assert ids(missing(history, "--since", fix)) == [[later], []]
    assert ids(missing(history, "--since", "2023-11-16")) == [[later], []]
    assert ids(missing(history, "--since", "2023-11-01")) == [[fix, later], []]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [(("--since", "2023-13-01"), "is not a date"), (("--to", "9.x"), "named `9.x`")],
)
def test_a_slip_is_named(history, flags, complaint):
    start(history)
    status, _, err = backport(history, "missing", "--from", "main", "--to", "1.x", *flags)

    assert status == 2 and complaint in err


@pytest.mark.parametrize(
    "command", [("missing", "--from", "main", "--to", "1.x"), ("notes", "main..1.x")]
)
def test_a_shallow_clone_gives_no_all_clear(history, tmp_path, command):
    history.commit("1.x", FIXED, picked(start(history)))
    clone = History(tmp_path / "outer")
    clone.git("clone", "-q", "--depth=1", "--no-single-branch", f"file://{history.path}", "inner")
    clone.path /= "inner"

    status, out, err = backport(clone, *command)

    assert status == 2 and "incomplete" in out and "--unshallow" in err
    assert "shallow" in json.loads(backport(clone, *command, "--json")[1])["error"]


def test_a_local_branch_that_is_behind_is_pointed_out(history, tmp_path):
    start(history)
    clone = History(tmp_path / "clone", clone_of=history.path)
    clone.git("branch", "-f", "--track", "work", "origin/1.x")
    clone.branch("work", "origin/1.x~")

    assert (
        "is behind `origin/1.x`"
        in backport(clone, "missing", "--from", "origin/main", "--to", "work")[2]
    )


def test_outside_a_clone_it_fetches_the_named_repository(hub, tmp_path):
    git = hub.add_repo("acme/app").git
    git.commit("1.x", ADAPTED, picked(start(git)))
    lacked = git.commit("main", {"b": "b\n"})
    git.git("tag", "-a", "-m", "Release", "v1", "1.x")
    outside = duplicate(git)
    outside.path = tmp_path / "elsewhere"
    outside.path.mkdir()

    answer = missing(outside, "--repo", "acme/app", target="v1", **on_github(hub))

    assert ids(answer) == [[lacked], []]


def test_a_revert_that_brings_another_fix_to_the_same_file_stays_listed(history):
    fix = start(history)
    instead = history.commit("main", EDITED, reverting(fix, "Fix the charge another way"))

    assert ids(missing(history)) == [[fix, instead], []]

    history.commit("1.x", FIXED, picked(fix))
    history.commit("1.x", EDITED, picked(instead, reverting(fix)))
    assert ids(missing(history)) == [[], []]


def test_a_reverted_merge_cancels_commits_that_edit_one_another(history):
    history.commit("1.x", FIXED, picked(start(history)))
    *_, merge = merge_pull(history, "main", 42, "Two", (ADAPTED, "Try"), (EDITED, "Try again"))
    history.commit("main", FIXED, reverting(merge))

    assert ids(missing(history)) == [[], []]


def test_a_revert_of_half_a_file_leaves_both_listed(history):
    history.commit("1.x", FIXED, picked(start(history)))
    two = history.commit("main", {"app.py": numbered(30, l5="charge(card)", l15="a", l25="b")})
    half = history.commit(
        "main", {"app.py": numbered(30, l5="charge(card)", l15="a")}, reverting(two)
    )

    assert ids(missing(history)) == [[two, half], []]


def test_a_reverted_pair_cancels_across_other_edits_of_the_file(history):
    fix = start(history)
    between = history.commit("main", {"app.py": numbered(30, l5="charge(card)", l20="b")})
    history.commit("main", {"app.py": numbered(30, l20="b")}, reverting(fix))

    assert ids(missing(history)) == [[between], []]


def test_a_reverted_merge_does_not_cancel_what_it_did_not_bring(history):
    history.commit("1.x", FIXED, picked(start(history)))
    history.branch("topic")
    twin = history.commit("topic", {"a.py": "a\n"}, "Add a")
    history.commit("topic", ADAPTED, "Try")
    history.commit("main", {"a.py": "a\n"}, "Add a, too")
    history.commit("main", FIXED, reverting(history.merge("main", "topic")))

    assert twin in ids(missing(history))[0]


def test_an_all_clear_names_the_limit_that_it_was_given(history):
    fix = start(history)

    out = backport(history, "missing", "--from", "main", "--to", "1.x", "--since", fix)[1]

    assert f"has every change that is on main since {fix}." in " ".join(out.split())


def test_a_reverted_copy_is_missing_and_the_revert_is_named(history):
    fix = start(history)
    revert = history.commit("1.x", BEFORE, reverting(history.commit("1.x", FIXED, picked(fix))))

    (lack,) = missing(history)["missing"]

    assert (lack["commit"], lack["reverted_by"]) == (fix, revert)


def test_a_merge_that_changes_nothing_brings_nothing_to_miss(history):
    fix = start(history)
    history.branch("0.x", f"{fix}~")
    history.commit("0.x", EDITED, "Only for the old branch")
    history.merge("main", "0.x", FIXED)

    assert ids(missing(history)) == [[fix], []]


@pytest.mark.parametrize("in_a_clone", [True, False])
def test_a_merge_that_only_records_a_branch_gives_no_all_clear(hub, tmp_path, in_a_clone):
    git = hub.add_repo("acme/app").git
    fix = start(git)
    git.commit("1.x", ADAPTED, picked(fix))
    dropped = git.commit("1.x", {"b": "b\n"}, "Fix b")
    git.merge("main", "1.x", FIXED | {"b": None, "VERSION": None})
    git.commit("1.x", {"c": "c\n"}, "Fix c")
    git.merge("main", "1.x")
    outside = duplicate(git)
    outside.path = tmp_path / "elsewhere"
    outside.path.mkdir()

    if in_a_clone:
        answer = missing(git, source="1.x", target="main")
    else:
        answer = missing(
            outside, "--repo", "acme/app", source="1.x", target="main", **on_github(hub)
        )

    assert [each["subject"] for each in answer["missing"]] == ["Open 1.x", "Fix b"]
    assert answer["missing"][1]["commit"] == dropped and not answer["probably"]


def test_a_merge_that_was_picked_whole_brings_even_the_steps_that_it_took_back(history):
    history.commit("1.x", FIXED, picked(start(history)))
    steps = ({"a.py": "first try\n", "old.py": "x\n"}, "Try"), ({"a.py": "a\n"}, "Try again")
    steps += (({"c.py": "c\n"}, "Add c"), ({"c.py": None}, 'Revert "Add c"'))
    *_, merge = merge_pull(history, "main", 42, "Two", *steps, ({"old.py": None, "b": "b\n"}, "B"))
    history.commit("1.x", {"a.py": "a\n", "b": "b\n"}, history.message(merge))

    assert ids(missing(history)) == [[], []]


def test_a_trailer_names_the_pull_request(history):
    start(history)
    pulls = "https://github.com/acme/app/pull"
    history.commit("main", {"b": "b\n"}, f"Add b\n\nPR-URL: {pulls}/42")
    history.commit("main", {"c": "c\n"}, f"Add c\n\nPR-URL: {pulls}/43")
    ported = f"Port b to the old API\n\nPR-URL: {pulls}/42\nBackport-PR-URL: {pulls}/50"
    history.commit("1.x", {"b": "b, adapted\n"}, ported)

    assert [each["pull"] for each in missing(history)["missing"]] == [41, 43]


@pytest.fixture
def backlog(history):
    history.commit("1.x", FIXED, picked(start(history)))
    history.commit("main", {"src/deep/a.py": "a\n"}, "Add a (#42)", author="Ada L <a@example.com>")
    history.commit("main", {"lock": "1\n"}, "Bump (#43)", author="robot[bot] <r@example.com>")
    history.commit("main", {"b.py": "b\n"}, "Guard it (#44)\n\nFollow-up to #41.")
    return history


def test_repairs_come_first_and_bots_are_counted(backlog):
    out = backport(backlog, "missing", "--from", "main", "--to", "1.x")[1]

    rows = [line for line in out.splitlines() if line.startswith("#")]
    assert [row.split()[0] for row in rows] == ["#44", "#42"] and rows[0].endswith("repairs #41")
    assert "lacks 3 changes of main, with 1 repair" in out and "1 change by bots" in out
    assert [each["pull"] for each in missing(backlog)["missing"]] == [42, 43, 44]


@pytest.mark.parametrize(
    ("flags", "pulls"),
    [
        (["--repairs"], [44]),
        (["--path", "src/"], [42]),
        (["--path", "*.py", "--path", "!src"], [44]),
        (["--path", ".", "--repairs"], [44]),
        (["--author", "ada, [bot]"], [42, 43]),
        (["--repairs", "--author", "ada"], []),
    ],
)
def test_filters(backlog, flags, pulls):
    assert [each["pull"] for each in missing(backlog, *flags)["missing"]] == pulls


def test_a_filter_that_leaves_nothing_gives_no_all_clear(backlog):
    out = backport(backlog, "missing", "--from", "main", "--to", "1.x", "--path", "none")[1]

    assert "that the filters let through" in out


def test_labels_need_a_token(world):
    for name, labels in {"a": ["Bug"], "b": ["bug", "risky"], "c": []}.items():
        world.merged({name: "x\n"}, labels=labels)
    flags = ("--repo", "acme/app", "--label", "bug", "--exclude-label", "risky")

    found = missing(world.git, *flags, **on_github(world.hub))
    status, _, err = backport(world.git, "missing", "--from", "main", "--to", "1.x", *flags)

    assert [each["pull"] for each in found["missing"]] == [41]
    assert status == 2 and "token" in err


@pytest.mark.parametrize("besides", [{}, {"b": "b = 1\n"}])
def test_a_commit_whose_lines_a_merge_dropped_is_not_present(history, besides):
    start(history)
    history.branch("1.x")
    fix = history.commit("main", ADAPTED | besides, "Mend the charge")
    kept = history.commit("main", {"c": "c = 1\n"})
    history.commit("1.x", EDITED)
    history.git("merge", "-q", "-X", "ours", "main")
    history.save("1.x")
    history.commit("1.x", {"c": None}, reverting(kept))

    assert ids(missing(history)) == ([[], [fix]] if besides else [[fix], []])


def test_a_token_marks_what_is_open_or_was_skipped(world):
    opened, skipped, _ = (world.merged({name: "x\n"}) for name in "abc")
    world.on(opened)
    world.say(skipped, "/backport skip 1.x")
    flags, env = ("--repo", "acme/app"), on_github(world.hub)

    found = missing(world.git, *flags, **env)["missing"][-3:]
    out = backport(world.git, "missing", "--from", "main", "--to", "1.x", *flags, **env)[1]

    assert [(each.get("state"), each.get("backport")) for each in found] == [
        ("open", 44),
        ("skipped", None),
        (None, None),
    ]
    assert "open in #44" in out and "skipped" in out


def test_a_merge_that_was_picked_with_other_edits_is_settled_by_the_files(history):
    history.commit("1.x", FIXED, picked(start(history)))
    *_, merge = merge_pull(history, "main", 42, "Two", ({"a": "a\n"}, "A"), ({"b": "b\n"}, "B"))
    history.commit("1.x", {"a": "a\n", "b": "b\n", "VERSION": "2\n"}, history.message(merge))

    assert ids(missing(history)) == [[], []]
