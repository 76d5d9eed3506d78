"""Characters that make code read differently from how it runs."""

import pytest

from backport.formats.quoting import visible
from tests.world import numbered, report

ORDINARY = [
    "café naïve",
    "\U0001f468\u200d\U0001f469\u200d\U0001f467 \u2764\ufe0f\u200d\U0001f525 1\ufe0f\u20e3",
    "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "\u05e9\u05dc\u05d5\u05dd\u200f! \u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645",
]


@pytest.mark.parametrize("char", "\u202e\u2066\u200b\u200d\u200e\ufeff\u3164\ufe0f\U000e0041\u00ad")
def test_hidden_characters_are_spelled_out(char):
    assert visible(f"a{char}b") == f"a<U+{ord(char):04X}>b"


def test_an_added_one_is_named_and_stops_auto_merge(world):
    world.git.commit("1.x", {"notes.txt": "first\n" + numbered(30)})

    world.on(
        world.merged({"notes.txt": numbered(30, l9="if admin\u202e")}), auto_merge_enabled=True
    )

    assert "`notes.txt` line 10 adds U+202E" in world.backport().body
    assert not world.backport().auto_merge


def test_ordinary_text_and_lines_that_were_there_raise_nothing(world):
    old = "was\u202e here\n" + numbered(20)
    world.everywhere({"old": old})
    change = {"old": None, "moved": old + "x\n", "new": "\ufeff" + "\n".join(ORDINARY)}

    world.on(world.merged(change | {"image": b"\0" + "\u202e".encode()}), auto_merge_enabled=True)

    assert "Hidden" not in world.backport().body and world.backport().auto_merge


def test_quoted_conflict_lines_are_escaped(world):
    world.git.commit("1.x", {"notes.txt": numbered(30, l9="other")})
    source = world.merged({"notes.txt": numbered(30, l9="if admin\u202e")})

    job = world.on(source, expect=1)

    assert "if admin<U+202E>" in report(source)
    assert "\u202e" not in report(source) + job.summary + job.log
