"""`done` and `skip` clear a fix for good, so only what has one reading is understood."""

import random

import pytest

from backport.model.events import DoneCommand, SkipCommand, UnclearCommand
from tests.text.test_command_grammar import read
from tests.world import notes


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("", {}),
        ("by hand, thanks! :tada:", {}),
        ("\nI adapted the test.", {}),
        ("#57", {"pull": 57}),
        ("57", {"pull": 57}),
        ("in PR #57, by hand", {"pull": 57}),
        ("(acme/lib#57)", {"pull": 57, "repo": "acme/lib"}),
        ("https://github.com/acme/app/pull/57/files", {"pull": 57, "repo": "acme/app"}),
        ("https://github.com/acme/app/commit/1a2b3c4", {"commit": "1a2b3c4", "repo": "acme/app"}),
        ("`1A2B3C4D`.", {"commit": "1a2b3c4d"}),
    ],
)
def test_done(text, fields):
    assert read(f"/backport Done 2.x {text}") == DoneCommand(("2.x",), **fields)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", ""),
        (" is frozen", "is frozen"),
        (" too risky", "too risky"),
        (", too risky", "too risky"),
        (" - too risky", "too risky"),
        (". 1.x has its own fix", "1.x has its own fix"),
        (" please", ""),
        (": why? It lacks --force", "why? It lacks --force"),
        (": stable API only", "stable API only"),
        (": it only breaks if the cache is on", "it only breaks if the cache is on"),
    ],
)
def test_skip(text, reason):
    assert read(f"/backport skip 2.x{text}") == SkipCommand(("2.x",), reason)


@pytest.mark.parametrize(
    "text",
    [
        "done 1.x 2.x",
        "done for `1.x`, and `2.x`. Thanks!",
        "done:\r\n- 1.x\r\n- 2.x\r\n",
        "skip 1.x,2.x",
        "please SKIP the 1.x & 2.x branches",
        "skip 1.x, 2.x: too risky",
        "skip 1.x, 2.x : too risky",
        "skip 1.x, 2.x. They are frozen",
        "skip 1.x 2.x (too risky)",
        "skip 1.x and 2.x because they are frozen",
    ],
)
def test_several_branches(text):
    assert read(f"/backport {text}").branches == ("1.x", "2.x")


@pytest.mark.parametrize(
    "text",
    [
        "done 1.x, 2.x in progress",
        "done 1.x, 2.x to follow",
        "done 1.x, 2.x (pending)",
        "done 1.x, 2.x please",
        "done 1.x, 2.x by hand",
        "done 1.x, 2.x in PR",
        "done 1.x 2.x 57",
        "skip 1.x, 2.x please",
        "skip 1.x, 2.x ✅",
        "done 1.x, 2.x ⏳",
        "done 1.x, 2.x?",
        "done 1.x,\n2.x not yet",
        "done 1.x then 2.x",
        "done 1.x, retry 2.x",
        "done 1.x and/or 2.x",
        "done 1.x; 2.x",
        "done 1.x -> 2.x",
        "done 1.x, 2.x #57",
        "done 1.x #57, 2.x #58",
        "done 1.x #57 #58",
        "done 1.x 1a2b3c4..5d6e7f8",
        "done 1.x once #50 merges",
        "done 1.x\nonce #50 merges",
        "done 1.x #50 when it merges",
        "done 1.x unlike #57",
        "done 1.x (partly)",
        "done 1.x --with-prerequisites",
        "done? 1.x",
        "skip 1.x, 2.x only",
        "skip 1.x, 2.x (needs it)",
        "skip 1.x, 2.x - needed",
        "skip 1.x, 2.x is enough",
        "skip 1.x 2.x has its own fix",
        "skip 1.x stable API only",
        "skip 1.x; 2.x",
        "skip 1.x to 2.x",
        "skip 1.x and older",
        "skip to 2.x",
        "skip all but 2.x",
        "skip 1.x?",
        "skip 1.x if it conflicts",
        "skip 1.x, but only if it conflicts",
        "skip 1.x: until #50 merges",
        "skip 1.x (for now)",
        "skip 1.x temporarily",
        "skip 1.x while CI is red",
        "skip 1.x: for the moment",
        "skip 1.x --force",
    ],
)
def test_what_has_two_readings_is_not_understood_and_gets_a_form_that_works(text):
    command = read(f"/backport {text}")

    assert isinstance(command, UnclearCommand)
    form = next(part for part in command.problem.split("`") if part.startswith("/backport"))
    assert type(read(form)) is (DoneCommand if text.startswith("done") else SkipCommand)


def test_no_remark_about_a_later_branch_clears_it():
    rng = random.Random(3)
    words = "in progress only next is was to do not yet later needs it - ( ) ... #57 WIP still"
    for _ in range(1000):
        remark = [*rng.choices(words.split(), k=rng.randint(0, 2)), rng.choice(["todo", "open"])]
        comment = f"/backport {rng.choice(['done', 'skip'])} 1.x, 2.x {' '.join(remark)}"

        assert isinstance(read(comment), UnclearCommand), comment


def test_the_writer_is_shown_the_form(world):
    source = world.merged(labels=())

    world.say(source, "/backport skip 1.x, 2.x only")

    assert "`/backport skip 1.x: REASON`" in notes(source)[0]
    assert not source.comments[0].reactions
