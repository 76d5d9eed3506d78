"""Labels and lists, as people type them, to targets."""

import pytest

from backport.config import inputs
from backport.config.labels import asks_in, label_for
from backport.config.rules import read_label_map
from backport.formats.patterns import matches
from backport.github.payloads import pull_request
from backport.model.github import Repository
from backport.model.options import TargetOptions, Templates
from backport.pairs.targets import is_valid_branch, match_targets, why_unmatched

BRANCHES = ["main", "1.x", "2.x", "release/v3.1", "stable", "to-do", "LTS", "old", "Old"]
SOURCE = pull_request({"number": 1, "state": "open", "base": {"ref": "main"}}, Repository("a/b"))


def read(*labels, **options):
    asks = asks_in(labels, TargetOptions(**options))
    found = match_targets(asks, SOURCE, "a/b", BRANCHES, Templates())
    errors = (why_unmatched(each, "a/b", BRANCHES) for each in found.unmatched)
    return list(found.by_branch), [str(error) for error in errors if error]


def custom(pattern="", rules=""):
    compiled = inputs.label_pattern(pattern) if pattern else None
    return {
        "built_in_labels": False,
        "label_pattern": compiled,
        "label_map": read_label_map(rules).labels,
    }


@pytest.mark.parametrize(
    "form",
    [
        "backport {}",
        "backport-{}",
        "backport/{}",
        "backport:{}",
        "backport: {}",
        "backport-to-{}",
        "Backport to: {}",
        "needs backport to {}",
        "backport to {}",
        "  backport   {} ",
        "needs-backport-to-{}",
    ],
)
@pytest.mark.parametrize("branch", ["1.x", "release/v3.1", "to-do", "LTS"])
def test_built_in_spellings_in_any_case(form, branch):
    for spell in (str, str.upper, str.lower):
        assert read(spell(form.format(branch))) == ([branch], [])


@pytest.mark.parametrize(
    "label",
    [
        "backport",
        "backported",
        "no-backport",
        "backport-failed",
        "backport/done",
        "backport pending",
        "backport-skip",
        "backport-done-1.x",
        "backport-1.x-failed",
        "backported-1.x",
        "backport-conflict",
        "backport main",
        "backport-auto-merge",
        "backport:all-open",
        "bug",
    ],
)
def test_state_labels_and_the_base_say_nothing(label):
    assert read(label) == ([], [])


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("backport 9.x", "`2.x`"),
        ("backport stabel", "Close matches: `stable`"),
        ("backport release/v3.2", "`release/v3.1`"),
        ("backport 10", "no branch named `10`"),
        ("backport 1.x, 2.x", "one label for each"),
        ("backport 1.x/2.x", "one label for each"),
        ("backport OLD", "letter case"),
    ],
)
def test_a_likely_branch_that_does_not_exist_is_reported(label, words):
    targets, (error,) = read(label)
    assert targets == [] and words in error


def test_our_own_labels_are_never_targets():
    assert read("backport/1.x", "backport 2.x", done_label="backport/${target_branch}")[0] == [
        "2.x"
    ]


def test_label_pattern_replaces_the_built_in_spellings():
    assert read("port:1.x", "backport 2.x", **custom(r"^port:(?<branch>\S+)$")) == (["1.x"], [])
    assert "no branch named `x`" in read("port:x", **custom(r"^port:(.+)"))[1][0]
    assert read("backport 2.x", **custom()) == ([], [])


def test_label_map_rules_come_first_and_stop_a_label():
    text = "\r\n(\\d+\\.\\d+)-backport -> release/v$1\r\n\r\n backport-all->1.x, 2.x\n"
    text += "backport 1.x -> stable"
    rules = {"label_map": read_label_map(text).labels}

    assert read("3.1-Backport", "backport-all", **rules) == (["release/v3.1", "1.x", "2.x"], [])
    assert read("backport 1.x", **rules) == (["stable"], [])


@pytest.mark.parametrize(
    ("options", "branch", "label"),
    [
        ({}, "1.x", "backport 1.x"),
        (custom(r"^port[ -](?<to>[^ ]+)$"), "1.x", "port 1.x"),
        (custom(rules=r"(\d+\.\d+)-backport -> release/v$1"), "release/v3.1", "3.1-backport"),
        (custom(rules="lts -> 1.x"), "1.x", "lts"),
        (custom(rules="all -> 1.x 2.x"), "1.x", None),
        (custom(), "1.x", None),
        ({"label_map": read_label_map("backport 1.x -> 2.x").labels}, "1.x", None),
    ],
)
def test_a_suggested_label_maps_to_exactly_its_branch(options, branch, label):
    assert label_for(branch, TargetOptions(**options)) == label


@pytest.mark.parametrize("text", ["a b", "a,b", " a ,\r\n\r\nb,\n", "a\tb a", "- a\n- b"])
def test_lists_take_any_separator(text):
    assert inputs.words(text) == ("a", "b")


def test_label_lists_keep_their_spaces():
    assert inputs.phrases("needs review, bug\r\n\nurgent,") == ("needs review", "bug", "urgent")


@pytest.mark.parametrize(
    ("patterns", "name", "expected"),
    [
        ("release/*", "release/1.x", True),
        ("release/*", "release/1/x", False),
        ("docs/**", "docs/a/b.md", True),
        ("**/*.md", "README.md", True),
        ("v[0-9]+.x", "v12.x", True),
        ("** !docs/old/**", "docs/old/a", False),
        ("1.x", "1ax", False),
    ],
)
def test_globs(patterns, name, expected):
    assert matches(patterns.split(), name) is expected


def test_branch_names_are_judged_as_git_does(history):
    names = [
        "a/b",
        "a b",
        "a..b",
        "a.lock",
        "a/.b",
        "a@{b",
        "-a",
        "a/",
        "a//b",
        "a.",
        "a:b",
        "é$(x)",
    ]
    for name in [*names, "a\\b", "a~1", "a*", "HEAD", "a'b;c", "a\nb"]:
        by_git = history.run("git", "check-ref-format", "--branch", name).returncode == 0
        assert is_valid_branch(name) == by_git, name
