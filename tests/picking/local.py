"""Picks in a test's own repository, with no stand-in server."""

from contextlib import contextmanager

from backport.git.clone import Clone
from backport.git.process import Git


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
