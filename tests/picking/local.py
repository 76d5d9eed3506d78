"""Picks in a test's own repository, with no stand-in server."""

from contextlib import contextmanager

from backport.git.process import Git
from backport.git.repo import Clone
from backport.github.payloads import pull_request
from backport.landed.select import PullLookups, select
from backport.model.errors import BackportError
from backport.model.github import Repository
from backport.model.options import PickOptions


def opened(history):
    return Clone(history.path).open()


def forked(history, shared, on_target, on_main=None):
    """Makes `main` and `1.x` from the same files, lets each drift, and returns the target's tip."""
    history.commit("main", shared)
    history.branch("1.x")
    if on_main:
        history.commit("main", on_main)
    return history.commit("1.x", on_target)


@contextmanager
def started_commands():
    """Lists the git commands that start meanwhile. They still run."""
    commands, start = [], Git.start

    def recording(self, args, *rest, **named):
        commands.append(args[0])
        return start(self, args, *rest, **named)

    Git.start = recording
    try:
        yield commands
    finally:
        Git.start = start


def selected(world, source, listed=False, **options):
    """What would be carried, or None on a refusal. A listed pull request has no commit count."""
    shapes, pulls = world.hub.shapes, world.repo.pulls.values()

    def record(pull):
        shape = shapes.listed_pull(pull) if listed else shapes.pull(pull)
        return pull_request(shape, Repository(world.repo.name))

    lookups = PullLookups(
        commits=lambda: source.commits,
        merged_by=lambda commit: next((record(p) for p in pulls if commit in p.landed), None),
    )
    with opened(world.git) as repo:
        try:
            return select(repo, record(source), lookups, PickOptions(**options))
        except BackportError as error:
            assert "Could not prove" in error.cause
            return None
