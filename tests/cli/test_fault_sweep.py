"""Fails or kills `pick`, `continue` and `abort` at a git command, and sees that nothing is lost.

It takes each command that changes the clone. With `SWEEP=all`, every other command fails too.
"""

import os
import re
import shutil

import pytest

from tests.cli.people import ADAPTED, BRANCH, Person
from tests.standin.history import SEALED
from tests.terminal import backport
from tests.world import DRIFT, FIX

FAULTY_GIT = """#!/bin/sh
if [ -n "$CALLS" ]; then
  echo "$*" >> "$CALLS"
  if [ "$(wc -l < "$CALLS")" = "$AT" ]; then
    [ "$FAULT" = fail ] || {{ {git} "$@"; kill -KILL $PPID; }}
    echo "fatal: a fault" >&2; exit 128
  fi
fi
exec {git} "$@"
"""
CHANGES = re.compile(r"^-C .* (switch|cherry-pick|commit|reset|update-ref|push|branch --quiet) ")
LYING_AROUND = {"scratch": "untracked\n", "env": "ignored\n"}


class Sweep:
    """Someone whose pick conflicts in its second commit of three."""

    def __init__(self, world, folder):
        world.git.commit("1.x", DRIFT)
        world.merged({"first": "1\n"}, FIX, {"last": "1\n"}, method="rebase")
        self.world, self.me, self.folder = world, Person(world), folder
        self.me.write(LYING_AROUND | {".git/info/exclude": "env\n"})

    def run(self, *args, **env):
        code, out, err = backport(self.me.clone, *args, **self.me.env, **env)
        self.said += out + err
        return code

    def faults(self, args, fault):
        """Plays the command with a fault at each call in turn, always from the present state."""
        clone, calls = self.me.clone.path, self.folder / "calls"
        saved = shutil.copytree(clone, self.folder / "saved")

        def play(at):
            shutil.rmtree(clone)
            shutil.copytree(saved, clone)
            self.world.repo.pulls.pop(42, None)
            self.world.git.git("update-ref", "-d", f"refs/heads/{BRANCH}")
            self.said = ""
            calls.write_text("")
            self.run(*args, CALLS=calls, AT=at, FAULT=fault)

        play(0)
        everything = fault == "fail" and os.environ.get("SWEEP") == "all"
        chosen = [
            (at, call)
            for at, call in enumerate(calls.read_text().splitlines(), 1)
            if everything or CHANGES.match(call)
        ]
        assert len(chosen) >= 3
        for turn, (at, call) in enumerate(chosen):
            print(at, call)
            play(at)
            yield turn

    def is_under_way(self):
        return (self.me.clone.path / ".git/backport-pick.json").exists()

    def abort(self, had_a_fix):
        assert not self.is_under_way() or self.run("abort") == 0, self.said
        refs = self.me.git("for-each-ref", "--format=%(refname)").split()
        holders = [
            ref for ref in refs if self.me.clone.read(ref, "pool.ini") == ADAPTED["pool.ini"]
        ]
        is_named = any(ref in self.said or ref.startswith("refs/remotes") for ref in holders)
        assert (is_named or bool(self.world.backports())) == had_a_fix, self.said

    def finish(self, had_a_fix):
        if not had_a_fix:
            assert self.run(*["continue"] if self.is_under_way() else ["pick", "41"]) == 1, (
                self.said
            )
            self.me.write(ADAPTED)
        assert not self.is_under_way() or self.run("continue") == 0, self.said
        git, head = self.world.git, self.world.backport().head
        lines = [git.message(each).count("cherry picked") for each in git.commits("1.x", head)]
        assert lines == [1, 1, 1] and git.read(head, "pool.ini") == ADAPTED["pool.ini"], self.said


@pytest.mark.parametrize("fault", ["fail", "kill"])
@pytest.mark.parametrize("command", ["pick 41", "continue", "abort"])
def test_after_a_fault_it_can_be_finished_or_called_off(
    world, tmp_path, monkeypatch, command, fault
):
    sweep, has_a_fix = Sweep(world, tmp_path), command != "pick 41"
    me, tools = sweep.me, tmp_path / "tools"
    if has_a_fix:
        me.run("pick", "41", expect=1)
        me.write(ADAPTED)
    tools.mkdir()
    (tools / "git").write_text(FAULTY_GIT.format(git=shutil.which("git")))
    (tools / "git").chmod(0o755)
    monkeypatch.setitem(SEALED, "PATH", f"{tools}:{SEALED['PATH']}")

    for turn in sweep.faults(command.split(), fault):
        aborts = command == "abort" or turn % 2 == (fault == "kill")
        (sweep.abort if aborts else sweep.finish)(has_a_fix)

        assert me.git("status", "--short", "--branch").split("\n")[1:] == ["?? scratch"], sweep.said
        assert me.git("branch", "--show-current") == "main", sweep.said
        assert {name: me.read(name) for name in LYING_AROUND} == LYING_AROUND
