"""Makes up life cycles from a seed, plays them, and shrinks one that breaks a promise."""

import random
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.agreement.answers import catch_up, set_clocks
from tests.agreement.project import FILES, SOURCES, TARGETS, Project
from tests.agreement.promises import Broken, check_ending, check_run, snapshot
from tests.standin.server import Hub
from tests.world import World

INPUTS = {
    "auto_merge_enabled": True,
    "done_label": "done ${target_branch}",
    "pending_label": "pending ${target_branch}",
    "failed_label": "failed ${target_branch}",
}
METHODS = ("squash", "merge", "rebase")
BY_HAND = ("named", "adapted", "unnamed", "half")
REVERTS = ("named", "pull", "unnamed")
SPEAKERS = ("maintainer", "maintainer", "maintainer", "contributor")
LABELLERS = ("maintainer", "maintainer", "maintainer", "triager")
# Each of a `Project`'s verbs, with its weight and the ways to do it.
VERBS = {
    "label": (4, LABELLERS),
    "unlabel": (2, ("-",)),
    "veto": (2, ("on", "off", "off")),
    "ask": (2, SPEAKERS),
    "skip": (1.5, SPEAKERS),
    "done": (2, SPEAKERS),
    "land": (14, METHODS),
    "close": (4, ("-",)),
    "reopen": (4, ("-",)),
    "edit": (7, ("description", "add-commit", "force-other", "force-half", "force-whole")),
    "finish": (10, ("-",)),
    "copy": (2, BY_HAND),
    "offer": (2, BY_HAND),
    "drift": (2.5, ("-",)),
    "withdraw": (1.5, REVERTS),
    "revert": (10, REVERTS),
    "restore": (6, ("-",)),
    "catch-up": (0.5, ("-",)),
}
# A late event comes after two more steps, and a doubled one both at once and late.
DELIVERIES = {"heard": 9, "dropped": 6, "late": 3, "doubled": 2}
SETTINGS = {"drafts": 0.4, "pushes": 0.2, "terminal": 0.2}


class Step(NamedTuple):
    verb: str
    source: int = 0
    target: str = "-"
    how: str = "-"
    delivery: str = "heard"


def written(story):
    return "; ".join(" ".join(map(str, step)) for step in story)


def read(text):
    steps = (step.split() for step in text.split(";"))
    return [Step(verb, int(source), *rest) for verb, source, *rest in steps]


@contextmanager
def opening_scene():
    """What every story starts from a copy of."""
    with tempfile.TemporaryDirectory() as folder, Hub(Path(folder)) as hub:
        world = World(hub)
        world.everywhere(FILES)
        yield world


class Performance:
    """One playing of a story."""

    def __init__(self, world):
        self.project = Project(world)
        self.story = []
        self._late = []  # (the step after which it comes, the event)

    def take(self, step):
        """Whether the step made sense, and so became part of the story."""
        set_clocks(self.project.world)
        if (events := self._act(step)) is None:
            return False
        self.story.append(step)
        set_clocks(self.project.world)
        if step.verb == "catch-up":
            self._run(None)
        if step.delivery in ("late", "doubled"):
            self._late += [(len(self.story) + 2, event) for event in events]
        for event in events if step.delivery in ("heard", "doubled") else ():
            self._run(event)
        while self._late and self._late[0][0] <= len(self.story):
            self._run(self._late.pop(0)[1])
        return True

    def _act(self, step):
        if step.verb == "catch-up":
            return []
        source = step.source
        if step.verb not in ("setting", "propose"):
            source = self.project.sources.get(source)
        if source is None:
            return None
        return getattr(self.project, step.verb)(source, step.target, step.how)

    def _run(self, event):
        """Runs the Action on the event, or else as the catch-up."""
        project, before = self.project, snapshot(self.project)
        inputs = INPUTS | ({"on_conflict": "draft"} if "drafts" in project.settings else {})
        project.work_out_mergeability()
        if event:
            project.world.run(event, expect=None, **inputs)
        else:
            catch_up(project.world, **inputs)
        check_run(project, before)

    def end(self):
        world = self.project.world
        for _, event in reversed(self._late):
            self._run(event)
        world.hub.requests.clear()
        self._run(None)
        wrote = world.writes()
        check_ending(self.project)
        if wrote:
            world.hub.requests.clear()
            self._run(None)
            if world.writes():
                raise Broken("A second catch-up wrote again", world.writes())


def improvise(seed):
    """A script that chooses each step by what the ones before it have left."""

    def script(take):
        dice = random.Random(seed)

        def delivery():
            return dice.choices(list(DELIVERIES), list(DELIVERIES.values()))[0]

        def new_source(index):
            shape = dice.choice(("one-commit", "two-commits", "neighbour"))
            take(Step("propose", index, "-", shape)) or take(
                Step("propose", index, "-", "one-commit")
            )
            for target, chance in zip(TARGETS, (0.85, 0.25), strict=True):
                if dice.random() < 0.2:
                    take(Step("drift", index, target, "-", "dropped"))
                if dice.random() < chance:
                    preview = "heard" if dice.random() < 0.1 else "dropped"
                    take(Step("label", index, target, dice.choice(LABELLERS), preview))
            take(Step("merge", index, "-", dice.choice(METHODS), delivery()))

        def any_step(sources):
            (verb,) = dice.choices(list(VERBS), [weight for weight, _ in VERBS.values()])
            (target,) = dice.choices(TARGETS, (4, 1))
            how = dice.choice(VERBS[verb][1])
            return Step(verb, dice.randrange(sources), target, how, delivery())

        for name, chance in SETTINGS.items():
            if dice.random() < chance:
                take(Step("setting", how=name))
        sources = 0
        for _ in range(dice.randint(4, 10)):
            if not sources or (sources < SOURCES and dice.random() < 0.1):
                new_source(sources)
                sources += 1
            else:
                while not take(any_step(sources)):
                    pass

    return script


def recite(story):
    return lambda take: [take(step) for step in story]


def play(scene, script):
    """The steps that were taken, and the promise that was broken or None."""
    with tempfile.TemporaryDirectory() as folder, Hub(Path(folder)) as hub:
        performance = Performance(scene.copy_to(hub))
        try:
            script(performance.take)
            performance.end()
        except Broken as broken:
            return performance.story, broken
        except AssertionError as error:
            return performance.story, Broken("A run crashed or failed", error)
        return performance.story, None


def shrink(scene, story, broken):
    """Until no step can go, and no event can simply be heard, with that promise still broken."""
    tried = set()
    while simpler := next((each for each in _simpler(story) if each not in tried), None):
        tried.add(simpler)
        taken, found = play(scene, recite(simpler))
        if found and found.promise == broken.promise:
            story, broken = taken, found
    return story, broken


def _simpler(story):
    """The early steps go last, as the others need them."""
    for index in reversed(range(len(story))):
        if shorter := (*story[:index], *story[index + 1 :]):
            yield shorter
    for index, step in enumerate(story):
        if step.delivery in ("late", "doubled"):
            yield (*story[:index], step._replace(delivery="heard"), *story[index + 1 :])
