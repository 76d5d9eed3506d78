"""`conflict_paths`: the project's own answer for a file."""

import pytest

from backport.config.rules import path_policies
from backport.model.picks import Applied, Conflicted, Marked, PathPolicy, Resolved
from tests.picking.local import forked, started_commands
from tests.resolving.merges import by_the_rules, marked
from tests.resolving.picks import picked, reasons
from tests.world import DRIFT, FIX, numbered, report


def picked_with(rules, history, *commits, **options):
    return picked(history, *commits, conflict_paths=path_policies(rules), **options)


@pytest.mark.parametrize(
    ("action", "on_target", "change", "expected"),
    [
        ("keep-target", "own\n", "new\n", "own\n"),
        ("keep-target", None, "new\n", None),
        ("keep-target", "own\n", None, "own\n"),
        ("keep-target", "\0own", "\0new", "\0own"),
        ("take-source", "own\n", "new\n", "new\n"),
        ("take-source", None, "new\n", "new\n"),
        ("take-source", "own\n", None, None),
        ("union", "old\nown\n", "old\nnew\n", "old\nown\nnew\n"),
    ],
)
def test_each_action(history, action, on_target, change, expected):
    forked(history, {"deps/a.lock": "old\n", "app": "1\n"}, {"deps/a.lock": on_target})
    fix = history.commit("main", {"deps/a.lock": change, "app": "2\n"})

    result = picked_with(f"**/*.lock -> {action}", history, fix)

    assert history.read(result.head, "deps/a.lock") == expected
    assert history.read(result.head, "app") == "2\n"
    assert [each.policy.action for each in result.resolutions] == [action]


def test_a_union_leaves_behind_the_lines_that_only_the_source_has(history):
    forked(history, {"list": "a\n"}, {"list": "a\nown\n"}, {"list": "a\nfeature\n"})
    fix = history.commit("main", {"list": "a\nfeature\nfix\n"})

    assert history.read(picked_with("list -> union", history, fix).head, "list") == "a\nown\nfix\n"


@pytest.mark.parametrize(
    ("path", "own", "new", "added"),
    [
        ("a.ini", "[a]\non = true\n", "[b]\non = true\n", None),
        ("a.yml", "- name: a\n  safe: true\n", "- name: b\n  safe: true\n", None),
        ("a.py", "@cache\ndef a():\n    return 1\n", "@cache\ndef b():\n    return 1\n", None),
        ("AUTHORS", "Ann\nCy\n", "Bo\nCy\n", "Bo\n"),
        ("NEWS.md", "## Fixed\n\n- a\n", "## Fixed\n\n- b\n", "\n- b\n"),
    ],
)
def test_a_union_skips_a_shared_item_but_no_part_of_a_block(path, own, new, added):
    file = marked(path, "# Top\n", f"# Top\n{own}", f"# Top\n{new}")

    (found,) = by_the_rules([file], policies=path_policies("* -> union")).resolutions

    assert found.policy and found.content.decode() == f"# Top\n{own}{added or new}"


def test_a_union_must_pass_the_checks(history):
    forked(history, {"a.yml": "size: 4\n"}, {"a.yml": "size: 2\n"})

    result = picked_with("a.yml -> union", history, history.commit("main", {"a.yml": "size: 8\n"}))

    assert reasons(result)[0] == "the result would repeat"


def test_a_file_that_does_not_conflict_is_carried_as_usual(history):
    forked(history, {"a.lock": "old\n"}, {"other": "x\n"})

    result = picked_with("* -> keep-target", history, history.commit("main", {"a.lock": "new\n"}))

    assert isinstance(result, Applied) and history.read(result.head, "a.lock") == "new\n"


@pytest.mark.parametrize(("markers", "kind"), [(False, Conflicted), (True, Marked)])
def test_leaving_everything_out_is_a_conflict(history, markers, kind):
    forked(history, {"a.lock": "old\n"}, {"a.lock": "own\n"})
    fix = history.commit("main", {"a.lock": "new\n"})

    result = picked_with("* -> keep-target", history, fix, commit_markers=markers)

    assert isinstance(result, kind) and not result.resolutions
    assert reasons(result) == ["nothing of the change would remain"]


def test_a_commit_that_is_wholly_left_out_does_not_block_the_next(history):
    forked(history, {"a.lock": "old\n"}, {"a.lock": "own\n"})
    commits = [history.commit("main", files) for files in ({"a.lock": "new\n"}, {"app": "x\n"})]

    assert isinstance(picked_with("*.lock -> keep-target", history, *commits), Resolved)


@pytest.mark.parametrize("lines", [("l2", "l20"), ("l20", "l2")])
@pytest.mark.parametrize("more", [{}, {"app": "x\n"}])
def test_a_kept_file_takes_no_edit_from_another_commit(history, lines, more):
    own = numbered(30, l2="own")
    forked(history, {"a.lock": numbered(30)}, {"a.lock": own})
    first = history.commit("main", {"a.lock": numbered(30, **{lines[0]: "new"})} | more)
    second = history.commit("main", {"a.lock": numbered(30, l2="new", l20="new")})

    result = picked_with("*.lock -> keep-target", history, first, second)

    if more:
        assert history.read(result.head, "a.lock") == own
    else:
        assert reasons(result) == ["nothing of the change would remain"]


def test_the_last_matching_line_decides_and_resolving_can_be_turned_off(history):
    forked(history, {"a.lock": "old\n"}, {"a.lock": "own\n"})
    fix, rules = history.commit("main", {"a.lock": "new\n"}), "* -> union\na.* -> take-source"

    assert history.read(picked_with(rules, history, fix).head, "a.lock") == "new\n"
    assert isinstance(picked_with(rules, history, fix, resolve=False), Conflicted)


def test_many_conflicted_files_start_no_process_each(history):
    def files(text):
        return {f"folder{n}/{name}": text for n in range(150) for name in ("kept", "open")}

    forked(history, files("old\n"), files("own\n"))
    fix = history.commit("main", files("new\n"))

    with started_commands() as commands:
        result = picked_with("**/kept -> take-source", history, fix, commit_markers=True)

    assert (len(result.files), len(result.resolutions)) == (150, 150)
    assert len(commands) < 20


@pytest.mark.parametrize(
    "typed",
    [
        "a.lock -> keep-target npm install",
        "# Locks\r\n\r\n- ./a.lock->Keep_Target  # npm install\r\n",
        "'a.lock' => keep target (npm install)",
        '"/a.lock -> keep-target: `npm install`"',
    ],
)
def test_rules_as_people_type_them(typed):
    assert path_policies(typed) == (PathPolicy("a.lock", "keep-target", "npm install"),)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("a.lock", "Write each rule"),
        ("a.lock -> ours", "Write each rule"),
        ("-> union", "Write each rule"),
        ("a -> union b -> union", "two rules"),
        ("!a -> union", "cannot exclude"),
    ],
)
def test_a_bad_rule_is_named(typed, advice):
    with pytest.raises(ValueError, match=advice):
        path_policies(typed)


def test_the_backport_says_what_was_left_out_and_shows_the_note(world):
    world.git.commit("1.x", DRIFT)
    source = world.merged(FIX | {"app": "x\n"})

    world.on(source, conflict_paths="*.ini -> keep-target  # make config", auto_merge_enabled=True)

    backport = world.backport()
    assert backport.draft and not backport.auto_merge
    assert world.git.read(backport.head, "pool.ini") == DRIFT["pool.ini"]
    for text in (backport.body, report(source)):
        assert "left out" in text and "`make config`" in text
