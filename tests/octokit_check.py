"""Needs `$OCTOKIT`. With that set, every other test's requests and replies are checked too."""

import json
from collections import Counter
from dataclasses import replace

import jsonschema
import pytest

from backport.action.idle import why_idle
from backport.github.payloads import parse_event, repository
from backport.model.events import CheckFailed, CommentEvent, PullEvent, PushEvent
from tests import contract


def test_every_example_payload_is_read():
    hooks = json.loads(
        (contract.package("webhooks-examples") / "api.github.com/index.json").read_text()
    )
    kinds = Counter()
    for name, payload in ((hook["name"], p) for hook in hooks for p in hook["examples"]):
        event = parse_event(name, payload, repository(payload.get("repository") or {}))
        idle = why_idle(name, payload, {})
        kinds[type(event)] += 1
        if name == "pull_request":
            given = payload["pull_request"]
            assert (event.pull.number, event.pull.head_sha) == (
                given["number"],
                given["head"]["sha"],
            )
            assert event.pull.labels == tuple(label["name"] for label in given["labels"])
            assert idle and not event.pull.from_fork
        if name == "push":
            ordinary = payload["ref"].startswith("refs/heads/") and not payload["created"]
            assert isinstance(event, PushEvent) == ordinary
        if name == "issue_comment":
            on_pull = "pull_request" in payload["issue"] and payload["action"] == "created"
            assert isinstance(event, CommentEvent) == on_pull
        if name in ("check_run", "workflow_run", "status"):
            failing = {**payload, "action": "completed", "state": "failure"}
            failing[name] = {**payload.get(name, {}), "conclusion": "failure"}
            failure = parse_event(name, failing, repository(payload["repository"]))
            assert isinstance(failure, CheckFailed) and len(failure.commit) == 40
    assert kinds[PullEvent] > 10 and kinds.total() > 200


def test_the_checks_can_fail(world):
    world.on(world.merged())
    create = next(r for r in world.hub.requests if str(r).endswith("/pulls") and r.is_write)
    contract.check_rest(create)

    with pytest.raises(jsonschema.ValidationError):
        contract.check_rest(replace(create, body=b'{"head": "x"}'))
    with pytest.raises(jsonschema.ValidationError):
        contract.check_rest(replace(create, reply=create.reply | {"number": "42"}))
    with pytest.raises(KeyError):
        contract.check_rest(replace(create, query={"no_such": "parameter"}))
    with pytest.raises(AssertionError):
        contract.check_graphql({"query": "{ viewer { logon } }", "variables": {}}, {"data": {}})
    with pytest.raises(AssertionError):
        query = {"query": "{ viewer { login } }", "variables": {}}
        contract.check_graphql(query, {"data": {"viewer": {"login": None}}})
