"""What GitHub refuses to some tokens, in some repositories, or past some size."""

import time

import pytest

from backport.cli.credentials import find_token
from backport.github.client import GitHub
from backport.github.transport import Locked
from backport.model.errors import BackportError
from backport.model.github import Description, Repository, Server, Token
from tests.cli.people import Person
from tests.github.test_faults import client, in_turn
from tests.standin.server import TOKEN
from tests.standin.state import Account
from tests.world import FIX


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def test_someone_without_push_access_sees_a_writers_commands_and_no_others(world):
    source = world.merged(labels=())
    source.comment("/backport 1.x 2.x")
    source.comment("/backport skip 1.x")
    source.comment("/backport skip 2.x", by="stranger")
    me = Person(world, "contributor")

    me.run("status", "1.x", "--check")
    me.run("status", "2.x", "--check", expect=1)
    me.run("pick", "41", "--to", "2.x")

    assert world.backport("2.x").fork == "contributor/app"


def outsider(world, monkeypatch):
    world.hub.tokens["outsiders"] = Account("contributor", personal=True)
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "outsiders")
    server = client(world.hub)[1]
    return GitHub(server, find_token(server), Repository("acme/app"))


def test_without_push_access_all_that_was_read_shows_who_belongs(world, monkeypatch):
    world.repo.roles |= {"author": "write", "labeller": "write"}
    pull = world.repo.propose(FIX, author="author")
    pull.label("bug", by="labeller")
    pull.comment("Hello")
    pull.comment("Hello", by="stranger")
    github = outsider(world, monkeypatch)
    assert not github.can_write("maintainer")

    github.pulls.get(41), github.issues.comments(41), github.issues.label_events(41)

    people = ["author", "labeller", "maintainer", "stranger"]
    assert list(filter(github.can_write, people)) == people[:3]
    assert github.guesses_writers
    assert sum("/permission" in request.path for request in world.hub.requests) == 1


def test_the_action_never_guesses_who_may_write(world):
    world.hub.tokens[TOKEN] = Account("contributor", personal=True)
    world.repo.propose(FIX).comment("/backport 1.x", by="triager")
    github, _ = client(world.hub)
    github.issues.comments(41)

    with pytest.raises(BackportError, match="an account that can push"):
        github.can_write("triager")


def test_a_lock_is_named(world):
    world.repo.propose(FIX).locked = True

    with pytest.raises(Locked, match="#41: its conversation is locked"):
        client(world.hub)[0].issues.comment(41, "marker", "Hello")


@pytest.mark.parametrize("capacity", [30, 1])
def test_bulk_queries_that_time_out_are_asked_in_smaller_pages(world, capacity):
    world.git.branch("topic")
    first = world.repo.open("topic", labels=["label 41"])
    for number in range(42, 81):
        world.repo.pulls[number] = type(first)(world.repo, number, "topic", "main", "Title")
        world.repo.pulls[number].label(f"label {number}")
    world.repo.graphql_capacity = capacity
    github, _ = client(world.hub)
    pulls = list(github.pulls.search())

    histories = github.issues.label_histories(pulls)
    assert all([e.label for e in histories[pull.number]] == [*pull.labels] for pull in pulls)
    listed, cursor = github.pulls.mergeability(None, None)
    while cursor:
        page, cursor = github.pulls.mergeability(None, cursor)
        listed += page

    assert [pull.number for pull in listed] == list(range(41, 81))
    assert (
        sum(request.status == 502 for request in world.hub.requests) <= 12
    )  # none is asked thrice
    assert not any(request.path.endswith("/events") for request in world.hub.requests)


@pytest.mark.parametrize("errors", [[{"type": "RESOURCE_LIMITS_EXCEEDED"}], []])
def test_label_history_that_a_bulk_answer_leaves_out_is_still_read(world, errors):
    world.git.branch("topic")
    for _ in range(4):
        world.repo.open("topic", labels=["bug"])
    github, _ = client(world.hub)
    pulls = list(github.pulls.search())
    nodes = [None, {"timelineItems": None}, {"timelineItems": {"nodes": [None]}}, None]
    in_turn(world.hub, (200, {"data": {"nodes": nodes}, "errors": errors}, {}))

    histories = github.issues.label_histories(pulls)

    assert [len(histories[pull.number]) for pull in pulls] == [1] * 4


@pytest.mark.parametrize("count", [199, 200, 450])
def test_comments_are_read_on_from_where_the_listing_ends(world, count):
    pull, world.repo.listed_comments = world.repo.propose(FIX), 200
    written = [pull.comment(str(number)) for number in range(count)]
    written[0].updated_at = written[-1].updated_at

    read = client(world.hub)[0].issues.comments_since("2020-01-01T00:00:00Z", 50)

    assert [comment.id for comment in read] == [comment.id for comment in written]


def test_a_fork_with_the_same_owner_is_named(world):
    fork = world.hub.add_fork(world.repo, "someone")
    fork.name = "acme/staging"
    fork.git.branch("topic")
    pulls = client(world.hub)[0].pulls

    with pytest.raises(BackportError, match="head is invalid"):
        pulls.create("acme:topic", "1.x", Description("Title", "", ""), False)
    pulls.create("acme:topic", "1.x", Description("Title", "", ""), False, head_repo="acme/staging")

    assert world.repo.pulls[41].fork == "acme/staging"


def test_a_dashboard_needs_issues_turned_on(world):
    world.repo.has_issues = False

    with pytest.raises(BackportError, match=r"issues are turned off.*Settings"):
        client(world.hub)[0].dashboard.keep("Backports", "Text")


def test_switching_a_draft_names_the_permission_that_it_lacks(world):
    world.repo.propose(FIX)
    world.hub.tokens[TOKEN].writes = ("pull-requests",)
    pulls = client(world.hub)[0].pulls

    with pytest.raises(BackportError, match="`contents: write`"):
        pulls.set_draft(pulls.get(41), True)


ALL = "GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN"


@pytest.mark.parametrize(
    ("host", "variables", "chosen"),
    [
        ("github.com", ALL, "GH_TOKEN"),
        ("GitHub.com", "GITHUB_TOKEN GH_ENTERPRISE_TOKEN", "GITHUB_TOKEN"),
        ("github.com", "GH_ENTERPRISE_TOKEN", None),
        ("acme.ghe.com", ALL, "GH_TOKEN"),
        ("git.example", ALL, "GH_ENTERPRISE_TOKEN"),
        ("git.example:8443", "GH_TOKEN GITHUB_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"),
        ("github.com.example", "GH_TOKEN GITHUB_TOKEN", None),
        ("127.0.0.1:8000", ALL, "GH_ENTERPRISE_TOKEN"),
        ("127.0.0.1:8000", "GH_TOKEN", "GH_TOKEN"),
    ],
)
def test_each_server_gets_only_the_token_that_is_meant_for_it(monkeypatch, host, variables, chosen):
    monkeypatch.setenv("PATH", "")  # no gh
    for name in ALL.split():
        monkeypatch.setenv(name, name if name in variables.split() else "")

    token = find_token(Server.from_environment({"GITHUB_SERVER_URL": f"https://{host}"}))

    assert (token and token.value) == chosen


@pytest.mark.parametrize(
    ("web", "api", "graphql"),
    [
        ("github.com", "api.github.com", "api.github.com/graphql"),
        ("acme.ghe.com", "api.acme.ghe.com", "api.acme.ghe.com/graphql"),
        ("git.example", "git.example/api/v3", "git.example/api/graphql"),
    ],
)
def test_the_api_is_found_from_the_servers_address(web, api, graphql):
    server = Server.from_environment({"GITHUB_SERVER_URL": f"https://{web}/"})

    assert (server.api, server.graphql) == (f"https://{api}", f"https://{graphql}")


def test_a_missing_file_of_certificates_is_named(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "gone.pem"))
    address = hub.url.replace("http", "https")
    github = GitHub(Server(address, address, address), Token(TOKEN), Repository("acme/app"))

    with pytest.raises(BackportError, match=r"gone\.pem.*`REQUESTS_CA_BUNDLE`"):
        github.describe()
