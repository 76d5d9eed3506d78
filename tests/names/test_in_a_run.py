"""What the Action and the terminal do about a pick that cannot work."""

import json

import pytest

from tests.cli.people import Person
from tests.terminal import backport
from tests.world import numbered, report, row

TEXT = "def pad():\n    pass\n"
HELPER = {"app/text.py": f"{TEXT}\n\ndef trim():\n    pass\n"}
USE = "from app import text\n\ntext.pad()\n"
FIX = {"app/use.py": f"{USE}text.trim()\n"}


@pytest.fixture
def app(world):
    world.everywhere({"app/text.py": TEXT, "app/use.py": USE})
    return world


def downloads(world, source):
    before = len(world.hub.requests)
    world.on(source, auto_merge_enabled=True)
    return sum(str(r).endswith("git-upload-pack") for r in world.hub.requests[before:])


def test_a_clean_pick_opens_names_what_it_lacks_and_is_held(app):
    app.merged(HELPER, labels=())
    source = app.merged(FIX)

    app.on(source, auto_merge_enabled=True)

    for text in (report(source), app.backport().body):
        assert "`app/use.py` uses `trim`, which this branch lacks" in text
    assert (app.backport().auto_merge, app.backport().draft) == (None, False)


def test_only_a_name_in_doubt_costs_a_download(app):
    app.merged({"app/text.py": f"{TEXT}# Changed.\n", "far/a.py": "A = 1\n"}, labels=())
    plain = downloads(app, app.merged({"notes.txt": numbered(30, l5="five")}))
    known = downloads(app, app.merged({"app/use.py": f"{USE}text.pad()\nprint(len([]))\n"}))
    doubted = downloads(app, app.merged({"app/new.py": "from app.text import pad\n\npad()\n"}))

    assert plain == known < doubted <= plain + 2  # a fetch is two requests
    assert [pull.auto_merge for pull in app.backports()] == ["merge"] * 3


def test_a_search_that_passes_the_bound_says_so_and_is_held(app):
    app.merged({f"many/m{n}.go": "package many\n" for n in range(1001)}, labels=())
    source = app.merged({"many/new.go": "package many\n\nvar a = b\n"})

    app.on(source, auto_merge_enabled=True)

    assert "Not every name in `many/new.go` was checked" in report(source)
    assert app.backport().auto_merge is None


def test_a_clean_pick_that_fails_a_check_on_proposals_is_held(world):
    keys = [f'"key{n}": {n}' for n in range(12)]

    def data(*rows):
        return {"a.json": "{\n" + ",\n".join(rows) + "\n}\n"}

    world.everywhere(data(*keys))
    world.git.commit("1.x", data('"size": 1', *keys))
    source = world.merged(data(*keys, '"size": 2'))

    world.on(source, auto_merge_enabled=True)

    assert "Look at `a.json`: the result would repeat `size`." in report(source)
    assert world.backport().auto_merge is None


def test_try_lists_what_is_lacking_with_the_commit_inside_a_merge(app):
    helper = app.merged({"other": "1\n"}, HELPER, {"other": "2\n"}, labels=(), method="merge")
    fix = app.merged(FIX).merge_commit

    status, text, _ = backport(app.clone(), "try", fix, "--to", "1.x", "--json")

    answer = json.loads(text)
    assert (status, answer["status"]) == (0, "applied")
    assert answer["lacks"] == [{"name": "trim", "path": "app/text.py", "commit": helper.commits[1]}]


def test_the_pull_request_that_brought_a_name_can_be_carried_along(app):
    app.merged(HELPER, labels=())
    source = app.merged(FIX)
    app.on(source)
    app.on(source)  # A later visit says the same.

    assert row(source, "1.x") == "⚠️ #43 is open, but uses `trim` from #41, which this branch lacks."
    assert "Checked: this applies and lacks no name once #41 is backported." in report(source)
    assert "came with #41" in app.backport().body
    assert all("--with-prerequisites" in text for text in (report(source), app.backport().body))

    app.say(source, "/backport 1.x --with-prerequisites")

    assert "brings `trim`" in app.backport().body and "lacks" not in app.backport().body
    assert app.git.git("show", f"{app.backport().head}:app/text.py").endswith("trim():\n    pass")
    assert app.backport().draft


def test_a_held_backport_is_picked_again_when_its_prerequisite_arrives(app):
    helper = app.merged(HELPER, labels=())
    source = app.merged(FIX)
    app.on(source, auto_merge_enabled=True)
    held = app.backport()
    app.label(helper, "backport 1.x")

    app.landed(app.repo.pulls[44], auto_merge_enabled=True)

    assert row(source, "1.x") == "✅ #43 is open." and "lacks" not in held.body
    assert held.auto_merge == "merge"


def test_a_preview_names_what_the_prerequisite_needs_in_turn(app):
    app.merged({"app/base.py": "SPACE = ' '\n"}, labels=())
    app.merged({"app/text.py": f"from .base import SPACE\n{HELPER['app/text.py']}"}, labels=())
    source = app.repo.propose(FIX, labels=["backport 1.x"])

    app.on(source, "opened")

    assert row(source, "1.x").startswith("⚠️ Would apply, but uses `trim` from ")
    assert "lacks no name once #41, #42 are backported, in that order" in report(source)


def test_a_prerequisite_that_brings_only_some_names_is_not_promised(app):
    app.everywhere({"app/sizes.py": "LIMIT = 1\n"})
    app.git.commit("1.x", {"app/sizes.py": "MAXIMUM = 1\n"})
    app.merged(HELPER, labels=())
    source = app.merged(FIX | {"app/new.py": "from app.sizes import LIMIT\n"})

    app.on(source)

    assert "`trim` came with #41" in report(source) and "uses `LIMIT`" in report(source)
    assert "Checked" not in report(source)


def test_pick_carries_what_brought_a_name(app):
    app.merged(HELPER, labels=())
    app.merged(FIX, labels=())

    Person(app).run("pick", "42", "--to", "1.x", "--with-prerequisites")

    assert "brings `trim`" in app.backport().body
