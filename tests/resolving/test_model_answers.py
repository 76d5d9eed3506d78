"""Only a sure answer is used, and only within the conflicts and the imports."""

import json
import random

import pytest

from backport.model.picks import Clash, MarkedFile
from backport.resolving.llm.answer import proposals, read_answer
from backport.resolving.llm.resolver import ModelNotUsed
from tests.resolving.model_scenes import POOL, SIZE, marked
from tests.standin.chat import answer

NEW = "size = 2 * cores"


def contents(reply, *files):
    found = proposals(files or [POOL], read_answer(reply), "small")
    return [proposal.content for proposal in found.values()]


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "\n```json\n{}\n```\n",
        "```\r\n{}\r\n```",
        "<think>a {{b}}</think>\n\n{}",
        'Perhaps {{"verdict": "unsure"}}, or {{"a\n</think>{}',
        'Here it is:\n```JSON\n{}\n```\nI kept `{{"size": 2}}`.',
        "{0}\nOnce more: {0}",
    ],
)
def test_the_usual_wrappings_are_read(form):
    assert contents(form.format(answer(NEW))) == [POOL.ours.replace(b"= 2", b"= 2 * cores")]


def sure(lines, **more):
    return json.dumps({"conflicts": {"1": lines}, "verdict": "sure", **more})


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (answer(NEW, verdict="unsure"), "not sure"),
        (answer(verdict="declined"), "declined"),
        (answer(NEW, verdict="fairly sure"), "form"),
        (json.dumps({"conflicts": {"1": [NEW]}}), "form"),
        (answer(NEW)[:-5], "form"),
        ("", "form"),
        (sure(NEW), "form"),
        (sure([1]), "form"),
        (sure(["\0"]), "form"),
        (sure(["\ud800"]), "form"),
        (sure([NEW], imports="none"), "form"),
        (answer(NEW, imports=[("pool.py", "", "import sys")]), "form"),
        (answer(), "exactly the conflicts"),
        (answer(NEW, NEW), "exactly the conflicts"),
        (answer(f"<<<<<<< conflict 1\n{NEW}"), "markers"),
        (answer(NEW, imports=[("pool.py", "import sys", "import re")]), "does not fit"),
        (answer(NEW, imports=[("pool.py", "port os", "port re")]), "does not fit"),
        (answer(NEW, imports=[("other.py", "import os", "import re")]), "more than"),
        (answer(NEW, imports=[("pool.py", "limit = 3", "limit = 9")]), "more than"),
        (answer(NEW, imports=[("pool.py", "import os", "import os\nrun()")]), "more than"),
        (answer(NEW, imports=[("pool.py", "import os", "import os; run()")]), "more than"),
        (answer(NEW, imports=[("pool.py", "import os", "run(); import os")]), "more than"),
        (answer(NEW, imports=[("pool.py", "limit = 3", "limit = 3\n\n")]), "more than"),
    ],
)
def test_any_other_answer_is_not_used(reply, reason):
    with pytest.raises(ModelNotUsed, match=reason):
        contents(reply)


@pytest.mark.parametrize(
    ("path", "top", "old", "new"),
    [
        ("a.py", "import os\n", "import os", "import os\nimport sys  # for exit"),
        ("a.py", "from a import (\n    b,\n)\n", "    b,", "    b,\n    c,"),
        ("a.py", '"""About."""\n', '"""About."""', '"""About."""\n\nimport sys'),
        ("a.py", "import os\nimport re\n", "import re", ""),
        ("a.go", 'package a\nimport (\n\t"os"\n)\n', '\t"os"', '\t"fmt"\n\t"os"'),
        ("a.js", 'import a from "a";\n', 'import a from "a";', 'import a, { b } from "a";'),
        ("a.ts", 'import a from "a";\n', 'import a from "a";', 'import type { B } from "b";'),
        ("A.java", "import a.B;\n", "import a.B;", "import a.B;\nimport a.C;"),
        ("a.c", "#include <a.h>\n", "#include <a.h>", '#include <a.h>\n#include "b.h"'),
        ("a.h", "#ifndef A\n#include <a.h>\n#endif\n", "#include <a.h>", "#include <b.h>"),
        ("a.cpp", "#include <map>\n", "#include <map>", "#include <map>\n#include <set>"),
        ("a.rs", "use a::b;\n", "use a::b;", "use a::{b, c};"),
    ],
)
def test_imports_may_be_edited_but_not_the_code_beside_them(path, top, old, new):
    note = "# new" if path.endswith(".py") else "// new"
    file = marked(path, top.encode(), SIZE)

    (content,) = contents(answer(note, imports=[(path, old, new)]), file)

    assert content.decode() == top.replace(f"{old}\n", new and f"{new}\n") + f"{note}\n"
    with pytest.raises(ModelNotUsed, match="more than"):
        contents(answer(note, imports=[(path, old, f"{new}\nrun(1);")]), file)


@pytest.mark.parametrize(
    ("path", "top"),
    [("a.py", b'"""\nimport os\n"""\n'), ("a.js", b"`\nimport os\n`\n"), ("a.md", b"import os\n")],
)
def test_text_that_looks_like_an_import_is_not_one(path, top):
    reply = answer(NEW, imports=[(path, "import os", "import sys")])

    with pytest.raises(ModelNotUsed, match="more than"):
        contents(reply, marked(path, top, SIZE))


def test_the_targets_line_endings_are_kept():
    clash = Clash(b"a = 2\r\n", b"a = 4\r\n", b"a = 8\r\n")
    file = marked("a.py", b"import os\r\n", clash)
    unended = MarkedFile("b.py", b"a = 4", b"a = 2", b"a = 8", (SIZE,))
    reply = answer("a = 4\nb = 1", "a = 4", imports=[("a.py", "import os", "import re")])

    assert contents(reply, file, unended) == [b"import re\r\na = 4\r\nb = 1\r\n", b"a = 4"]


def test_random_edits_never_change_a_line_that_is_not_an_import():
    lines = ["import os", "import re", "limit = 3", "done = True", "", "run()", '"""', "if x: \\"]
    chance = random.Random(15)
    used = 0
    for _ in range(1000):
        old, new = ("\n".join(chance.choices(lines, k=chance.randint(1, 2))) for _ in range(2))
        try:
            (content,) = contents(answer(NEW, imports=[("pool.py", old, new)]))
        except ModelNotUsed:
            continue
        used += 1
        code = [x for x in content.decode().splitlines() if x and not x.startswith("import ")]
        assert code == ["limit = 3", NEW, "done = True"]
    assert used > 20


@pytest.mark.parametrize(
    "reply",
    [
        f"{answer(NEW)} or {answer('size = 9')}",
        f"{answer(NEW)} On second thought: {answer(verdict='unsure')}",
        f"<think>{answer(NEW)}",
        f"{answer(NEW)}</think>I cannot tell.",
        '{"a' * 300_000,
    ],
    ids=["two", "retracted", "still thinking", "only a thought", "a flood"],
)
def test_only_one_final_answer_counts(reply):
    with pytest.raises(ModelNotUsed, match="form"):
        read_answer(reply)


def test_a_tag_inside_the_answer_is_its_text():
    assert read_answer(answer("</think>")).regions == {"1": b"</think>\n"}


def test_a_bare_divider_is_a_marker_unless_the_file_has_such_a_line():
    reply = read_answer(json.dumps({"conflicts": {"1": ["a", "=======", "b"]}, "verdict": "sure"}))

    assert proposals([marked("notes", b"Heading\n=======\n", SIZE)], reply, "small")
    with pytest.raises(ModelNotUsed, match="left conflict markers"):
        proposals([marked("notes", SIZE)], reply, "small")
