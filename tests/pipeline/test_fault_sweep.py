"""Every request of a normal run fails in turn, in every way; the next run must mend it."""

import os
import re
import signal
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.standin.server import LOSE_REPLY, Hub
from tests.world import BOTH, DRIFT, POOL, World, finished, meet, numbered

INPUTS = {
    "add_labels": "backport",
    "add_reviewers": "maintainer",
    "done_label": "in ${target_branch}",
}


def a_merge(world):
    """One target is clean, and one conflicts. Gives the pull request and the exit code."""
    world.git.commit("2.x", DRIFT)
    return world.merged(labels=BOTH).number, 1


def a_move(world):
    """A backport merges. One source was waiting for it, and another's backport now conflicts."""
    sources = [world.merged({"notes.txt": numbered(30, l5=word)}) for word in ("one", "two")]
    for source in (*sources, world.merged()):
        world.on(source, expect=None, **INPUTS)
    first = world.backports()[0]
    world.git.commit(first.head, {"pool.ini": POOL.replace("size = 4", "size = 4\nlegacy = yes")})
    first.sync()
    return first.merge().number, 0


def a_chain(world):
    world.merged({"notes.txt": numbered(30, l5="one")}, labels=())
    source = world.merged({"notes.txt": numbered(30, l5="two")})
    source.comment("/backport 1.x --with-prerequisites")
    return source.number, 0


def end_state(world):
    def plain(text):
        return re.sub(r"http://[\d.:]+|(?<=\"head\":\")\w+", "", text)

    pulls = [
        (
            *(pull.head, pull.base, pull.title, plain(pull.body), pull.draft, pull.labels),
            *(pull.reviewers, [plain(comment.body) for comment in pull.comments]),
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


@dataclass
class Scene:
    play: object
    start: World
    number: int
    exit_code: int
    requests: list = None  # of a normal run, each with whether it writes
    end: tuple = None

    def copy_to(self, hub):
        world = self.start.copy_to(hub)
        return world, world.event(world.repo.pulls[self.number])


@pytest.fixture(scope="module", params=[a_merge, a_move, a_chain])
def scene(request, tmp_path_factory):
    with Hub(tmp_path_factory.mktemp("start")) as hub:
        start = World(hub)
        scene = Scene(request.param, start, *request.param(start))
    with Hub(tmp_path_factory.mktemp("normal")) as hub:
        world, event = scene.copy_to(hub)
        world.run(event, scene.exit_code, **INPUTS)
        name = numbering()
        scene.requests = [(name(each), each.is_write) for each in hub.requests]
        scene.end = end_state(world)
    assert len(scene.requests) > 20 and scene.end != end_state(start)
    return scene


@pytest.mark.parametrize("fault", ["refused", "reply lost", "killed before", "killed after"])
def test_the_next_run_reaches_the_same_end(scene, tmp_path, fault):
    # To die at a read leaves what dying just after the last write would.
    # A read whose reply is lost is simply sent again, which the first scene shows for all.
    at_reads = fault == "refused" or (fault == "reply lost" and scene.play is a_merge)
    victims = [name for name, writes in scene.requests if writes or at_reads]
    for index, victim in enumerate(victims):
        with Hub(tmp_path / str(index)) as hub:
            world, event = scene.copy_to(hub)
            job = world.job(event, **INPUTS)
            struck = strike(hub, job, victim, fault)

            finished(job.fork(pauses=False), expect=None)
            assert struck, victim
            if fault != "reply lost":
                hub.intercept = lambda request: None
                world.run(event, scene.exit_code, **INPUTS)

            assert end_state(world) == scene.end, victim


@pytest.mark.parametrize("step", ["git-receive-pack", "/pulls", "/comments"])
def test_two_runs_at_once_reach_the_same_end(scene, hub, step):
    world, event = scene.copy_to(hub)
    met = meet(hub, step)

    for job in [world.job(event, **INPUTS).fork() for _ in range(2)]:
        finished(job, scene.exit_code)

    assert met.is_set() and end_state(world) == scene.end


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
