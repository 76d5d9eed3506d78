"""Facts for the tables. A time is a day in January, and the source merged on the first."""

from dataclasses import replace

from backport.github.payloads import pull_request
from backport.model.commits import Copy, Evidence, Finding
from backport.model.github import Repository
from backport.model.markers import Stamp, write_stamp
from backport.model.pairs import Backport, Facts, Link, Statement, Target, Verb, Via

REPO, TARGET = Repository("a/b", default_branch="main"), Target("a/b", "1.x")
JANUARY_5 = 1_767_571_200


def day(number):
    return f"2026-01-{number:02}T00:00:00Z"


def pull(number, state="open", **fields):
    return replace(pull_request({"number": number}, REPO), state=state, **fields)


SOURCE = pull(41, "merged", closed_at=day(1), base="main")


def ours(state="open", on=3, kind="clean", held=(), auto_merge=False, head="old", **fields):
    stamp = Stamp("a/b", 41, "author", "a/b", "1.x", kind, "0" * 40, "old", held=held)
    about = {"body": write_stamp(stamp), "head_sha": head, "auto_merge": auto_merge}
    return Backport(pull(42, state, closed_at=day(on), base="1.x", **about), Link.MARKED, **fields)


def label(on=None, **fields):
    return Statement("1.x", Via.LABEL, label="backport 1.x", time=day(on) if on else "", **fields)


def command(verb, on, **fields):
    return Statement("1.x", Via.COMMAND, verb, "alice", day(on), by_writer=True, **fields)


SKIP_LABEL = Statement("", Via.LABEL, Verb.SKIP, label="backport-skip")
ARRIVED = Finding(Copy("abc", Evidence.NAMED, certain=True))
LIKELY = Finding(Copy("abc", Evidence.CLAIMED, certain=False))
PARTLY = Finding(Copy("abc", Evidence.BACKPORT, False, 42, left_out=("a.py",)))
REVERTED = Finding(reverted_by="def", reverted_at=JANUARY_5)


def facts(*given, **fields):
    """Sorts the statements, backports and finding among `given` into their fields."""
    return Facts(
        SOURCE,
        TARGET,
        statements=tuple(each for each in given if isinstance(each, Statement)),
        backports=tuple(each for each in given if isinstance(each, Backport)),
        finding=next((each for each in given if isinstance(each, Finding)), Finding()),
        tip="tip",
        **fields,
    )
