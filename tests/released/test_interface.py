"""What workflows and programs written against a release rely on. Add to it; never change it.

These tests use only the entry point and the `backport` command.
"""

import json

import pytest

from tests.standin.runner import declared_inputs
from tests.terminal import backport, on_github
from tests.world import BOTH, DRIFT, FIX

INPUTS = {
    "github_token": "${{ github.token }}",
    "label_pattern": "auto",
    "label_map": "",
    "skip_label": "backport-skip",
    "target_branches": "",
    "source_branches": "",
    "source_pr_number": "",
    "target_repository": "",
    "target_token": "",
    "allow_public_target": "false",
    "resolve_conflicts": "true",
    "on_conflict": "comment",
    "git_committer_name": "github-actions[bot]",
    "git_committer_email": "github-actions[bot]@users.noreply.github.com",
    "signoff": "false",
    "signing_key": "",
    "cherry_picking": "auto",
    "cherry_picking_merge_mode": "default",
    "merge_commits": "auto",
    "branch_name": "backport-${pull_number}-to-${target_branch}",
    "pull_title": "[Backport ${target_branch}] ${pull_title}",
    "pull_description": "Backport of #${pull_number} to `${target_branch}`.",
    "add_labels": "",
    "copy_labels_pattern": "",
    "copy_milestone": "false",
    "copy_assignees": "false",
    "add_author_as_assignee": "false",
    "add_reviewers": "",
    "add_team_reviewers": "",
    "copy_requested_reviewers": "false",
    "copy_all_reviewers": "false",
    "add_author_as_reviewer": "false",
    "auto_merge_enabled": "false",
    "auto_merge_method": "merge",
    "done_label": "",
    "failed_label": "",
    "fail_on_error": "true",
    "dry_run": "false",
    "preview": "true",
    "default_labels": "",
    "nudge_conflicts": "false",
    "nudge_failed_checks": "false",
    "docs_preview_url": "",
    "docs_paths": "docs/**",
    "welcome_comment": "",
    "experimental": "",
    "comment_style": "",
    "github_workspace": "",
}


def test_every_input_keeps_its_default():
    assert INPUTS.items() <= declared_inputs().items()


def test_the_outputs_the_exit_code_and_the_status_labels(world):
    world.git.commit("2.x", DRIFT)
    source = world.merged(labels=BOTH)
    labels = {"done_label": "in ${target_branch}", "failed_label": "failed ${target_branch}"}

    job = world.on(source, expect=1, **labels)

    assert job.outputs["created_pull_numbers"] == "42"
    assert job.outputs["was_successful"] == "false"
    assert job.outputs["was_successful_by_target"] == "1.x=true\n2.x=false"
    assert set(source.labels) == {*BOTH, "in 1.x", "failed 2.x"}
    world.on(source, expect=0, fail_on_error=False)


def test_a_run_with_nothing_to_do_is_successful(world):
    job = world.on(world.merged(labels=()))

    assert (job.outputs["was_successful"], job.outputs["created_pull_numbers"]) == ("true", "")


def test_the_default_branch_name_title_and_trailer(world):
    source = world.merged()

    world.on(source)

    made = world.backport()
    assert (made.head, made.title) == ("backport-41-to-1.x", "[Backport 1.x] Fix the pool")
    assert f"(cherry picked from commit {source.merge_commit})" in world.git.message(made.head)


@pytest.mark.parametrize(
    ("placeholder", "value"),
    [
        ("pull_number", "41"),
        ("pull_title", "Fix the pool"),
        ("pull_author", "contributor"),
        ("pull_description", "See #7"),
        ("issue_refs", "#7"),
        ("target_branch", "1.x"),
    ],
)
def test_a_placeholder(world, placeholder, value):
    world.on(world.merged(body="See #7"), pull_description=f"[${{{placeholder}}}]")

    assert world.backport().body.startswith(f"[{value}]")


@pytest.mark.parametrize(
    ("comment", "targets"), [("/backport 1.x, 2.x", {"1.x", "2.x"}), ("/backport", {"1.x"})]
)
def test_a_comment_command(world, comment, targets):
    world.say(world.merged(), comment)

    assert {pull.base for pull in world.backports()} == targets


def test_the_flags_and_json_of_try(world):
    world.git.commit("2.x", DRIFT)
    world.git.commit("main", FIX)

    answers = [
        backport(world.git, "try", "main", "--onto", onto, "--no-resolve", "--json")
        for onto in ("1.x", "2.x", "no-such-branch")
    ]

    assert [code for code, _, _ in answers] == [0, 1, 2]
    applied, conflicted, error = (json.loads(out) for _, out, _ in answers)
    assert (applied["status"], applied["conflicts"], applied["prerequisites"]) == (
        "applied",
        [],
        [],
    )
    assert world.git.tip(f"{applied['head']}^") == world.git.tip("1.x")
    assert (conflicted["status"], conflicted["head"]) == ("conflicted", None)
    assert conflicted["conflicts"] == ["pool.ini"] and "no-such-branch" in error["error"]


def test_the_flags_and_json_of_run(world):
    world.git.commit("2.x", DRIFT)
    world.merged(labels=())
    words = ["run", "acme/app#41", "--to", "1.x", "2.x", "--no-resolve", "--json"]
    words += ["--branch-name", "bp/${target_branch}/${pull_number}"]
    words += ["--target-repository", "acme/app", "--allow-public-target"]

    _, out, _ = backport(world.git, *words, "--dry-run", **on_github(world.hub))
    assert json.loads(out)["targets"][0]["status"] == "applied" and world.writes() == []
    code, out, _ = backport(world.git, *words, **on_github(world.hub))

    answer = json.loads(out)
    assert (code, answer["source"], world.backport().head) == (1, "acme/app#41", "bp/1.x/41")
    keys = ("target", "status", "successful", "created", "pull_number", "url", "conflicts", "error")
    assert [tuple(target[key] for key in keys) for target in answer["targets"]] == [
        ("1.x", "open", True, True, 42, f"{world.hub.url}/acme/app/pull/42", [], None),
        ("2.x", "conflicted", False, False, None, None, ["pool.ini"], None),
    ]
