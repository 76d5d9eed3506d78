"""What is sent to the model, and what never is."""

import pytest

from backport.model.picks import Clash, Versions
from tests.resolving.model_scenes import POOL, SIZE, ask, marked, resolver_for
from tests.standin.chat import answer, says
from tests.world import numbered

PROMPT = """\
# The target

1.x

# The change's message

Scale the pool

# The change's diff

--- pool.py
+++ pool.py
@@ line 1 @@
 import os
\x20
 limit = 3
-size = 4
+size = 4 * cores
 done = True
--- notes.txt
+++ notes.txt
@@ line 1 @@
 line 1
-line 2
+second
 line 3
-line 4
+fourth
 line 5
 line 6
 line 7
@@ line 17 @@
 line 17
 line 18
 line 19
-line 20
+last


# The conflicted file "pool.py"

import os

limit = 3
<<<<<<< conflict 1: on the target
size = 2
||||||| before the change
size = 4
======= after the change
size = 4 * cores
>>>>>>> end of conflict 1
done = True
"""


def test_the_prompt_is_the_target_the_change_and_the_conflicted_files(chat):
    after = numbered(20, l2="second", l4="fourth", l20="last").encode()
    notes = Versions("notes.txt", numbered(20).encode(), b"only on the target\n", after)

    ask(resolver_for(chat), others=[notes])

    assert chat.calls[0].prompt == PROMPT


def test_a_long_message_diff_and_file_are_cut(chat):
    long = numbered(9000).encode()
    file = marked("big.txt", long, SIZE, long.replace(b"line", b"tail"))

    ask(resolver_for(chat), file, message="Q" * 9000, others=[Versions("new", None, None, long)])

    message, diff, shown = chat.calls[0].prompt.split("\n\n# ")[1:]
    assert 3900 < message.count("Q") <= 4000 and 29_000 < len(diff) < 30_100
    assert "line 80\n[8840 lines are left out.]\nline 8921\n" in shown
    assert shown.endswith("tail 80\n[8920 lines are left out.]\n")


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (marked(".github/workflows/ci.yml", SIZE), "`.github/`"),
        (marked(".GitHub/CODEOWNERS", SIZE), "`.github/`"),
        (marked("poetry.lock", SIZE), "generated"),
        (marked("old.txt", b"caf\xe9\n", SIZE), "UTF-8"),
        (marked("many.txt", *[SIZE, b"\n"] * 21), "too much"),
        (marked("tall.txt", Clash(b"a\n" * 600, b"b\n", b"c\n")), "too much"),
        (marked("wide.txt", b"a" * 100_000 + b"\n", SIZE), "too much"),
        (marked("huge.txt", b"a line\n" * 300_000, SIZE), "too much"),
    ],
    ids=lambda value: getattr(value, "path", ""),
)
def test_some_files_are_never_sent_but_their_neighbours_are(chat, file, reason):
    chat.replies = [says(answer("size = 2 * cores"))]

    assert reason in ask(resolver_for(chat), file)[file.path] and not chat.calls

    found = ask(resolver_for(chat), file, POOL)
    assert reason in found[file.path] and found["pool.py"].regions
    assert file.path not in chat.calls[0].prompt


def test_ten_files_are_sent_at_most(chat):
    found = ask(resolver_for(chat), *(marked(f"{n}.txt", SIZE) for n in range(12)))

    assert chat.calls[0].prompt.count("# The conflicted file") == 10
    assert [path for path, why in found.items() if "too much" in why] == ["10.txt", "11.txt"]
