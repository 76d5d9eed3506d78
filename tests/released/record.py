"""Records samples by running a release: `python -m tests.released.record CHECKOUT NAME`.

The samples go into `samples/NAME/`. One that exists is never written again.
"""

import sys
import tempfile
from pathlib import Path

from tests.agreement.answers import set_clocks
from tests.cli.people import Person
from tests.released.samples import FOLDER, save
from tests.standin.runner import Event, Job
from tests.standin.server import Hub
from tests.world import BOTH, DRIFT, FIX, POOL, World, finished, numbered, picked

LABELS = {"pending_label": "pending", "done_label": "done", "failed_label": "failed"}
FINISHING = {"auto_merge_enabled": True, "add_labels": "ported"}
CHORES = {"default_labels": "backport 1.x", "welcome_comment": "Hello", "nudge_conflicts": True}
DASHBOARD = {"audit": True, "audit_issue": "Backports"}
NEIGHBOUR = {"pool.ini": POOL.replace("size = 4", "size = 4\nlegacy = yes")}
LARGER = {"pool.ini": POOL.replace("size = 4", "size = 16")}
SCENES = []


class Release(World):
    """A world in which the release's code runs, in place of ours."""

    def __init__(self, hub, checkout, cache):
        super().__init__(hub)
        self.checkout = checkout
        self.python = (sys.executable, "-I", "-X", f"pycache_prefix={cache}")

    def run(self, event, expect=None, **inputs):
        job = Job(self.hub, event, LABELS | inputs, self.checkout / "action.yml")
        return finished(job.start((*self.python, self.checkout / "entrypoint.py")), None)

    def stopped(self, *arguments):
        start = f"import sys; sys.path.insert(0, {str(self.checkout)!r}); import backport.cli"
        person = Person(self, command=(*self.python, "-c", f"{start}; exit(backport.cli.main())"))
        person.run("pick", *arguments, expect=1)
        return person


def scene(play):
    SCENES.append(play)
    return play


@scene
def opened(world):
    world.on(world.merged(), **FINISHING)


@scene
def arrived(world):
    opened(world)
    world.landed(world.backport())


@scene
def present(world):
    source = world.merged()
    world.git.commit("1.x", FIX, picked(source))
    world.on(source)


@scene
def done(world):
    world.say(world.merged(), "/backport done 1.x")


@scene
def probably_arrived(world):
    source = world.merged()
    world.git.commit("1.x", DRIFT, "Backport of #41")
    world.on(source)


@scene
def stale(world):
    opened(world)
    world.git.commit(world.backport().head, {"other": "x\n"}, "Adapt it")
    world.backport().sync()
    world.pushed("1.x", DRIFT)


@scene
def waiting(world):
    opened(world)
    world.on(world.merged(LARGER))


@scene
def conflicted(world):
    world.git.commit("1.x", DRIFT)
    world.on(world.merged())


@scene
def dispatched(world):
    """Only the report knows of this request."""
    world.git.commit("1.x", DRIFT)
    world.merged(labels=())
    event = Event("workflow_dispatch", world.repo, {})
    world.run(event, source_pr_number=41, target_branches="1.x")


@scene
def draft(world):
    world.git.commit("1.x", DRIFT)
    world.on(world.merged(), on_conflict="draft")


@scene
def proposed(world):
    world.git.commit("1.x", NEIGHBOUR)
    world.on(world.merged())


@scene
def refreshed(world):
    opened(world)
    world.pushed("1.x", NEIGHBOUR, **FINISHING)


@scene
def held(world):
    world.on(world.merged({"greeting": "hello \u202e world\n"}), **FINISHING)


@scene
def chain(world):
    world.merged(labels=())
    world.say(world.merged(LARGER, labels=()), "/backport 1.x --with-prerequisites")


@scene
def by_hand(world):
    conflicted(world)
    person = world.stopped("41")
    person.write(FIX)
    person.run("continue")
    world.on(world.backport(), "opened")


@scene
def closed(world):
    opened(world)
    world.backport().close()
    world.on(world.backport())


@scene
def reverted(world):
    arrived(world)
    set_clocks(world)
    message = f"Undo\n\nThis reverts commit {world.backport().merge_commit}."
    world.pushed("1.x", {"pool.ini": POOL}, message)


@scene
def skipped(world):
    world.say(world.merged(), "/backport skip 1.x too risky")


@scene
def error(world):
    world.repo.actions_may_open_pulls = False
    world.on(world.merged())


@scene
def chores(world):
    pull = world.repo.propose(FIX, mergeable=[False])
    world.on(pull, "opened", **CHORES)


@scene
def dashboard(world):
    opened(world)
    world.run(Event("schedule", world.repo, {}), **DASHBOARD)


@scene
def pick_conflicted(world):
    world.git.commit("1.x", DRIFT)
    world.merged()
    return world.stopped("41")


@scene
def pick_proposed(world):
    """The second target has not begun."""
    world.git.commit("1.x", NEIGHBOUR)
    world.merged(labels=BOTH)
    return world.stopped("41")


@scene
def pick_midway(world):
    """One commit is made, and one commit and one source are still to come."""
    world.git.commit("1.x", DRIFT)
    world.merged({"before": "x\n"}, FIX, {"after": "x\n"}, method="rebase")
    world.merged({"notes.txt": numbered(30, l5="later")})
    return world.stopped("41", "42", "--one-pr", "--signoff")


@scene
def pick_of_a_draft(world):
    draft(world)
    return world.stopped("41")


@scene
def pick_of_a_commit(world):
    world.git.commit("1.x", DRIFT)
    return world.stopped(world.git.commit("main", FIX), "--to", "1.x", "--no-push")


def main(checkout, name):
    (FOLDER / name).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as cache:
        for play in SCENES:
            if not (path := FOLDER / name / f"{play.__name__}.yml").exists():
                with tempfile.TemporaryDirectory() as folder, Hub(Path(folder)) as hub:
                    world = Release(hub, Path(checkout).resolve(), cache)
                    save(path, world, play(world))


if __name__ == "__main__":
    main(*sys.argv[1:])
