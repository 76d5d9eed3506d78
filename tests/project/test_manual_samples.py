"""The manual's samples are what the product prints in the scenes that it describes."""

import re

import pytest

from backport.formats.commands import parse_commands
from backport.model.events import UnclearCommand
from tests.cli.people import Person
from tests.standin.runner import ROOT
from tests.world import numbered, report, row

BRANCHES = ("main", "1.x", "2.x", "3.x")
CONNECT = "def connect(url):\n    pool = Pool(url, {})\n    return pool.acquire()\n"


def section(page, heading):
    text = (ROOT / "docs" / page).read_text().partition(f"# {heading}\n")[2]
    assert text, heading
    return text.partition("\n##")[0]


def assert_shows(sample, printed):
    """A sample may be wrapped otherwise, and `…` stands for what it leaves out."""
    printed = " ".join(printed.split())
    for part in re.split(r"…|\$ .*", sample):
        assert " ".join(part.split()) in printed


def quotes(text):
    return [re.sub(r"(?m)^> ?", "", each) for each in re.findall(r"(?m)(?:^>.*\n)+", text)]


def consoles(text):
    return re.findall(r"(?ms)^```console\n(.*?)^```", text)


def rows(text):
    return [line.strip("|").split("|") for line in re.findall(r"(?m)^\| `/.*", text)]


def test_the_conflict_example(world):
    text = section("conflicts.md", "An example")
    log = "# Changelog\n\n## Unreleased\n\n{}- Close idle sockets.\n"
    world.everywhere({"pool.py": CONNECT.format("size=4"), "CHANGELOG.md": log.format("")})
    grown = {"pool.py": CONNECT.format("size=16"), "CHANGELOG.md": log.format("- Grow it.\n")}
    world.merged(grown, labels=())
    change = {
        "pool.py": CONNECT.format("size=16, timeout=30"),
        "CHANGELOG.md": log.format("- Stop waiting forever.\n- Grow it.\n"),
    }
    fix = world.merged(change, labels=("backport 2.x",), title="Stop waiting forever")
    world.on(fix, expect=1)

    person, (stop, end) = Person(world), consoles(text)
    printed = person.run("pick", "42", "--to", "2.x", expect=1)
    assert_shows(stop, printed + person.git("status", "--short"))
    person.write({"pool.py": CONNECT.format("size=4, timeout=30")})
    assert_shows(end, person.run("continue"))
    assert row(fix, "2.x") in text

    world.landed(world.backport("2.x"))
    world.label(fix, "backport 1.x")
    assert_shows(*quotes(text), world.backport("1.x").body)


def test_the_prerequisites_example(world):
    def notes(**lines):
        return {"notes.txt": numbered(30, **lines)}

    world.merged(notes(l5="a") | {"feature.txt": "a\nb\n"}, labels=(), title="Add a feature")
    world.merged(notes(l5="b"), labels=())
    fix = world.merged(notes(l5="c"))

    world.on(fix, expect=1)
    assert_shows(*quotes(section("related-changes.md", "Prerequisites")), report(fix))
    world.say(fix, "/backport 1.x --with-prerequisites")
    text = section("related-changes.md", "One backport with all of it")
    assert_shows(*quotes(text), world.backport().body)


@pytest.mark.parametrize("cells", rows(section("reference.md", "Branches and remarks")), ids=str)
def test_a_commands_branches_and_remark(cells):
    (command,) = parse_commands(cells[0].strip(" `"), BRANCHES)

    assert list(command.branches) == re.findall("`(.*?)`", cells[1])
    assert command.remark == cells[2].strip()


@pytest.mark.parametrize("cells", rows(section("reference.md", "What is not understood")), ids=str)
def test_an_unclear_command_and_its_clear_form(cells):
    (unclear,), (clear,) = (parse_commands(cell.strip(" `"), BRANCHES) for cell in cells[::2])

    assert isinstance(unclear, UnclearCommand) and not isinstance(clear, UnclearCommand)
