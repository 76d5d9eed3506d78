"""Every request of a normal run fails in turn, in every way; the next run must mend it."""

import os
import signal
from collections import Counter

import pytest

from tests.standin.server import LOSE_REPLY, Hub
from tests.world import BOTH, DRIFT, World, finished

INPUTS = {
    "add_labels": "backport",
    "add_reviewers": "maintainer",
    "done_label": "in ${target_branch}",
}


def scene(hub):
    world = World(hub)
    world.git.commit("2.x", DRIFT)
    return world, world.merged(labels=BOTH)


def end_state(world):
    pulls = [
        (
            *(pull.head, pull.base, pull.title, pull.labels, pull.reviewers),
            [comment.body.replace(world.hub.url, "") for comment in pull.comments],
        )
        for pull in world.repo.pulls.values()
    ]
    return pulls, {name: world.git.tree(name) for name in world.git.branches()}


def numbering():
    """Names each request by its address and turn, as their order varies between threads."""
    seen = Counter()

    def name(request):
        seen[str(request), str(request.query)] += 1
        return str(request), str(request.query), seen[str(request), str(request.query)]

    return name


@pytest.fixture(scope="module")
def normal(tmp_path_factory):
    with Hub(tmp_path_factory.mktemp("normal")) as hub:
        world, source = scene(hub)
        world.on(source, expect=1, **INPUTS)
        return list(map(numbering(), hub.requests)), end_state(world)


@pytest.mark.parametrize("fault", ["refused", "reply lost", "killed before", "killed after"])
def test_the_next_run_reaches_the_same_end(normal, tmp_path, fault):
    requests, expected = normal
    assert len(requests) > 20
    for index, victim in enumerate(requests):
        with Hub(tmp_path / str(index)) as hub:
            world, source = scene(hub)
            job = world.job(world.event(source), **INPUTS)
            struck = strike(hub, job, victim, fault)

            finished(job.fork(), expect=None)
            assert struck, victim
            if fault == "reply lost":
                assert end_state(world) == expected, victim
            hub.intercept = lambda request: None
            world.on(source, expect=1, **INPUTS)

            assert end_state(world) == expected, victim


def strike(hub, job, victim, fault):
    name, struck = numbering(), []

    def intercept(request):
        if name(request) != victim:
            return None
        struck.append(request)
        if fault == "refused":
            return 403, {"message": "Resource not accessible by integration"}, {}
        if fault == "killed after":
            hub.answer(request)
        if fault == "reply lost":
            return LOSE_REPLY
        os.killpg(job.process.pid, signal.SIGKILL)
        return 500, {}, {}

    hub.intercept = intercept
    return struck
