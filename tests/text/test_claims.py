"""What messages say that they are the backport, or the revert, of."""

import pytest

from backport.formats.claims import (
    bare_title,
    claims_of_message,
    claims_of_pull,
    own_pull,
    title_of,
)
from backport.formats.references import read_reference
from backport.formats.reverts import RevertLog, names_of
from backport.model.github import LoggedCommit

A, B, C, D = (letter * 40 for letter in "abcd")
PULLS = "https://github.com/acme/app/pull"


def numbers(claims):
    return sorted(number for _, number in claims.pulls)


@pytest.mark.parametrize(
    "message",
    [
        "Backport of #41",
        "Fix (backport #41) (#57)",
        "[PR #41/1a2b3c4d backport][3.14] Fix (#57)",
        "Fix (#41) (#57)",
        "[3.12] gh-100: Fix (GH-41) (#57)",
        "Fix\r\n\r\ncherry pick of #41\r\n",
        "Fix\n\n**This is a backport of PR #41 as merged into master",
        "Fix\n\nThis is an automatic backport of pull request #41 done by Mergify.",
        "Fix\n\nBackport of https://github.com/acme/app/pull/41",
        "[1.1] ci: backport #41",
        "Automated cherry pick of #41: Fix",
        "Merge pull request #57 from acme/backport-41-to-1.x\n\nFix",
        "Merge pull request #57 from acme/topic\n\n[1.x] Fix (#41)",
        "Merge pull request #57 from acme-cherrypick-robot/cherry-pick-41-to-1.x\n\nFix",
        "Auto merge of #57 - ada:backport-41-to-1.x, r=bob\n\nFix",
        "Merge branch 'backport-41-to-1.x' into 1.x",
        f"Fix\n\nPR-URL: {PULLS}/41\nBackport-PR-URL: {PULLS}/57",
        f"Fix\r\n\r\nBackport-PR-URL: {PULLS}/57\r\nPR-URL: {PULLS}/41\r\n",
        f"Fix (#57)\n\nPull Request resolved: {PULLS}/41",
        "Fix\n\nGithub-Pull: #41",
        "[1.x] Backports (#57)\n\n* Fix (#41)\n\n* Mend the test",
    ],
)
def test_the_spellings_of_a_backport(message):
    assert numbers(claims_of_message(message)) == [41]


@pytest.mark.parametrize(
    "message",
    [
        "Fix (#41)",
        "Follow-up to #41 (#57)",
        "Fix the backport of #41",
        "Tidy\n\nWe should backport #41 too. TODO: backport #41",
        "Tidy\n\nBackport of #41 broke the build.",
        "Tidy\n\n> Backport of #41",
        "Partial backport of #41",
        f"Fix\n\nPR-URL: {PULLS}/41",
        "Add b (#57)\n\n* Fix (#41)\n\n* Add b",
        "[1.x] Release (#57)\n\n* Fix (#41)\n* Add b (#42)",
        'Revert "Fix (#41) (#57)" (#58)',
        'Revert "[PR #41/1a2b3c4d backport][3.14] Fix (backport #41)"',
        'Merge pull request #58 from acme/revert-57-backport-41-to-1.x\n\nRevert "Fix (#41)"',
        f"Tidy\n\nThis mends what was cherry picked from commit {A}.",
    ],
)
def test_a_mention_is_no_claim(message):
    claims = claims_of_message(message)
    assert not claims.pulls and not claims.commits


@pytest.mark.parametrize(
    ("branch", "pulls"),
    [
        ("mergify/bp/1.x/pr-41", [41]),
        ("patchback/backports/3.9/1a2b3c4d/pr-41", [41]),
        ("backport/7.x/pr-41_pr-42", [41, 42]),
        ("backport-41-to-8", [41]),
        ("backport-1.1-41", [41]),
        ("cherry-pick-41-to-release-1.2", [41]),
        ("automated-cherry-pick-of-#41-upstream-release-1.2", [41]),
        ("backport-1.2", []),
        ("fix-41", []),
    ],
)
def test_the_branch_names_of_other_tools(branch, pulls):
    assert numbers(claims_of_pull("Fix", "", branch)) == pulls


@pytest.mark.parametrize(
    "message",
    [
        "Fix (#41)",
        "Merge pull request #41 from ada/topic\n\nFix",
        "Auto merge of #41 - ada:topic, r=bob\n\nFix",
        "Rollup merge of #41 - ada:topic, r=bob\n\nFix",
        "Merge acme/app#41: Fix\n\nabc1234 Fix (Ada)",
        f"Fix\n\nPR-URL: {PULLS}/41\nReviewed-By: Bob",
        f"Fix\n\nPR-URL: {PULLS}/7\nBackport-PR-URL: {PULLS}/41",
        f"Fix\n\nOriginal message:\n\n    PR-URL: {PULLS}/7\n\nPR-URL: {PULLS}/41",
        f"Fix\n\nPull Request resolved: {PULLS}/41",
        f"Fix\n\n(Merged from {PULLS}/41)",
        "Fix\n\nCloses #7\n\nCloses #41 from ada/topic.",
        "Fix\n\nPR Close #41",
    ],
)
def test_the_ways_in_which_a_commit_names_its_own_pull_request(message):
    assert (own_pull(message), bare_title(title_of(message))) == (41, "Fix")


@pytest.mark.parametrize(
    ("word", "reference"),
    [
        ("#41", (41, "", "", "")),
        ("Acme/App#41", (41, "", "Acme/App", "")),
        ("www.GitHub.com/acme/app/pull/41/files?w=1", (41, "", "acme/app", "github.com")),
        ("http://127.0.0.1:80/acme/app/pull/41#top", (41, "", "acme/app", "127.0.0.1:80")),
        (f"{PULLS}/41/commits/ABC1234", (None, "abc1234", "acme/app", "github.com")),
        ("https://github.com/acme/app/issues/41", None),
        ("#41x", None),
    ],
)
def test_a_reference_is_read_however_it_was_copied(word, reference):
    assert read_reference(word) == reference


@pytest.mark.parametrize("subject", ["merge #41 into acme/app:main", "Merge PR #41 into main"])
def test_a_scripts_merge_has_a_number_and_no_title(subject):
    message = f"{subject}\n\nAda (2):\n  Fix\n  Test it"
    assert (own_pull(message), title_of(message)) == (41, subject)


def test_a_number_belongs_to_a_repository():
    bare, full = claims_of_pull("Backport #41 and #42"), claims_of_pull("Backport Acme/App#41")
    assert bare.names_pull(42, "acme/app") and not bare.names_pull(41, "acme/app", same_repo=False)
    assert full.names_pull(41, "acme/app", same_repo=False) and not full.names_pull(41, "acme/lib")


REVERT, RESTORE = 'Revert "Fix (#41)"', 'Revert "Revert "Fix (#41)""'


@pytest.mark.parametrize(
    ("messages", "standing"),
    [
        ([f"{REVERT} (#50)"], 0),
        ([f"{REVERT} (#50)", 'Revert "Revert "Fix (#41)" (#50)" (#51)'], None),
        ([REVERT, RESTORE], None),
        ([REVERT, 'Reapply "Fix (#41)"'], None),
        ([REVERT, 'Reapply "Fix (#41)"', 'Revert "Reapply "Fix (#41)""'], 2),
        (
            [
                f"Undo\n\nThis reverts commit {D}.",
                f"Merge pull request #50 from acme/revert\n\n{REVERT}",
                f"Redo\n\nThis reverts commit {A}.",
            ],
            None,
        ),
    ],
)
def test_a_revert_on_the_base_stands_until_it_is_reverted(messages, standing):
    later = [LoggedCommit(oid, text) for oid, text in zip((A, B, C), messages, strict=False)]
    names = names_of(D, "Fix (#41)")

    found = RevertLog(later, "acme/app").standing(
        names, [], lambda at: names_of(later[at].id, later[at].message)
    )

    assert found == standing
