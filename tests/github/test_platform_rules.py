"""GitHub's own limits and permissions, and servers that are slow or privately signed."""

import subprocess
import time

import pytest

from backport.git import process
from backport.git.remote import push_error
from backport.git.repo import temporary_repo
from backport.github import transport
from backport.github.payloads import login
from backport.model.errors import BackportError, TransientError
from backport.model.github import Description, Token, is_bot
from tests.github.test_faults import client, in_turn
from tests.standin.runner import Event
from tests.standin.server import DRIP, TOKEN, Hub
from tests.world import FIX, World, finished, notes


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", lambda seconds: seconds and slept.append(seconds))
    return slept


def open_pull(world, github, name):
    world.git.branch(name, "1.x")
    return github.pulls.create(name, "main", Description("Title", "", ""), draft=False)[0]


def test_submitted_too_quickly_is_waited_out(world, waits):
    world.repo.too_quick_answers = 2

    assert open_pull(world, client(world.hub)[0], "topic").number == 41
    assert [wait for wait in waits if wait > 0.5] == [5, 15]


@pytest.mark.parametrize("kind", ["RATE_LIMIT", "RATE_LIMITED"])
def test_the_graphql_limit_is_waited_out(world, waits, kind):
    world.repo.propose(FIX, labels=[kind])
    in_turn(world.hub, (200, {"errors": [{"type": kind, "message": "Slow down"}]}, {}))

    (pull,), _ = client(world.hub)[0].pulls.mergeability(None, None)

    assert pull.labels == (kind,) and [wait for wait in waits if wait > 0.5] == [60]


def test_only_many_creations_are_paced(world, waits, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    github, _ = client(world.hub)

    for number in range(9):
        open_pull(world, github, f"topic-{number}")
    assert 1.0 not in waits
    open_pull(world, github, "tenth")
    assert waits.count(1.0) == 1

    for number in range(32):
        github.issues.add_labels(41, [f"label {number}"])
    assert waits.count(1.5) == 2


def test_an_unstable_status_is_tried_again_briefly(world, waits):
    github, _ = client(world.hub)
    pull = open_pull(world, github, "topic")

    world.repo.unstable_answers = 5
    with pytest.raises(BackportError, match="unstable"):
        github.pulls.enable_auto_merge(pull, "squash")
    github.pulls.enable_auto_merge(pull, "squash")

    assert world.repo.pulls[41].auto_merge == "squash"


def test_a_server_that_drips_bytes_meets_a_deadline(world, monkeypatch):
    monkeypatch.setattr(transport, "DEADLINE_SECONDS", 0.5)
    github, server = client(world.hub)
    world.hub.intercept = lambda request: DRIP

    with pytest.raises(BackportError, match="did not answer in full"):
        github.describe()
    with temporary_repo() as repo, pytest.raises(BackportError, match="timed out"):
        monkeypatch.setattr(process, "TIMEOUT_SECONDS", 1)
        repo.connect("source", server, "acme/app", Token(TOKEN)).heads()


def test_the_workflow_timeout_is_retried_and_names_the_token():
    said = "Unable to determine if workflow can be created or updated due to timeout"

    error = push_error("a/b", "c", Token("t", "target_token"), f"[remote rejected] ({said})", "")

    assert isinstance(error, TransientError)
    assert "`target_token`" in error.fix and "`workflows: write`" in error.fix


def test_push_protection_has_its_own_advice():
    address = "https://github.com/a/b/security/secret-scanning/unblock-secret/2abc"
    said = "remote: error: GH013: Repository rule violations found\n"
    said += f"remote: - GITHUB PUSH PROTECTION\nremote: {'-' * 700}\nremote: {address}\n"

    error = push_error("a/b", "c", Token("t"), "[remote rejected]", said)

    assert "found a secret" in error.cause and "Rulesets" not in str(error)
    assert address in error.detail


def test_one_setting_trusts_a_private_authority_for_git_and_the_api(tmp_path):
    certificate, key = tmp_path / "ca.pem", tmp_path / "key.pem"
    making = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2"
    naming = "-subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1"
    command = [*making.split(), *naming.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    with Hub(tmp_path, tls=(certificate, key)) as hub:
        world = World(hub)
        event = world.event(world.merged())
        assert "set the environment variable `SSL_CERT_FILE`" in world.run(event, expect=1).log
        with temporary_repo() as repo, pytest.raises(BackportError, match="SSL_CERT_FILE"):
            repo.connect("source", client(hub)[1], "acme/app", Token(TOKEN)).heads()

        job = world.job(event)
        (job.folder / "workspace/ca.pem").write_text(certificate.read_text())
        job.environment["SSL_CERT_FILE"] = "ca.pem"
        finished(job.fork())

        assert world.backport().base == "1.x"


def test_a_new_label_needs_issues_write_and_is_not_claimed_before(world):
    world.hub.tokens[TOKEN].writes = ("contents", "pull-requests")
    source = world.repo.propose(FIX)

    job = world.on(source, "opened", expect=None, default_labels="backport 1.x")
    assert "`issues: write`" in job.log and "`pull-requests: write`" not in job.log
    assert source.labels == [] and notes(source) == []

    world.repo.labels.append("backport 1.x")
    world.on(source, "opened", default_labels="backport 1.x")
    assert source.labels == ["backport 1.x"] and "Added" in notes(source)[0]


def test_a_rerun_explains_default_labels_that_were_added_without_a_note(world):
    source = world.repo.propose(FIX)
    opened = world.event(source, "opened")
    source.label("backport 1.x", by="github-actions[bot]")

    world.run(opened, default_labels="backport 1.x")

    assert "Added `backport 1.x`" in notes(source)[0]


def test_the_skip_label_as_a_default_is_explained_as_opting_in(world):
    source = world.repo.propose(FIX)

    world.on(source, "opened", default_labels="backport-skip")

    assert "not backported by default" in notes(source)[0]
    assert "remove `backport-skip`" in notes(source)[0]


def test_a_bot_is_known_by_its_type(world):
    assert is_bot(login({"login": "reviewer", "type": "Bot"}))
    assert not is_bot(login({"login": "robot", "type": "User"}))
    world.on(world.merged(author="Copilot"), add_author_as_reviewer=True)
    assert world.backport().reviewers == []

    pull = world.repo.propose(FIX | {"a": "a\n"}, author="renovate[bot]", mergeable=[False])
    world.run(Event("schedule", world.repo, {}), nudge_conflicts=True)
    assert "@renovate," not in notes(pull)[0]
