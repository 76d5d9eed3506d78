"""What the report, `status` and `pick --dry-run` say, read as a user's program would read it."""

import json
import re
from datetime import datetime

from tests.standin.runner import Event
from tests.standin.state import now
from tests.terminal import backport, on_github
from tests.world import row

# `pick` has its own words: they say what it would do about a pair in each state.
PICK_SAYS = {
    "arrived": {"arrived"},
    "probably-arrived": {"conflicted", "resolved", "applied"},
    "open": {"open"},
    "stale": {"open"},
    "waiting": {"conflicted", "resolved"},
    "conflicted": {"conflicted", "resolved"},
    "closed": {"skipped"},
    "reverted": {"skipped"},
    "skipped": {"skipped"},
    "missing": {"applied"},
}


def reports(source):
    return [each.body for each in source.comments if each.body.startswith("<!-- backport:report")]


def in_the_report(source):
    """The state of each target that has a row."""
    rows = re.findall(r"(?m)^<!-- backport:target v\d+ (\{.*\}) -->$", "\n".join(reports(source)))
    states = {each["target"]: each.get("status") or each["state"] for each in map(json.loads, rows)}
    for target, state in states.items():
        assert ("✅ Arrived" in row(source, target)) == (state == "arrived"), row(source, target)
    return states


def in_status(world, *targets):
    """The state of each (source's number, target), and whether `--check` gave the all-clear."""
    arguments = ("status", *targets, "--repo", world.repo.name, "--check", "--json")
    code, out, err = backport(world.git, *arguments, **on_github(world.hub))
    answer = json.loads(out)
    assert code in (0, 1) and "error" not in answer, out + err
    states = {
        (pull["number"], each["target"]): pull["state"]
        for each in answer["targets"]
        for pull in each["pulls"]
    }
    return states, code == 0


def in_a_dry_pick(person, source):
    """The status of each target that the source asks for."""
    arguments = ("pick", str(source.number), "--dry-run", "--json")
    _, out, err = backport(person.clone, *arguments, **person.env)
    answer = json.loads(out)
    assert "error" not in answer, out + err
    return {each["target"]: each["status"] for each in answer["targets"]}


def catch_up(world, **inputs):
    event = Event("schedule", world.repo, {})
    return world.run(event, audit=True, catch_up=True, audit_branches="1.x 2.x", **inputs)


def set_clocks(world):
    """Git and the stand-in each have a clock. After this, what either dates is later than all."""
    while (seconds := int(datetime.fromisoformat(now()).timestamp())) <= world.git.clock:
        pass
    world.git.clock = seconds
