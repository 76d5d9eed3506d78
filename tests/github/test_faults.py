"""Each refusal names its cause and its fix; passing faults are ridden out."""

import time

import pytest

from backport.git import process
from backport.git.repo import temporary_repo
from backport.github import transport
from backport.github.client import GitHub
from backport.model.errors import BackportError
from backport.model.github import Repository, Server, Token
from tests.standin.server import DROP, TOKEN, Hub
from tests.world import BOTH, row


def client(hub):
    server = Server(hub.url, f"{hub.url}/api/v3", f"{hub.url}/api/graphql")
    return GitHub(server, Token(TOKEN), Repository("acme/app")), server


def in_turn(hub, *faults):
    left = list(faults)
    hub.intercept = lambda request: left.pop(0) if left else None


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", lambda seconds: seconds and slept.append(seconds))
    return slept


def test_server_errors_and_dropped_connections_are_retried_a_few_times(world, waits):
    github, _ = client(world.hub)
    in_turn(world.hub, (502, b"<html>", {}), DROP)
    assert github.describe().name == "acme/app"

    world.hub.requests.clear()
    world.hub.intercept = lambda request: (503, {}, {})
    with pytest.raises(BackportError, match="answered 503"):
        github.describe()
    assert len(world.hub.requests) == 4


def test_rate_limits_are_waited_out_as_github_says(world, waits):
    def spent(seconds):
        reset = str(int(time.time()) + seconds)
        return 403, {}, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": reset}

    github, _ = client(world.hub)
    secondary = (403, {"message": "You have exceeded a secondary rate limit."}, {})
    in_turn(world.hub, secondary, (429, {}, {"retry-after": "7"}), spent(100))
    github.describe()
    assert waits[:2] == [60, 7] and 60 < waits[2] <= 101

    in_turn(world.hub, spent(3000))
    with pytest.raises(BackportError, match=r"rate limit\. Rerun the job in 5\d min"):
        github.describe()


def test_a_server_that_never_answers_times_out(world, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(transport, "_PAUSES", ())
    monkeypatch.setattr(process, "TIMEOUT_SECONDS", 1)
    github, server = client(world.hub)
    world.hub.latency = 30

    with pytest.raises(BackportError, match="did not answer"):
        github.describe()
    with temporary_repo() as repo, pytest.raises(BackportError, match="timed out"):
        repo.connect("source", server, "acme/app", Token(TOKEN)).heads()


def test_a_redirected_write_stays_a_write(world):
    pull = world.merged()
    moved = {"Location": f"{world.hub.url}/api/v3/repos/acme/app/issues/41/labels"}
    in_turn(world.hub, (301, {}, moved))

    client(world.hub)[0].issues.add_labels(41, ["moved"])

    assert "moved" in pull.labels


@pytest.mark.parametrize("protocol", ["git", "api"])
def test_the_token_follows_no_redirect_to_another_server(world, tmp_path, protocol):
    with Hub(tmp_path) as elsewhere:

        def redirect(request):
            if request.is_git == (protocol == "git"):
                query = "&".join(f"{key}={value}" for key, value in request.query.items())
                return 302, {}, {"Location": f"{elsewhere.url}{request.path}?{query}"}
            return None

        world.hub.intercept = redirect
        world.on(world.merged(), expect=1)

        assert elsewhere.requests == []


def test_a_failed_fetch_is_not_called_a_missing_branch(world):
    source = world.merged()
    world.hub.intercept = lambda request: (500, b"", {}) if request.is_git else None

    world.on(source, expect=1)

    assert "Could not fetch" in row(source, "1.x")


@pytest.mark.parametrize("hook", ["update", "pre-receive"])
@pytest.mark.parametrize(
    ("said", "fix"),
    [
        ("GH013: Repository rule violations found", "Rulesets"),
        ("GH006: Protected branch update failed", "Settings → Branches"),
        (
            "refusing to allow a GitHub App to create or update workflow `ci.yml` without "
            "`workflows` permission",
            "`workflows: write`",
        ),
        ("Not on a Friday", "Not on a Friday"),
    ],
)
def test_one_refused_branch_fails_alone_with_its_fix(world, hook, said, fix):
    refs = 'echo "$1"' if hook == "update" else "cat"
    world.git.hook(hook, f"if {refs} | grep -q to-1.x; then echo '{said}'; exit 1; fi")
    source = world.merged(labels=BOTH)

    world.on(source, expect=1)

    assert fix in row(source, "1.x")
    assert [pull.base for pull in world.backports()] == ["2.x"]


def test_the_setting_that_forbids_pull_requests_is_named(world):
    world.repo.actions_may_open_pulls = False
    source = world.merged()

    world.on(source, expect=1)

    assert "Allow GitHub Actions to create and approve pull requests" in row(source, "1.x")


@pytest.mark.parametrize(
    ("writes", "event", "fork", "words"),
    [
        (["pull-requests"], "pull_request_target", None, "Grant `contents: write`"),
        (["contents"], "pull_request_target", None, "Grant `pull-requests: write`"),
        ([], "pull_request", "someone/app", "the token is read-only. Trigger the workflow on"),
    ],
)
def test_a_missing_permission_is_named_even_if_we_cannot_comment(world, writes, event, fork, words):
    world.hub.tokens[TOKEN].writes = writes

    job = world.run(world.event(world.merged(fork=fork), name=event), expect=1)

    assert words in job.annotations("error")[0] and words in job.summary


def test_a_rejected_token_is_named(world):
    job = world.on(world.merged(), expect=1, github_token="expired-token")

    assert "rejected the token" in job.log and "expired-token" not in job.log


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("${pull_title}", "cannot create a branch named `Fix the pool`"),
        ("main/${target_branch}", "It clashes with `main`"),
        ("${target_branch}", "is taken by a target"),
    ],
)
def test_an_impossible_branch_name_is_explained(world, template, words):
    source = world.merged()
    before = world.git.branches()

    world.on(source, expect=1, branch_name=template)

    assert words in row(source, "1.x") and "`branch_name`" in row(source, "1.x")
    assert world.git.branches() == before
