"""Inputs as people type them in YAML: each is understood, or named."""

import random
import re

import pytest
import yaml

from backport.config import inputs
from backport.config.labels import asks_in, asks_of_milestone, expand_globs, is_our_own, vetoing
from backport.config.settings import config_from
from backport.formats.patterns import matches
from backport.model.errors import BackportError
from backport.model.options import Config
from tests.standin.runner import ROOT


def configured(**block):
    return config_from(block, "acme/app")


def named_by(label, **block):
    return [ask.branch for ask in asks_in([label], configured(**block).targets)]


@pytest.mark.parametrize(
    "text",
    [
        "a\n# c\nb",
        "a # isn't c\n#c\nb",
        "- 'a'\n- \"b\" # c",
        "* a\n* b",
        "- a - b",
        '["a", "b"]',
        "[a,\n b] # c",
        '"a b"',
        "“a”; `b`",
    ],
)
def test_a_list_of_branches(text):
    config = configured(target_branches=text, source_branches=text, add_reviewers=text)

    assert config.targets.branches == config.targets.source_branches == ("a", "b")
    assert config.finish.reviewers == ("a", "b") and config.warnings == ()


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ('["a", "b c"]', ("a", "b c")),
        ("[a, b]", ("a", "b")),
        ("['a']", ("a",)),
        ("[]", ()),
        ('"a, b", c', ("a, b", "c")),
        ("- won't fix # why\n# c\n- can't", ("won't fix", "can't")),
        ("[Type] Bug, [old]", ("[Type] Bug", "[old]")),
        ("#bug, C# port", ("#bug", "C# port")),
    ],
)
def test_a_list_of_labels(text, labels):
    assert configured(add_labels=text).finish.labels == labels


@pytest.mark.parametrize(
    ("glob", "name"),
    [
        ("*.jsx?", "a.js"),
        ("*.jsx?", "a.jsx"),
        ("[0-9].[0-9]", "1.2"),
        ("[0-9]", "1"),
        ("v[0-9][0-9]?.x", "v1.x"),
        ("v1+", "v111"),
        ("c\\+\\+/*", "c++/a"),
        ("c++", "c++"),
        ("1.0+lts", "1.0+lts"),
        ("releases?/*", "release/1"),
        ("a\\*", "a*"),
        ("* !main", "1.x"),
        ("[v[0-9]*, main]", "v1"),
        ("refs/heads/main", "main"),
    ],
)
def test_a_glob_matches(glob, name):
    patterns = configured(source_branches=glob).targets.source_branches

    assert matches(patterns, name) and not matches(patterns, "other/branch")


@pytest.mark.parametrize("glob", ["?.x", "v?.x", "v1.?", "!1.??", "*?", "c++/*", "a+b/**"])
@pytest.mark.parametrize("name", ["target_branches", "audit_branches", "docs_paths"])
def test_a_glob_that_a_shell_would_read_otherwise_is_refused(name, glob):
    with pytest.raises(BackportError, match=f"`{name}` has `{re.escape(glob)}`.*Write"):
        configured(**{name: f"main {glob}"})


def test_a_question_mark_is_no_wildcard():
    assert not matches(["v?1.x"], "v21.x")


def test_a_folder_means_its_files():
    assert matches(configured(docs_paths="./docs/").chores.docs_paths, "docs/a/b.md")


@pytest.mark.parametrize(
    "pattern",
    [
        "/^port (.+)$/",
        "/^PORT (.+)$/gi",
        "'^port (.+)$'",
        "# two\n- ^to (.+)\n- /^port (.+)/",
        "^to (.+)|\n(?i)^PORT (.+)",
    ],
)
def test_a_regular_expression(pattern):
    assert named_by("port 1.x", label_pattern=pattern) == ["1.x"]
    assert configured(copy_labels_pattern=pattern).finish.copy_labels.search("port 1.x")


@pytest.mark.parametrize(
    "rules",
    [
        "- lts -> 1.x",
        "'lts' -> '1.x'",
        '- "lts -> 1.x"',
        "/^lts$/ => [1.x]",
        "lts -> 1.x # -> 2.x",
        "lts --> 1.x",
    ],
)
def test_a_rule(rules):
    assert named_by("lts", label_map=rules) == ["1.x"]
    assert configured(label_map=rules).warnings == ()


@pytest.mark.parametrize("label", ["[LTS]", "backport (lts)", "c++", "port?"])
def test_a_rule_matches_the_label_that_it_spells(label):
    assert named_by(label, label_map=f"{label} -> 1.x") == ["1.x"]


def test_a_milestone_names_branches():
    rules = "milestone: v(\\d+)\\..* -> $1.x stable\nlts -> 1.x"
    targets = configured(label_map=rules).targets

    assert [ask.branch for ask in asks_of_milestone("V2.4.1", targets)] == ["2.x", "stable"]
    assert asks_of_milestone("lts", targets) == () and named_by("v2.4", label_map=rules) == []
    assert named_by("milestone: v2.4", label_map=rules) == []


@pytest.mark.parametrize("label", ["no-backport", "WIP"])
def test_each_skip_label_vetoes(label):
    targets = configured(skip_label="no-backport, wip").targets

    assert vetoing(["bug", label], targets) == label
    assert not vetoing(["backport-skip", "no-backport, wip"], targets)


def test_the_pending_label_is_ours():
    targets = configured(pending_label="backport/${target_branch}").targets

    assert is_our_own("backport/1.x", targets) and not asks_in(["backport/1.x"], targets)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("pull_title", "${pull_numer}", "Write `${pull_number}`"),
        ("pull_title", "{{ title }}", "Write `${pull_title}`"),
        ("pull_title", "${commits}", "This input takes `${pull_number}`"),
        ("branch_name", "bp-<%= base %>", "Write `${target_branch}`"),
        ("pull_description", "$pull_author", "Write `${pull_author}`"),
        ("pull_description", "${ pull_author }", "Write `${pull_author}`"),
        ("done_label", "in {{targetBranch}}", "Write `${target_branch}`"),
        ("add_labels", "to ${target_branch}", "takes no placeholders"),
        ("add_labels", "[WIP]", "one label"),
        ("add_labels", "ported, backport 1.x", "`and_newer`"),
        ("welcome_comment", "true", "not a switch"),
        ("skip_label", "False", "not a switch"),
        ("source_branches", "^release/.*$", "names and globs"),
        ("source_branches", "main|next", "names and globs"),
        ("audit_branches", "^release/.*$", "names and globs"),
        ("copy_labels_pattern", "bug, security", "not a list"),
        ("label_pattern", "^port (\\\\d+)", "only one"),
        ("label_map", "a -> 1.x, b -> 2.x", "its own line"),
        ("label_map", "lts -> 1.x\nLTS -> 2.x", "never uses `LTS -> 2.x`"),
        ("label_map", "v(.*) -> $1\nv1 -> stable", "never uses"),
        ("label_map", "port-* -> 1.x", "Write `port-.*`"),
        ("label_map", "lts, old -> 1.x", "write `lts|old`"),
        ("label_pattern", "^port (.+)$ # ours", "Move the comment"),
        ("skip_label", "skip-*", "not patterns"),
        ("skip_label", "wip|hold", "not patterns"),
        ("add_labels", "a; b", "commas"),
        ("done_label", '"done"', "with its quotes"),
        ("branch_name", "'bp-${pull_number}-${target_branch}'", "with its quotes"),
        ("target_branches", "{1.x,2.x}", "names and globs"),
        ("experimental", '{"conflict-resolution": "fail"}', "Write `conflict_resolution`"),
        ("experimental", '{"detect_merge_method": true}', "changes nothing"),
        ("experimental", '{"downstream_owner": "corp"}', "without `downstream_repo`"),
        ("skip_label", "- no-backport - wip", "Put commas"),
        ("skip_label", "no-backport;wip", "Put commas"),
        ("add_labels", '"a" "b"', "Put commas"),
        ("source_branches", "main;release/*", "names and globs"),
        ("source_branches", "$default-branch", "names and globs"),
        ("source_branches", "-main", "names and globs"),
        ("source_branches", "release-.*", "names and globs"),
        ("source_branches", "branches: [main]", "names and globs"),
        ("label_pattern", "^(backport|bp) (.+)$", "`(?:backport|bp)`"),
        ("label_pattern", "^backport( to)? (.+)$", "`(?: to)`"),
        ("label_pattern", "^backport (.+)$, ^bp (.+)$", "one on each line"),
        ("label_pattern", "r'^backport (.+)$'", "one on each line"),
        ("label_pattern", "auto\n^bp (.+)$", "`label_map`"),
        ("pull_title", "{title}", "Write `${pull_title}`"),
        ("pull_title", "$PULL_TITLE", "Write `${pull_title}`"),
        ("branch_name", "bp-$number-${target_branch}", "Write `${pull_number}`"),
    ],
)
def test_a_likely_mistake_gets_one_warning(name, text, words):
    (warning,) = configured(**{name: text}).warnings

    assert warning.startswith(f"The input `{name}` ") and words in warning


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("skip_label", "Status - on hold"),
        ("add_labels", "backport, backport-auto-merge, backport-1.x-done"),
        ("add_labels", '"a", "b"\n"c"'),
        ("source_branches", "v1.*, release/1.[0-9]+"),
        ("label_pattern", "^backport (stable|lts)$"),
        ("label_pattern", "^(stable|lts)$|^backport (.+)$"),
        ("label_pattern", "^(stable|lts)(-please)?$"),
        ("pull_description", "${pull_title} costs $5 {or so}"),
    ],
)
def test_what_is_meant_gets_no_warning(name, text):
    assert configured(**{name: text}).warnings == ()


def test_an_owner_in_downstream_repo_is_shown_its_place():
    with pytest.raises(BackportError, match="downstream_owner"):
        configured(experimental='{"downstream_repo": "other/fork"}')


def test_a_mistyped_destination_is_refused():
    with pytest.raises(BackportError, match=r"`downstream-repo`\. Write `downstream_repo`"):
        configured(experimental='{"downstream-repo": "fork"}')


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("main release/*", "main release/1 release/2"),
        ("**/1 *.x", "release/1 1.x"),
        ("release/* !*/1", "release/2"),
        ("* ** old/* 9.x", "* ** old/* 9.x"),
        ("!main", "!main"),
    ],
)
def test_globs_in_target_branches(names, expected):
    branches = ["main", "1.x", "release/2", "release/1", "backport-4-to-1.x", "release/1-bp5"]
    branches += ["backport-4-to-release/1", "mergify/bp/1"]

    found = expand_globs(names.split(), branches, "${target_branch}-bp${pull_number}")

    assert found == tuple(expected.split())


def test_a_with_block_ignores_the_environment(monkeypatch):
    monkeypatch.setenv("INPUT_DRY_RUN", "true")

    assert configured() == Config()
    with pytest.raises(BackportError, match="`prerequisites` must be `name` or `carry`"):
        configured(prerequisites="all")


@pytest.mark.parametrize("label", ["port # 1", "milestone: +v1"])
def test_a_label_that_looks_like_a_comment_or_a_milestone_needs_quotes(label):
    with pytest.raises(BackportError, match="in quotes"):
        configured(label_map=f"{label} -> 1.x")

    assert named_by(label, label_map=f"'{label}' -> 1.x") == ["1.x"]


@pytest.mark.parametrize(("text", "copies"), [("true", True), ("True", True), ("false", False)])
def test_copy_labels_pattern_may_be_a_switch(text, copies):
    pattern = configured(copy_labels_pattern=text).finish.copy_labels

    assert [bool(pattern and pattern.search(label)) for label in ("bug", "false")] == [copies] * 2


def test_a_team_among_the_reviewers_is_asked_as_a_team():
    finish = configured(add_reviewers="@ann, @acme/core", add_team_reviewers="acme/docs").finish

    assert (finish.reviewers, finish.teams) == (("ann",), ("docs", "core"))


def test_a_rule_may_give_globs():
    rules = "all -> release/* !release/0.*"

    assert configured(label_map=rules).targets.label_map[0].branches == (
        "release/*",
        "!release/0.*",
    )


def test_the_supported_branches_are_audited_and_say_which_are_newer():
    assert configured(supported_branches="*.x, !0.x").audit.branches == ("*.x", "!0.x")
    assert configured(supported_branches="*.x", audit_branches="1.x").audit.branches == ("1.x",)
    with pytest.raises(BackportError, match="`and_newer` needs `supported_branches`"):
        configured(and_newer="true")


def test_korthout_compatibility_restores_its_defaults():
    config = configured(compatibility="Korthout", preview="true", label_pattern="auto")

    assert config.like_korthout and config.templates.body.startswith("# Description\n")
    assert not (config.follow_up or config.fail_on_error or config.chores.preview)
    assert (config.picking.merge_commits, config.picking.resolve) == ("fail", False)
    assert config.targets.skip_labels == config.targets.source_branches == ()
    labels = ["Backport to Stable", "Backport 2.x", "backport-3.x", "backport 1.x"]
    assert [ask.branch for ask in asks_in(labels, config.targets)] == ["1.x"]


def test_an_input_that_is_not_at_our_default_wins_over_compatibility():
    config = configured(
        compatibility="korthout", merge_commits="skip", skip_label="wip", pull_description=""
    )

    assert (config.picking.merge_commits, config.targets.skip_labels) == ("skip", ("wip",))
    assert config.templates.body == ""


def test_random_lists_give_exactly_their_items():
    rng = random.Random(4)
    for _ in range(500):
        wanted = rng.sample(["1.x", "release/2", "v[0-9]*", "c#", "é", "a-b"], rng.randint(2, 4))
        typed = [rng.choice(["{}", "'{}'", '"{}"', "`{}`"]).format(name) for name in wanted]
        note = rng.choice(["", " # 9.x, 'old'"])
        text = rng.choice(
            [
                ", ".join(typed) + note,
                f"[{' ,'.join(typed)}]{note}",
                "\r\n\r\n# 8.x\r\n".join(f"  - {item}{note}" for item in typed),
            ]
        )

        assert inputs.words(text) == inputs.phrases(text) == tuple(wanted), text


def test_random_text_is_read_or_refused_and_invents_no_target():
    rng = random.Random(5)
    pieces = [*"ab1 ,\n#-*?+![]()'\"/\\$|{}", "->", "milestone:", "(?i)", "$1"]
    names = ["target_branches", "source_branches", "skip_label", "label_map", "label_pattern"]
    for _ in range(600):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 12)))
        try:
            targets = configured(**{rng.choice(names): text}).targets
        except BackportError as error:
            assert re.match("The input `(label_|.*a shell)", str(error))
            continue
        matches(targets.source_branches, "a1")
        assert all(name and name in text for name in targets.branches)


def test_the_manuals_translation_of_another_tools_settings_works():
    (text,) = re.findall(r"(?ms)^```yaml\n(.*?)^```", (ROOT / "docs/migrating.md").read_text())
    block = yaml.load(text, yaml.BaseLoader)["with"]

    assert named_by("v2.4.0", **block) == ["2.x"] and configured(**block).warnings == ()


def test_a_pasted_no_break_space_in_a_label_is_a_space():
    assert vetoing(["on hold"], configured(skip_label="on\xa0hold").targets)
    assert named_by("port 1.x", label_pattern="^port\xa0(.+)") == ["1.x"]
