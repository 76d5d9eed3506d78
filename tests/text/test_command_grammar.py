"""What a comment means, without GitHub."""

import random
import subprocess
import sys

import pytest

from backport.formats.commands import FORMS, has_command, parse_commands
from backport.model.events import (
    BackportCommand,
    DoneCommand,
    UnclearCommand,
)
from tests.standin.runner import ROOT

BRANCHES = ["main", "1.x", "2.x", "stable", "release/v3.1", "c++"]


def read(comment, branches=BRANCHES):
    (command,) = parse_commands(comment, branches)
    return command


@pytest.mark.parametrize(
    "text",
    [
        "“1.x” \u20182.x\u2019",
        "[1.x, 2.x]",
        "**1.x** & `2.x`!",
        "this to the 1.x and 2.x branches, please",
        "1.x; 2.x thanks!",
        "1.x 2.x :pray: 🙏",
        "1.x as well as 2.x",
        "1.x | 2.x",
        "again 1.x\u00a02.x",
        "1.x <!-- stable --> 2.x",
        "1.x,\n2.x,\n\nstable",
        "--to 1.x --to 2.x",
        "to 1.x and to 2.x",
        "\n1.x\n2.x",
        "to:\r\n- `1.x`\r\n- `2.x`\r\nstable users can wait",
        "1.x and\n2.x\n\nstable",
    ],
)
def test_a_list_of_branches(text):
    assert read(f"/backport {text}") == BackportCommand(("1.x", "2.x"))


@pytest.mark.parametrize(
    "remark",
    [
        "since 2.x is frozen",
        "but not 2.x",
        "(2.x later)",
        "(fixes #12)",
        "- 2.x can wait",
        "2.x is frozen",
        "and 2.x doesn't need it",
        "mainly for you",
        "for 2.x users",
        "2 customers need it",
        "cc @acme/team",
        "CVE-2024-1234",
        "as 2.x users have it",
        "https://example.com/v1.2",
    ],
)
@pytest.mark.parametrize("mark", ["", ",", "."])
def test_a_remark_names_no_target(remark, mark):
    assert read(f"/backport 1.x{mark} {remark}") == BackportCommand(("1.x",), remark=remark)


def test_next_week_is_no_branch():
    assert isinstance(read("/backport 1.x next week", ["1.x", "next"]), UnclearCommand)
    assert read("/backport 1.x next since it breaks", ["1.x", "next"]).branches == ("1.x", "next")


def test_a_full_stop_ends_the_list():
    assert read("/backport 1.x. stable users can wait").branches == ("1.x",)


def test_a_verb_after_the_branch_gets_the_right_order():
    assert "`/backport done 1.x`" in read("/backport 1.x done").problem
    assert read("/backport 1.x, skip 2.x") == BackportCommand(("1.x",), remark="skip 2.x")


@pytest.mark.parametrize("name", ["9.x", "stabel", "release/v4", "v7", "10", "STABLE", "c++"])
def test_a_branch_or_a_mistyped_one_is_a_target(name):
    assert read(f"/backport 1.x {name}").branches == ("1.x", name)
    assert read(f"/backport {name} 1.x").branches == (name, "1.x")


def test_a_lone_word_is_meant_as_a_branch():
    assert read("/backport to nightly please") == BackportCommand(("nightly",))


@pytest.mark.parametrize("text", ["", " again", " retry please", "!", " thanks!", ": try again"])
def test_no_branch_means_the_labels(text):
    assert read(f"/backport{text}") == BackportCommand()


@pytest.mark.parametrize(
    "text",
    ["2.x --with-prerequisites", "—with-prerequisites 2.x", "2.x, with prerequisites please"],
)
def test_with_prerequisites(text):
    assert read(f"/backport {text}") == BackportCommand(("2.x",), with_prerequisites=True)


@pytest.mark.parametrize(
    "text",
    [
        "1a2b3c4d to 1.x",
        "#12 to 1.x",
        "1.x only 1a2b3c4d",
        "1.x https://github.com/acme/app/commit/1a2b3c4d",
        "1.x --dry-run",
        "1.x but never --with-prerequisites",
        "not 1.x",
        "from main to 1.x",
        "2.x to 1.x",
        "2.x -> 1.x",
        "2.x → 1.x, thanks",
        "`2.x` into the `1.x` branch",
        "2.x back to 1.x since it is urgent",
        "2.x --to 1.x",
        "1.x <- 2.x",
        "2.x is not needed",
        "again except 2.x",
        "is broken again",
        "help",
        "done",
        "done #57",
        "skip this one",
        "1.x skip",
        "1.x: done in #57",
        "skip 2.x --with-prerequisites",
    ],
)
def test_what_is_half_understood_does_nothing(text):
    assert isinstance(read(f"/backport {text}"), UnclearCommand)


def test_a_branch_may_have_the_name_of_a_command():
    branches = ["done", "again", "2.x"]

    assert read("/backport done", branches) == BackportCommand(("done",))
    assert read("/backport again", branches) == BackportCommand(("again",))
    assert read("/backport done, 2.x", branches) == BackportCommand(("done", "2.x"))
    assert read("/backport done: 2.x", branches) == DoneCommand(("2.x",))
    assert read("/backport done 2.x #57", branches) == DoneCommand(("2.x",), 57)
    assert "both a command and a branch" in read("/backport done 2.x", branches).problem


@pytest.mark.parametrize(
    "before",
    [
        "The `<code>` tag is broken.\n",
        "A `<!--` opens a comment.",
        "```\n<pre>\n```",
        "``` is `odd`",
        "> # A quoted heading",
        "<img src=x>",
        "<pre>a</pre>\n",
        "- a list <b>item</b>",
    ],
)
def test_a_command_is_seen_after(before):
    assert read(f"{before}\n/backport 1.x") == BackportCommand(("1.x",))


@pytest.mark.parametrize(
    "comment",
    [
        "Type `\n/backport 1.x\n` here",
        "1. Type\n   ```\n   /backport 1.x\n   ```",
        "````\n```\n/backport 1.x\n````",
        "<blockquote>\n\n/backport 1.x\n\n</blockquote>",
        "Type <code>\n/backport 1.x\n</code>",
        "a <!--\n/backport 1.x\n-->",
        "<!-- backport:report -->\n/backport 1.x",
        FORMS,
    ],
)
def test_a_command_that_is_only_shown_is_none(comment):
    assert not has_command(comment) and parse_commands(comment, BRANCHES) == ()


@pytest.mark.parametrize("tangle", ["> # a\nb\n" * 8000, "a <!--" * 10000])
def test_what_the_parser_would_take_minutes_on_is_refused(tangle):
    assert "too many quotes or tags" in read(f"{tangle}\n\n/backport 1.x").problem


def test_a_plain_command_or_description_does_not_load_the_parser():
    script = (
        "import sys; from backport.formats import commands; from backport.text import backport;"
        "assert commands.has_command('Thanks.\\n/backport `1.x`');"
        "backport.copy_markdown('Fixes `a` <b>'); assert 'markdown_it' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_random_lists_give_exactly_their_branches():
    rng = random.Random(1)
    for _ in range(500):
        wanted = rng.sample(BRANCHES, rng.randint(1, 4))
        typed = [rng.choice(["{}", "`{}`", "“{}”", "'{}'"]).format(name) for name in wanted]
        listed = rng.choice([" ", ",", " , ", " and ", ",\r\n"]).join(typed)
        remark = rng.choice(["", " since {} is old", " (not {})", ". {} can wait", " but not {}"])
        before = rng.choice(["", "> /backport main\n\n", "```\n/backport main\n```\n", "Hi\r\n"])
        comment = f"{before}/backport {listed}{remark.format(rng.choice(BRANCHES))}"

        assert read(comment).branches == tuple(wanted), comment


def test_random_text_yields_only_names_from_a_command_line():
    rng = random.Random(2)
    pieces = [*BRANCHES, *"\n\n\n   `>,.:#-*“\0\ue000", "\n/backport ", "\n/backport ", "```"]
    pieces += ["done ", "skip ", "<code>", "<!--", "-->", "with ", "prerequisites", "is ", "to "]
    seen = set()
    for _ in range(2000):
        comment = "".join(rng.choices(pieces, k=rng.randint(1, 25)))
        commands = parse_commands(comment, BRANCHES)

        assert bool(commands) == has_command(comment)
        for command in commands:
            seen.add(type(command))
            for name in getattr(command, "branches", ()):
                assert name and name in comment.partition("/backport")[2], comment
    assert len(seen) == 4
