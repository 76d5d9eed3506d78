"""How blocks and tables look in a terminal and in a pipe."""

import io

import pytest

from backport.cli.answers import Grid, Prose, Toned, reworded
from backport.cli.screen import show
from backport.formats.quoting import code
from backport.text.blocks import Code, Folded, Heading

HOSTILE = "[red]x[/red] :smile: **y** \x1b[2J"
BLOCKS = [
    Heading(code("1.x")),
    f"**Look** at {code(HOSTILE)} and [the page](http://127.0.0.1/a_b_c). Rerun the job.",
    Folded("By hand", (Code("diff", "-old\n+new"),)),
    Grid(["Pull", "State"], [[HOSTILE + "." * 200, Toned("open", "good")], [Prose("`a`"), "b"]]),
]


class Screen(io.StringIO):
    def isatty(self):
        return True


def drawn(stream):
    show(BLOCKS, stream)
    return stream.getvalue()


def test_a_pipe_gets_plain_text_with_whole_rows(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    spelled = HOSTILE.replace("\x1b", "<U+001B>")

    lines = [" ".join(line.split()) for line in drawn(io.StringIO()).split("\n") if line]

    assert lines == [
        "1.x",
        f"Look at {spelled} and the page (http://127.0.0.1/a_b_c). Run the command again.",
        *("By hand:", "-old", "+new"),
        *("Pull State", f"{spelled}{'.' * 200} open", "a b"),
    ]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_otherwise(monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")

    text = drawn(Screen())

    assert ("\x1b[31m    -old" in text, "\x1b" in text) == (not no_color, not no_color)
    assert "\x1b[2J" not in text


def test_advice_is_reworded_but_not_what_it_quotes():
    said = "Git said: `Rerun the job`. Rerun the job in 2 min."

    assert reworded(said) == "Git said: `Rerun the job`. Run the command again in 2 min."
