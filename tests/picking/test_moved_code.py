"""An edit is made where the target keeps its lines, and a second copy of them is named."""

import json

import pytest

from backport.model.commits import Landed
from backport.model.picks import Conflicted, ConflictKind, PathPair, Resolved
from backport.picking.compare import find_twins
from tests.cli.people import Person
from tests.picking.local import forked, opened
from tests.resolving.picks import picked, reasons
from tests.terminal import backport
from tests.world import report


def module(*names, limit="MAX_SIZE"):
    return "".join(
        f"def {name}(request):\n"
        f"    {name}_body = request.read_{name}()\n"
        f"    log_{name}({name}_body)\n"
        f"    return {name}_body[:{limit if name == 'parse' else 'MAX_SIZE'}]\n\n\n"
        for name in names
    )


def fixed(text):
    return text.replace("return parse_body[:MAX_SIZE]", "return parse_body[:MAX_SIZE].strip()")


GROWN = [f"new_{n}" for n in range(9)]
OLD = module("send", "parse", "close")
# The target's files, and the source's before the fix.
LAYOUTS = {
    "moved and grown": ({"app.py": OLD}, {"web/core.py": module(*GROWN, "parse")}),
    "split off": (
        {"app.py": OLD},
        {"app.py": module("send", "close"), "parsing.py": module("parse")},
    ),
    "between two files that both have": (
        {"app.py": OLD, "util.py": module("a", "b")},
        {"app.py": module("send", "close"), "util.py": module("a", "parse", "b")},
    ),
    "out of a file that was merged into it": (
        {"app.py": OLD, "big.py": module(*GROWN)},
        {"big.py": module(*GROWN, "close", "parse", "send")},
    ),
}


def scene(history, on_target, on_main, drift=None):
    """Returns the file that has `parse` on main."""
    forked(history, on_target, {"v": "1\n"} | (drift or {}))
    history.commit("main", dict.fromkeys(on_target) | on_main, "Reorganise")
    return next(path for path, text in on_main.items() if "def parse" in text)


def files_of(history, commit):
    paths = history.git("ls-tree", "-r", "--name-only", commit).split()
    return {path: history.read(commit, path) for path in paths if path != "v"}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_edit_is_proposed_where_the_lines_are(history, name):
    on_target, on_main = LAYOUTS[name]
    path = scene(history, on_target, on_main)

    result = picked(history, history.commit("main", {path: fixed(on_main[path])}))

    assert isinstance(result, Resolved)
    assert files_of(history, result.head) == on_target | {"app.py": fixed(OLD)}
    told = {each.path: (each.moved_from, each.places) for each in result.resolutions}
    assert told == {"app.py": ((path,), ()), path: ((), ("app.py",))}


def test_edits_to_both_halves_of_a_split_file_and_their_imports_come_together(history):
    halves = {"app.py": module("send", "close"), "parsing.py": "import os\n\n" + module("parse")}
    scene(history, {"app.py": "import os\n\n" + OLD}, halves)

    def edited(text):
        text = text.replace("import os\n", "import os\nimport re\n")
        return text.replace("log_parse(", "re.compile(").replace("log_close(", "print(")

    result = picked(history, history.commit("main", {p: edited(t) for p, t in halves.items()}))

    assert files_of(history, result.head) == {"app.py": edited("import os\n\n" + OLD)}


def test_a_file_that_git_fills_by_a_rename_is_named_and_left_to_it(history):
    kept = module("send", "close", *GROWN)
    on_main = {"web/app.py": kept, "web/parsing.py": module("parse")}
    scene(history, {"app.py": kept + module("parse")}, on_main)
    change = {path: fixed(text).replace("log_send(", "print(") for path, text in on_main.items()}

    result = picked(history, history.commit("main", change))

    assert [(file.path, file.places) for file in result.files] == [("web/parsing.py", ("app.py",))]


def test_a_removal_is_not_taken_for_done_because_its_lines_are_in_another_file(history):
    on_target, on_main = LAYOUTS["between two files that both have"]
    scene(history, on_target, on_main)
    line = "    log_parse(parse_body)\n"

    change = {"util.py": on_main["util.py"].replace(line, ""), "other": "x\n"}
    result = picked(history, history.commit("main", change))

    assert history.read(result.head, "app.py") == OLD.replace(line, "")


def test_renames_are_followed_when_no_line_is_left_to_go_by(history):
    scene(history, {"app.py": OLD}, {"core.py": OLD + module("more")})
    history.commit("main", {"core.py": module("fresh")})

    result = picked(history, history.commit("main", {"core.py": module("fresher")}))

    assert [(file.path, file.moved_from) for file in result.files] == [("app.py", ("core.py",))]


def test_several_places_are_listed(history):
    on_main = {"core.py": module(*GROWN, "parse")}
    scene(history, {"v1/app.py": OLD, "v2/app.py": OLD}, on_main)
    fix = history.commit("main", {"core.py": fixed(on_main["core.py"])})

    code, out, _ = backport(history, "try", fix, "--onto", "1.x")

    assert code == 1 and "are in v1/app.py, v2/app.py" in " ".join(out.replace("`", "").split())


@pytest.mark.parametrize("on_main_too", [True, False])
def test_code_that_is_only_alike_is_no_place(history, on_main_too):
    other = OLD if on_main_too else module("send", "close")
    forked(history, {"other.py": other}, {"other.py": other + module("own")})
    history.commit("main", {"core.py": module("parse")})

    result = picked(history, history.commit("main", {"core.py": fixed(module("parse"))}))

    assert [(file.kind, file.places) for file in result.files] == [(ConflictKind.MISSING, ())]


def test_an_edit_that_is_not_proposed_still_names_the_place(history):
    on_target, on_main = LAYOUTS["moved and grown"]
    path = scene(history, on_target, {"web/core.py": "SPARE = 1\n" + on_main["web/core.py"]})
    text = history.read("main", path).replace("parse_body[:MAX_SIZE]", "parse_body[:SPARE]")
    fix = history.commit("main", {path: text})

    declined, unasked = picked(history, fix), picked(history, fix, resolve=False)

    for result in (declined, unasked):
        assert isinstance(result, Conflicted) and not result.resolutions
        assert [(file.path, file.places) for file in result.files] == [(path, ("app.py",))]
    assert "lack" in reasons(declined)[0]


@pytest.mark.parametrize(
    ("path", "on_target", "is_left_out"),
    [
        ("tests/test_core.py", {}, True),
        ("docs/core.rst", {}, True),
        ("core.py", {}, False),
        ("tests/test_core.py", {"tests/a.py": OLD, "tests/b.py": OLD}, False),
    ],
)
def test_only_a_test_or_note_that_is_nowhere_is_left_out(history, path, on_target, is_left_out):
    forked(history, {"a": "x\n"}, {"v": "1\n"} | on_target)
    text = module(*GROWN, "parse")
    history.commit("main", {path: text})

    result = picked(history, history.commit("main", {path: fixed(text), "a": "fixed\n"}))

    assert isinstance(result, Resolved if is_left_out else Conflicted)
    assert [each.rules for each in result.resolutions] == [("absent-file",)] * is_left_out


def test_a_search_that_reaches_its_limit_says_so(history):
    forked(history, {"a": "x\n"}, {f"old/m{n}.py": f"n = {n}\n" for n in range(201)})
    history.commit("main", {"core.py": OLD})

    result = picked(history, history.commit("main", {"core.py": fixed(OLD)}))

    assert reasons(result) == ["only the 200 likeliest files were searched for its lines"]


def moved_in(world, **on_target):
    world.everywhere({"app.py": OLD})
    world.git.commit("1.x", {"app.py": module("send", "parse", "close", **on_target), "v": "1\n"})
    world.git.commit("main", {"app.py": None, "core.py": module(*GROWN, "parse")})
    return world.merged({"core.py": fixed(module(*GROWN, "parse"))})


def test_the_draft_shows_both_paths(world):
    world.on(moved_in(world), auto_merge_enabled=True)

    draft = world.backport()
    assert draft.draft and not draft.auto_merge and "⚠️ In" not in draft.body
    assert "`app.py`: The change edits `core.py`, but `1.x` has those lines in" in draft.body
    assert world.git.read(draft.head, "app.py") == fixed(OLD)


def test_the_conflict_is_shown_and_the_terminal_stops_in_the_other_file(world):
    source = moved_in(world, limit="OLD_SIZE")
    world.on(source, expect=1)
    person = Person(world)

    person.run("pick", source.number, "--to", "1.x", expect=1)

    assert "`app.py`: The change edits `core.py`" in report(source) and "OLD_SIZE" in report(source)
    assert person.git("status", "--short") == "UU app.py"


def test_the_writer_of_moved_lines_is_named_and_not_their_mover(history):
    forked(history, {"app.py": module("send", "parse", "close", limit="OLD_SIZE")}, {"v": "1\n"})
    history.commit("main", {"app.py": OLD}, "Rename the limit")
    history.commit("main", {"app.py": module("send", "close"), "p.py": module("parse")}, "Split")
    fix = history.commit("main", {"p.py": fixed(module("parse"))})

    _, out, _ = backport(history, "try", fix, "--onto", "1.x")

    written = " ".join(out.split()).partition("were written by")[2].partition("lacks")[0]
    assert "Rename the limit" in written and "Split" not in written


@pytest.mark.parametrize("path", ["AUTHORS", "docs/CONTRIBUTORS.txt", "CHANGELOG.md"])
def test_a_feature_is_no_prerequisite_for_an_entry_in_a_list(history, path):
    forked(history, {path: "- Ann\n"}, {"v": "1\n"})
    history.commit("main", {path: "- Ann\n- Bo\n", "feature": "x\n"})
    fix = history.commit("main", {path: "- Ann\n- Bo\n- Cy\n", "fix": "x\n"})
    args = ("try", fix, "--onto", "1.x", "--no-resolve")

    assert json.loads(backport(history, *args, "--json")[1])["prerequisites"] == []
    text = " ".join(backport(history, *args)[1].split())
    assert f"{path} -> union" in text and "were written by" in text


def test_a_feature_is_not_added_to_the_prerequisites_for_its_entry_alone(history):
    forked(history, {"AUTHORS": "Ann\n", "a": "1\n"}, {"v": "1\n"})
    history.commit("main", {"AUTHORS": "Ann\nBo\n", "feature": "x\n"})
    history.commit("main", {"a": "2\n"})
    fix = history.commit("main", {"AUTHORS": "Ann\nBo\nCy\n", "a": "3\n"})

    _, out, _ = backport(history, "try", fix, "--onto", "1.x", "--json")

    assert json.loads(out)["prerequisites"] == []


COMMON = "import os\n\n\ndef run():\n    return None\n"
TWINS = {
    "a dropped copy": ({"legacy/old.py": OLD}, {"legacy/old.py": None}, ["legacy/old.py"]),
    "a copy of one function": ({"b.py": module("x", "parse")}, {"b.py": module("x")}, ["b.py"]),
    "a copy that main has too": ({"b.py": OLD}, {"b.py": OLD + module("x")}, []),
    "a copy that is mended": ({"b.py": fixed(OLD)}, {"b.py": None}, []),
    "common lines": ({"b.py": COMMON}, {"b.py": None}, []),
}


@pytest.mark.parametrize("name", TWINS)
def test_which_files_are_twins(history, name):
    shared, on_main, twins = TWINS[name]
    onto = forked(history, {"app.py": COMMON + OLD} | shared, {"v": "1\n"}, on_main)
    edited = fixed(COMMON + OLD).replace("return None", "return 0").replace(" os", " re")
    fix = history.commit("main", {"app.py": edited})
    head = picked(history, fix).head

    with opened(history) as repo:
        found = find_twins(repo, Landed.of(repo.objects.commit(fix)), onto, head)

    assert found == tuple(PathPair("app.py", twin) for twin in twins)


def test_a_twin_holds_auto_merge_and_costs_no_request(world):
    world.everywhere({"app.py": OLD, "new.py": OLD.replace("parse", "scan")})
    world.git.commit("1.x", {"old/app.py": OLD})
    requests = []
    for change in ({"notes.txt": "x\n"}, {"app.py": fixed(OLD)}):
        source, before = world.merged(change), len(world.hub.requests)
        world.on(source, auto_merge_enabled=True)
        requests.append(sum("upload-pack" in str(each) for each in world.hub.requests[before:]))

    plain, with_twin = world.backports()
    assert plain.auto_merge and not with_twin.auto_merge
    assert "`old/app.py` also has the lines that the change edits in `app.py`" in report(source)
    assert 0 < requests[0] == requests[1]
