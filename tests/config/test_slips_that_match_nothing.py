"""An input that would quietly match nothing, or the wrong thing, is named."""

import pytest

from backport.config.with_block import config_from
from backport.model.errors import BackportError


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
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
def test_it_gets_a_warning(name, text, advice):
    (warning,) = config_from({name: text}, "acme/app").warnings

    assert f"`{name}`" in warning and advice in warning


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("skip_label", "Status - on hold"),
        ("add_labels", '"a", "b"\n"c"'),
        ("source_branches", "v1.*, release/1.[0-9]+"),
        ("label_pattern", "^backport (stable|lts)$"),
        ("label_pattern", "^(stable|lts)$|^backport (.+)$"),
        ("label_pattern", "^(stable|lts)(-please)?$"),
        ("pull_description", "${pull_title} costs $5 {or so}"),
    ],
)
def test_what_is_meant_gets_none(name, text):
    assert config_from({name: text}, "acme/app").warnings == ()


def test_an_owner_in_downstream_repo_is_shown_its_place():
    with pytest.raises(BackportError, match="downstream_owner"):
        config_from({"experimental": '{"downstream_repo": "other/fork"}'}, "acme/app")
