"""Conflicts that git itself marks, for the resolvers' tests."""

import os
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from backport.model.picks import Clash, UnmergedFile
from backport.resolving.rules.by_rules import by_rules
from backport.resolving.settle import settle

CLASH = re.compile(
    rb"^<{7} ours\r?\n(.*?)^\|{7} base\r?\n(.*?)^={7}\r?\n(.*?)^>{7} theirs\r?\n",
    re.DOTALL | re.MULTILINE,
)


def as_bytes(text):
    return text.encode() if isinstance(text, str) else text


def merged_by_git(path, base, ours, theirs):
    """None if git finds no conflict."""
    sides = {"ours": as_bytes(ours), "base": as_bytes(base), "theirs": as_bytes(theirs)}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in sides.items():
            Path(folder, name).write_bytes(text)
        merged = subprocess.run(
            ["git", "merge-file", "--stdout", "--diff3", *sides],
            cwd=folder,
            env={"PATH": os.environ["PATH"], "HOME": folder, "GIT_CONFIG_NOSYSTEM": "1"},
            capture_output=True,
            check=False,
        ).stdout
    pieces = CLASH.split(merged)
    parts = [pieces[0]]
    for at in range(1, len(pieces), 4):
        parts += [Clash(*pieces[at : at + 3]), pieces[at + 3]]
    return UnmergedFile(path, parts=tuple(parts), **sides) if len(pieces) > 1 else None


def marked(path, base, ours, theirs):
    file = merged_by_git(path, base, ours, theirs)
    assert file, "git merges this without a conflict"
    return file


def by_the_rules(files, others=(), policies=()):
    return settle(files, policies, [partial(by_rules, lambda: [*files, *others])])
