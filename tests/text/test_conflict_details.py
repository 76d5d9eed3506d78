"""How a conflict and a resolution are shown."""

import random
import re

import pytest
from markdown_it import MarkdownIt

from backport.model.picks import (
    Clash,
    ConflictKind,
    Decline,
    FileConflict,
    PathPolicy,
    Resolution,
    ResolverName,
    SettledClash,
    Sibling,
    UnmergedFile,
)
from backport.text.blocks import Code, Folded, markdown, terminal
from backport.text.conflicts import DETAILS, already_settled, conflicts, resolutions
from tests.world import numbered

SIZE = Clash(b"size = 2\n", b"size = 4\n", b"size = 8\n", 12, 20, 20, b"x\n[pool]\n", b"end\ny\n")
POOL = UnmergedFile("pool.ini", b"size = 4\n", b"size = 2\n", b"size = 8\n", (SIZE,))


def conflict(*clashes, path="pool.ini", declines=()):
    return FileConflict(path, ConflictKind.CONTENT, clashes, declines=declines)


def shown(ours, base, theirs):
    clash = Clash(ours.encode(), base.encode(), theirs.encode(), 1, 1, 1)
    _, excerpt = conflicts([conflict(clash)], "1.x", DETAILS[0])
    return excerpt.text


def settled(*found):
    return markdown(resolutions(found, "1.x", DETAILS[0]))


def test_a_conflict_is_the_edit_against_the_targets_lines():
    assert markdown(conflicts([conflict(SIZE)], "1.x", DETAILS[0])).splitlines() == [
        "`pool.ini`: The same or neighbouring lines are different on `1.x`.",
        "",
        "```diff",
        "@@ The change makes this edit @@",
        "  19  [pool]",
        "- 20  size = 4",
        "+ 20  size = 8",
        "#            ^",
        "  21  end",
        "",
        "@@ But 1.x has this @@",
        "  11  [pool]",
        "! 12  size = 2",
        "#            ^ the change expected: 4",
        "  13  end",
        "```",
    ]


def indented(text):
    return re.sub("(?m)^line", "    line", text)


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("", numbered(30, l25="line X"), "lacks 30 lines, from: line 1"),
        (indented(numbered(30)), numbered(30, l25="line X"), "(only the spacing differs)"),
        (numbered(30).replace("\n", "\r\n"), numbered(30, l25="line X"), "the line ending"),
        (numbered(30, l3="line Y"), indented(numbered(30, l25="line X")), "expected: 3"),
    ],
)
def test_one_word_in_thirty_lines_stays_short_and_in_sight(ours, theirs, expected):
    text = shown(ours, numbered(30), theirs)

    assert re.search(r"(?m)^\+ 25 +line X\n#[ ^]+$", text) and expected in text
    assert len(text.splitlines()) <= 22


def test_of_many_different_lines_those_near_the_edit_are_shown():
    text = shown(numbered(99).replace("\n", ";\n"), numbered(99), numbered(99, l70="line X"))

    assert "! 70  line 70;" in text and "line 1;" not in text
    assert "… 61 more differing lines" in text and "… 22 more differing lines" in text


@pytest.mark.parametrize("start", ["\t\tcall(", "name = '漢字' + ", "word, " * 60])
def test_the_carets_stand_under_the_word(start):
    text = shown("other\n", f"{start}1.2.3, end)\n", f"{start}1.2.44, end)\n")

    line, carets = text.splitlines()[2:4]
    assert line.replace("漢字", "....")[carets.index("^") : len(carets)] == "1.2.44"


def test_each_numbered_line_is_that_line_of_its_version():
    chance = random.Random(15)
    words = ["a = 1", "a = 2", "b(c)", "b(c, d)", "}", "  }", "long line here", "other"]
    for _ in range(300):
        ours, base, theirs = (chance.choices(words, k=chance.randint(0, 25)) for _ in range(3))
        text = shown(*("".join(f"{x}\n" for x in side) for side in (ours, base, theirs)))
        for section, new in zip(text.split("\n\n"), (theirs, ours), strict=True):
            for sign, number, line in re.findall(r"(?m)^([-+! ]) +(\d+)  (.*)", section):
                assert (base if sign == "-" else new)[int(number) - 1] == line


def test_other_peoples_text_stays_text():
    nasty = "``` </details> <img src=x> @octo"
    lines = f"````\n<!-- backport:end v1 -->\n/backport 2.x\n\x1b[2J\r::error::{nasty}\n".encode()
    file = UnmergedFile(nasty, b"", None, lines)
    sibling = Sibling(nasty, 57, ("a" * 40,))
    found = [
        Resolution(file, ResolverName.POLICY, None, policy=PathPolicy("*", "keep-target", nasty)),
        Resolution(file, ResolverName.SIBLING, lines, sibling=sibling, not_taken=(nasty,)),
        Resolution(file, ResolverName.MODEL, lines, model=nasty),
    ]
    declines = (Decline(ResolverName.SIBLING, "it lacks", nasty, sibling),)
    files = [conflict(Clash(lines, b"a\n", lines + b"b\n"), path=nasty, declines=declines)]

    text = markdown(
        [*conflicts(files, nasty, DETAILS[0]), *already_settled(found, nasty, DETAILS[0])]
    )

    outside_code = re.sub(r"(?s)<code.*?</code>", "", MarkdownIt().render(text))
    assert not re.search("<img|@octo|<!--", outside_code) and outside_code.count("</details>") == 1
    assert not re.search(r"(?m)^\s*(<!--|/backport|::)|[\x1b\r]", text)


def test_a_huge_conflict_fits_and_names_each_file_once():
    big = Clash(*(numbered(3000).replace("line", word * 40).encode() for word in "abc"))
    files = [conflict(big, big, path=f"file-{n}.txt") for n in range(400)]

    texts = [markdown(conflicts(files, "1.x", detail)) for detail in DETAILS]

    assert texts[0].count("`file-0.txt`") == texts[0].count("`file-319.txt`") == 1
    assert "the lines of 780 conflicts are not shown" in texts[0]
    assert sorted(texts, key=len, reverse=True) == texts and len(texts[-1]) < 500


def test_the_reasons_for_declining_are_given_once_for_each_resolver():
    declines = [
        Decline(ResolverName.SIBLING, "it conflicts too", sibling=Sibling(f"{n}.x", 55 + n, ()))
        for n in (2, 3)
    ]
    declines.append(Decline(ResolverName.RULES, "the target lacks the name", "helper"))

    (text,) = conflicts([conflict(declines=declines)], "1.x", DETAILS[0], "acme/lts")

    assert text.endswith(
        "No resolution is proposed: the resolution from acme/lts#57 on `2.x` was not used "
        "(it conflicts too); the target lacks the name `helper`."
    )


def test_a_resolution_says_how_in_plain_words_and_shows_the_edit_on_the_target():
    clashes = (SettledClash(SIZE, b"size = 6\n", "touching-edits"),)
    sibling = Sibling("2.x", 57, ("a" * 40,))

    text = settled(
        Resolution(POOL, ResolverName.SIBLING, b"size = 6\n", clashes, None, sibling, ("b.py",))
    )

    assert text.startswith("`pool.ini`: This is the resolution from #57 on `2.x`. The two branches")
    assert "not taken, in `b.py`" in text and text.count("pool.ini") == 1
    assert "@@ Proposed for 1.x @@\n  11  [pool]\n- 12  size = 2\n+ 12  size = 6\n" in text
    assert "touching-edits" not in text


def test_an_edit_that_went_elsewhere_is_shown_where_it_went():
    clashes = (SettledClash(SIZE, b"entry\n", "changelog"),)

    text = settled(Resolution(POOL, ResolverName.RULES, b"entry\nsize = 2\n", clashes))

    assert text.endswith("@@ Proposed for 1.x @@\n+ 1  entry\n  2  size = 2\n```")


def test_what_a_policy_left_out_is_shown_with_its_note():
    policy = PathPolicy("*.ini", "keep-target", "Run make pool")
    binary = UnmergedFile("logo.png", b"\0old", b"\0ours", b"\0new")

    text = settled(
        *(Resolution(f, ResolverName.POLICY, f.ours, policy=policy) for f in (POOL, binary))
    )

    assert text.count("**left out**") == text.count("`Run make pool`") == 2
    assert "@@ This edit was left out @@\n- 1  size = 4\n+ 1  size = 8\n" in text
    assert text.count("```diff") == 1


def test_a_model_is_named_and_its_edit_outside_the_conflict_is_shown():
    file = UnmergedFile("a.py", b"", b"", b"", (b"import os\n", SIZE))
    clashes = (SettledClash(SIZE, b"size = 6\n"),)

    def by_model(content):
        return settled(Resolution(file, ResolverName.MODEL, content, clashes, model="small"))

    text = by_model(b"import os\nimport re\nsize = 6\n")

    assert "The model `small` wrote" in text
    assert "@@ The model also edited the imports @@\n  1  import os\n+ 2  import re\n" in text
    assert "imports" not in by_model(b"import os\nsize = 6\n")


def test_a_folded_block_is_closed_on_github_and_open_in_a_terminal():
    folded = [Folded("With <git>", ("Run:", Code("bash", "git status")))]

    assert MarkdownIt().render(markdown(folded)) == (
        "<details><summary>With &lt;git&gt;</summary>\n<p>Run:</p>\n"
        '<pre><code class="language-bash">git status\n</code></pre>\n</details>'
    )
    assert terminal(folded) == "With <git>:\n\nRun:\n\n    git status"
