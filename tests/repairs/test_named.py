"""What a message or a description says that it repairs."""

import pytest

from backport.repairs.named import calls_itself_a_fix, named_as_repaired


def named(text, **options):
    return [each.pull or each.commit for each in named_as_repaired(text, "acme/app", **options)]


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ('Fixes: 1A2B3C4D ("Add the pool")', ["1a2b3c4d"]),
        ("Fixes: 1a2b3c4d, 5e6f7a8b", ["1a2b3c4d", "5e6f7a8b"]),
        ("This amends commit 1a2b3c4d.", ["1a2b3c4d"]),
        ("Commit 1a2b3c4d added a bug.", ["1a2b3c4d"]),
        ("Help is once again broken on 2.26/master\r\nafter 1a2b3c4d.", ["1a2b3c4d"]),
        ("Fix it\n\nThe fast path was introduced for speed in `1a2b3c4d`.", ["1a2b3c4d"]),
        ("Follow-up to #41", [41]),
        ("FOLLOWUP: #41 and #42", [41, 42]),
        ("Follow up fix for [#41](https://github.com/acme/app/pull/41)", [41]),
        ("A regression from\nhttps://github.com/Acme/App/pull/41/files.", [41]),
        ("Fix a regression introduced in acme/app#41", [41]),
        ("The leak was caused by PR 41", [41]),
        ("#41 accidentally broke the pool", [41]),
        ("Fixes PR #41", [41]),
    ],
)
def test_the_ways_of_naming(text, repaired):
    assert named(text) == repaired


@pytest.mark.parametrize(
    "text",
    [
        "See #41 and 1a2b3c4d",
        "Fix the pool, like #41",
        "Fixes #41",
        "Use the helper introduced in #41",
        "This is not a regression from #41",
        "I will follow up on #41",
        "Fix the regression reported in #41",
        "Follow-up to acme/lib#41",
        "> Follow-up to #41",
        "<!-- Such as: follow-up to #41 -->",
        "```\nFixes: 1a2b3c4d\n```",
        "Fixes defaced pages, as in #41",
    ],
)
def test_a_mention_is_nothing(text):
    assert named(text) == []


def test_a_closing_keyword_counts_for_those_who_can_tell_an_issue_from_a_pull_request():
    assert named("Fixes #41", closing=True) == [41]


def test_a_templates_empty_box_does_not_make_a_fix():
    assert calls_itself_a_fix("Add it\n\n- [x] Bug fix")
    assert not calls_itself_a_fix("Add it\n\n- [ ] Bug fix\n- [x] Feature")
